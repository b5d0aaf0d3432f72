// Package spelling tells from the way that a word is written what it may name. Notes and a reader's
// files are both read with it. The browser's twin is upgrade/affect/names.ts.
package spelling

import (
	"regexp"
	"strings"
)

// Shape is what a word's spelling says that it is.
type Shape int

// The shapes. Those after Capitalised, up to Qualified, are no words of any language.
const (
	PlainWord   Shape = iota // flocker
	Capitalised              // Ingress
	UpperCamel               // PodSecurityPolicy
	LowerCamel               // maxPods
	Snake                    // max_pods, MAX_PODS
	Kebab                    // max-pods
	Dotted                   // spec.backend, ioutil.ReadAll
	Flag                     // --max-pods, -Xstrict, -log.level
	APIVersion               // batch/v1beta1
	Qualified                // k8s.gcr.io, node-role.kubernetes.io/master
	NoName                   // a number, a file or a path
)

var (
	// APIPattern finds an API version, which is its first group, in a word or an address.
	APIPattern  = regexp.MustCompile(`(?i)(?:^|/)([a-z][a-z0-9.-]*/v\d+(?:(?:alpha|beta)\d+)?)(?:$|[/.])`)
	hostPattern = regexp.MustCompile(`(?i)^(?:[a-z0-9-]+\.)+(?:io|com|org|net|dev|sh|ai|co|cloud|aws)(?:$|/)`)
	dottedName  = regexp.MustCompile(`^[A-Za-z][\w-]+(?:\.[A-Za-z][\w-]*)+$`)
	fileEnding  = regexp.MustCompile(`\.(?:ya?ml|json|toml|conf|md|txt|go|js|ts|py|sh|exe|crt|pem|sock|html)$`)
	unstable    = regexp.MustCompile(`v\d+(?:alpha|beta)\d+$`)
)

// IsLower reports whether a byte is a small ASCII letter.
func IsLower(c byte) bool { return c >= 'a' && c <= 'z' }

// IsUpper reports whether a byte is a capital ASCII letter.
func IsUpper(c byte) bool { return c >= 'A' && c <= 'Z' }

// IsLetter reports whether a byte is an ASCII letter.
func IsLetter(c byte) bool { return IsLower(c) || IsUpper(c) }

// IsDigit reports whether a byte is a digit.
func IsDigit(c byte) bool { return c >= '0' && c <= '9' }

// InName reports whether a byte may be part of a name.
func InName(c byte) bool {
	return IsLetter(c) || IsDigit(c) || c == '_' || c == '-' || c == '.' || c == '/'
}

// HasUpper reports whether a word has a capital letter.
func HasUpper(word string) bool { return strings.ToLower(word) != word }

// UnstableVersion returns the alpha or beta version that a word ends in, if any.
func UnstableVersion(word string) string {
	if word == "" || !IsDigit(word[len(word)-1]) || !strings.Contains(word, "a") {
		return "" // This spares most words the pattern.
	}
	return unstable.FindString(word)
}

// IsUnstable reports whether a word ends in an alpha or a beta version.
func IsUnstable(word string) bool { return UnstableVersion(word) != "" }

// ShapeOf classifies a run of name characters that has no punctuation at its end.
func ShapeOf(word string) Shape {
	const shortestName, longestName = 3, 400
	switch {
	case len(word) < shortestName, len(word) > longestName:
		return NoName
	case !strings.ContainsFunc(word, func(c rune) bool { return c < 'a' || c > 'z' }): // as most words are
		return PlainWord
	case word[0] == '-':
		return flagShape(word)
	case strings.Contains(word, "/v") && APIPattern.MatchString(word):
		return APIVersion
	case strings.ContainsAny(word, "./"):
		return pathShape(word)
	case !IsLetter(word[0]):
		return NoName
	case strings.Contains(word, "-"):
		return Kebab
	case strings.Contains(word, "_"):
		return Snake
	case IsLower(word[0]) && HasUpper(word):
		return LowerCamel
	case IsLower(word[0]):
		return PlainWord
	case HasUpper(word[1:]) && strings.ToUpper(word) != word:
		return UpperCamel
	}
	return Capitalised
}

// flagShape takes a word with one dash for a flag only if it is too long to be letters in a row, as in ls -la.
func flagShape(word string) Shape {
	const shortestWithOneDash = 6
	name := strings.TrimPrefix(word[1:], "-")
	if IsLetter(name[0]) && (word[1] == '-' || word[1] == 'X' || len(word) >= shortestWithOneDash) {
		return Flag
	}
	return NoName
}

func pathShape(word string) Shape {
	switch {
	case !strings.Contains(word, "."):
	case hostPattern.MatchString(word):
		return Qualified
	case dottedName.MatchString(word) && !fileEnding.MatchString(word):
		return Dotted
	}
	return NoName
}

// Flat is equal for the spellings of one name, such as --max-pods, maxPods and MAX_PODS.
func Flat(name string) string {
	var kept []byte
	for _, c := range []byte(strings.ToLower(name)) {
		if IsLower(c) || IsDigit(c) {
			kept = append(kept, c)
		}
	}
	return string(kept)
}

// Set is a set of words.
type Set map[string]bool

// SetOf returns the set of the words in a text.
func SetOf(words string) Set {
	set := Set{}
	for word := range strings.FieldsSeq(words) {
		set[word] = true
	}
	return set
}
