package model

import (
	"regexp"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

const maxSlugRunes = 60

// Slug turns a name into lower-case words joined by hyphens. Accents on Latin
// letters are dropped; letters of other scripts stay.
func Slug(name string) string {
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
		if len(slug) >= maxSlugRunes {
			break
		}
	}
	return norm.NFC.String(string(slug))
}

// signedName is a name that ends in signs, such as C++ or F#.
var signedName = regexp.MustCompile(`\pL[+#]+`)

var signWords = strings.NewReplacer("+", " plus ", "#", " sharp ")

// GroupSlug is Slug, but it keeps C, C++ and C# apart.
func GroupSlug(name string) string {
	return Slug(signedName.ReplaceAllStringFunc(name, signWords.Replace))
}
