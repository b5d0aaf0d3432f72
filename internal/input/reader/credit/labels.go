package credit

import (
	"path"
	"regexp"
	"strings"
)

var trackerID = regexp.MustCompile(`^(?:[A-Z][A-Z0-9]{1,11}-|b/)\d{1,12}$`)

// IsTrackerID reports whether label is an id such as KT-61914.
func IsTrackerID(label string) bool {
	return len(label) < 26 && trackerID.MatchString(label) && !strings.HasPrefix(label, "UTF-") && !strings.HasPrefix(label, "SHA-")
}

// TrackerRef returns the ref for an id such as KT-61914.
func TrackerRef(label string) string { return strings.ToLower(strings.ReplaceAll(label, "/", "-")) }

// digits returns the number that text ends with.
func digits(text string) string { return text[len(strings.TrimRight(text, "0123456789")):] }

func isNumbered(word string) bool {
	number := digits(word)
	prefix := word[:len(word)-len(number)]
	return number != "" && len(number) <= 9 && number[0] != '0' && (prefix == "#" || prefix == "!" || prefix == "GH-" || prefix == "PR#")
}

func isCommit(word string) bool {
	return len(word) >= 7 && len(word) <= 40 && strings.Trim(word, "0123456789abcdef") == "" && strings.ContainsAny(word, "abcdef") && strings.ContainsAny(word, "0123456789")
}

func isHandle(name string) bool {
	return name != "" && !strings.ContainsFunc(name, func(r rune) bool {
		return r != '-' && r != '_' && r != '.' && (r < '0' || r > '9') && (r|0x20 < 'a' || r|0x20 > 'z')
	})
}

func isProfile(label, address string) bool {
	name := strings.TrimSuffix(label, "[bot]")
	address = strings.Replace(strings.TrimSuffix(address, "/"), "/apps/", "/", 1)
	return isHandle(name) && strings.Count(address, "/") == 3 && strings.EqualFold(path.Base(address), name)
}
