package model

import (
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// Slug turns a name into lower-case words joined by hyphens. Accents on Latin
// letters are dropped; letters of other scripts stay.
func Slug(name string) string {
	const most = 60
	var slug []rune
	gap := false
	for _, r := range norm.NFKD.String(name) {
		switch {
		case unicode.IsLetter(r) || unicode.IsDigit(r):
			if gap && len(slug) > 0 {
				slug = append(slug, '-')
			}
			slug, gap = append(slug, unicode.ToLower(r)), false
		case !unicode.IsMark(r):
			gap = true
		case len(slug) > 0 && slug[len(slug)-1] > unicode.MaxASCII:
			slug = append(slug, r)
		}
		if len(slug) >= most {
			break
		}
	}
	return norm.NFC.String(string(slug))
}
