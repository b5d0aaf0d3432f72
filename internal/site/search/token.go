package search

import (
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// The browser has the twin of this file, in search/tokens.ts. Both run testdata/tokens.json.

var unaccented = strings.NewReplacer(
	"ß", "ss", "ø", "o", "Ø", "O", "ł", "l", "Ł", "L", "æ", "ae", "Æ", "AE",
	"œ", "oe", "Œ", "OE", "đ", "d", "Đ", "D", "ı", "i", "İ", "I",
)

// fold drops accents and turns wide and ligature forms into plain ones. It keeps the case.
func fold(text string) string {
	if !strings.ContainsFunc(text, func(r rune) bool { return r >= utf8.RuneSelf }) {
		return text
	}
	return strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Mn, r) {
			return -1
		}
		return r
	}, norm.NFKD.String(unaccented.Replace(text)))
}

func isUnspaced(r rune) bool {
	return r >= 0x2e80 && (unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana) || r == 'ー')
}

func isDigit(c byte) bool  { return c >= '0' && c <= '9' }
func isLower(c byte) bool  { return c >= 'a' && c <= 'z' }
func isUpper(c byte) bool  { return c >= 'A' && c <= 'Z' }
func isLetter(c byte) bool { return isLower(c) || isUpper(c) }

func isWordRune(r rune) bool {
	return (unicode.IsLetter(r) || unicode.IsNumber(r)) && !isUnspaced(r)
}

func isConnector(c byte) bool { return c == '-' || c == '_' || c == '.' || c == '/' }

// chunks yields the runs of folded text that belong together, with their
// offsets: words joined by - _ . or /, or a stretch of Chinese or Japanese.
func chunks(text string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		for start := 0; start < len(text); {
			end := start + wordLength(text[start:])
			for end > start && end < len(text) && isConnector(text[end]) {
				more := wordLength(text[end+1:])
				if more == 0 {
					break
				}
				end += 1 + more
			}
			if end == start {
				r, size := utf8.DecodeRuneInString(text[start:])
				if !isUnspaced(r) {
					start += size
					continue
				}
				end += span(text[start:], isUnspaced)
			}
			if !yield(start, text[start:end]) {
				return
			}
			start = end
		}
	}
}

// wordLength returns the length of the letters and digits that text starts with.
func wordLength(text string) int {
	for i := range len(text) {
		switch c := text[i]; {
		case c >= utf8.RuneSelf:
			return i + span(text[i:], isWordRune)
		case !isLetter(c) && !isDigit(c):
			return i
		}
	}
	return len(text)
}

// isPlainWord reports whether a chunk is one English word with no humps.
func isPlainWord(chunk string) bool {
	for i := 1; i < len(chunk); i++ {
		if !isLower(chunk[i]) {
			return false
		}
	}
	return isLetter(chunk[0])
}

func span(text string, accept func(rune) bool) int {
	for i, r := range text {
		if !accept(r) {
			return i
		}
	}
	return len(text)
}

// words appends a chunk's words. A version is one word, without its v;
// Chinese and Japanese give every pair of neighbouring characters.
func words(list []string, chunk string) []string {
	first, size := utf8.DecodeRuneInString(chunk)
	if isUnspaced(first) {
		if size == len(chunk) {
			return append(list, chunk)
		}
		for runes := []rune(chunk); len(runes) > 1; runes = runes[1:] {
			list = append(list, string(runes[:2]))
		}
		return list
	}
	for chunk != "" {
		end := wordLength(chunk)
		letters := span(chunk, func(r rune) bool { return r < utf8.RuneSelf && isLetter(byte(r)) })
		length := versionLength(chunk[letters:])
		if length > 0 {
			if letters > 0 && chunk[:letters] != "v" && chunk[:letters] != "V" {
				list = append(list, chunk[:letters])
			}
			chunk, end = chunk[letters:], length
		}
		if end > 0 {
			list = append(list, chunk[:end])
		}
		chunk = chunk[max(end, 1):]
	}
	return list
}

// versionLength returns the length of the dotted number that text starts with, or 0.
func versionLength(text string) int {
	end, dotted := 0, false
	isInnerDot := func(i int) bool { return text[i] == '.' && i > 0 && i+1 < len(text) && isDigit(text[i+1]) }
	for end < len(text) && (isDigit(text[end]) || isInnerDot(end)) {
		dotted = dotted || text[end] == '.'
		end++
	}
	if !dotted {
		return 0
	}
	return end
}

// humps appends the parts of a camelCase word, if it has several. "IPs" and "IPv6" stay whole.
func humps(list []string, word string) []string {
	upper := func(i int) bool { return i < len(word) && isUpper(word[i]) }
	lower := func(i int) bool { return i < len(word) && isLower(word[i]) }
	start := 0
	for i := 1; i < len(word); i++ {
		if upper(i) && (lower(i-1) || isDigit(word[i-1]) || upper(i-1) && lower(i+1) && lower(i+2)) {
			list, start = append(list, word[start:i]), i
		}
	}
	if start == 0 {
		return list
	}
	return append(list, word[start:])
}

// isSymbol reports whether a character can be part of an operator.
func isSymbol(r rune) bool {
	if r < utf8.RuneSelf {
		return strings.ContainsRune(`!#$%&*+-./:<=>?@\^_|~`, r)
	}
	return unicode.IsSymbol(r)
}

// symbols returns the runs of symbols that a reader may look for, such as "??". A single
// symbol counts only if it stands alone, and the dashes of a flag and a URL's "://" never do.
func symbols(text string) []string {
	var runs []string
	for field := range strings.FieldsSeq(text) {
		field = strings.Trim(field, "\"'`(),;")
		if !strings.ContainsFunc(field, isSymbol) {
			continue
		}
		for run := range strings.FieldsFuncSeq(field, func(r rune) bool { return !isSymbol(r) }) {
			isAlone := run == field
			if isAlone || (len(run) > 1 && run != "--" && run != "://") {
				runs = append(runs, run)
			}
		}
	}
	return runs
}
