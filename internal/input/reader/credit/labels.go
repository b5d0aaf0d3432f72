package credit

import (
	"path"
	"regexp"
	"slices"
	"strings"
)

const (
	maxTrackerID    = 25
	maxNumberDigits = 9
	minCommitDigits = 7
	maxCommitDigits = 40
	decimalDigits   = "0123456789"
)

var trackerID = regexp.MustCompile(`^(?:[A-Z][A-Z0-9]{1,11}-|b/)\d{1,12}$`)

// IsTrackerID reports whether label is an id such as KT-61914.
func IsTrackerID(label string) bool {
	if len(label) > maxTrackerID || strings.HasPrefix(label, "UTF-") || strings.HasPrefix(label, "SHA-") {
		return false
	}
	return trackerID.MatchString(label)
}

// isOwnTrackerID tells a link to the issue SEED-7 from one to the text of RFC-9110.
func isOwnTrackerID(label, address string) bool {
	key, _, _ := strings.Cut(label, "-")
	return IsTrackerID(label) && (!isStandard(key) || trackerAddress(strings.TrimSuffix(address, label)) != "")
}

// TrackerRef returns the ref for an id such as KT-61914.
func TrackerRef(label string) string { return strings.ToLower(strings.ReplaceAll(label, "/", "-")) }

// digits returns the number that text ends with.
func digits(text string) string { return text[len(strings.TrimRight(text, decimalDigits)):] }

// leadingDigits returns the number that text starts with.
func leadingDigits(text string) string {
	return text[:len(text)-len(strings.TrimLeft(text, decimalDigits))]
}

var numberSigns = []string{"#", "!", "GH-", "PR#"}

func isNumbered(word string) bool {
	number := digits(word)
	return isNumber(number) && slices.Contains(numberSigns, strings.TrimSuffix(word, number))
}

// isNumber reports whether a forge could have given a word as the number of a PR or an issue.
func isNumber(word string) bool {
	return word != "" && word == digits(word) && len(word) <= maxNumberDigits && word[0] != '0'
}

func isHash(word string) bool {
	return len(word) >= minCommitDigits && len(word) <= maxCommitDigits && strings.Trim(word, decimalDigits+"abcdef") == ""
}

// isCommit wants both letters and digits, so that neither a date nor "defaced" is a commit.
func isCommit(word string) bool {
	return isHash(word) && strings.ContainsAny(word, "abcdef") && strings.ContainsAny(word, decimalDigits)
}

func isDigit(c byte) bool        { return '0' <= c && c <= '9' }
func isUpper(c byte) bool        { return 'A' <= c && c <= 'Z' }
func isAlphanumeric(c byte) bool { return isDigit(c) || isUpper(c) || 'a' <= c && c <= 'z' }

func isHandle(name string) bool {
	for _, c := range []byte(name) {
		if !isAlphanumeric(c) && c != '-' && c != '_' && c != '.' {
			return false
		}
	}
	return name != ""
}

// isProfile reports whether a link's label is a handle and its address that user's page.
func isProfile(label, address string) bool {
	name := strings.TrimSuffix(label, "[bot]")
	address = strings.Replace(strings.TrimSuffix(address, "/"), "/apps/", "/", 1)
	return isHandle(name) && strings.Count(address, "/") == 3 && strings.EqualFold(path.Base(address), name)
}
