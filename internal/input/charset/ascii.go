package charset

// Nearly all of any changelog is printable ASCII, which needs no more than a
// look. These functions look at eight bytes at a time.

const (
	ones  = 0x0101010101010101
	highs = 0x80 * ones
)

// eight returns the first eight bytes of text as one number. The compiler makes one load of it.
func eight[T string | []byte](text T) uint64 {
	_ = text[7]
	return uint64(text[0]) | uint64(text[1])<<8 | uint64(text[2])<<16 | uint64(text[3])<<24 |
		uint64(text[4])<<32 | uint64(text[5])<<40 | uint64(text[6])<<48 | uint64(text[7])<<56
}

// IsASCII reports whether text holds only ASCII.
func IsASCII[T string | []byte](text T) bool {
	var all uint64
	for ; len(text) >= 8; text = text[8:] {
		all |= eight(text)
	}
	for i := range len(text) {
		all |= uint64(text[i])
	}
	return all&highs == 0
}

// isPrintable reports whether text holds only the characters from space to tilde.
func isPrintable(text string) bool {
	for ; len(text) >= 8; text = text[8:] {
		// A byte below the range borrows, and one above it has or gets its high bit.
		if word := eight(text); (word|(word-' '*ones)|(word+ones))&highs != 0 {
			return false
		}
	}
	for i := range len(text) {
		if text[i] < ' ' || text[i] > '~' {
			return false
		}
	}
	return true
}
