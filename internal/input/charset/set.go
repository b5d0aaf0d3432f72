package charset

import "strings"

// Set is a set of bytes. strings.IndexAny makes one anew on every call, which
// is most of its cost on texts as short as notes.
type Set [256]bool

// Digits is the ASCII digits.
var Digits = SetOf("0123456789")

// SetWhere returns the bytes that pass a test.
func SetWhere(test func(byte) bool) *Set {
	var set Set
	for c := range set {
		set[c] = test(byte(c))
	}
	return &set
}

// SetOf returns the bytes of a string.
func SetOf(bytes string) *Set {
	return SetWhere(func(c byte) bool { return strings.IndexByte(bytes, c) >= 0 })
}

// Index returns the offset of the first byte of text that is in the set, or -1.
func (s *Set) Index(text string) int {
	for i := range len(text) {
		if s[text[i]] {
			return i
		}
	}
	return -1
}

// Span returns how many bytes at the start of text are in the set.
func (s *Set) Span(text string) int {
	for i := range len(text) {
		if !s[text[i]] {
			return i
		}
	}
	return len(text)
}
