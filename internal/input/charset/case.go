package charset

import (
	"unicode"
	"unicode/utf8"
)

// StartsLower reports whether text starts with a small letter, as what goes on with a sentence does.
func StartsLower(text string) bool {
	first, _ := utf8.DecodeRuneInString(text)
	return unicode.IsLower(first)
}
