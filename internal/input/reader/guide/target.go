package guide

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"relnotes/internal/core/version"
)

var (
	// token matches a date, a version such as v2 or 8.3.x, an arrow or a word.
	token        = regexp.MustCompile(`\d{4}-\d\d-\d\d|\bv?\d+(?:\.(?:\d+|x\b|\*))*|->|=>|→|[\pL\d]+`)
	number       = regexp.MustCompile(`^v?(\d+(?:\.\d+)*)[.x*]*$`)
	date         = regexp.MustCompile(`^\d{4}-`)
	numberedStep = regexp.MustCompile(`^\d+[.)] `)
	towards      = strings.Fields(`to -> => → in for`)
	frameWords   = strings.Fields(`from upgrade upgrades upgrading migrate migrating migration migrations update updating
		breaking change changes guide guides notes release version versions the and or later higher newer above below
		earlier older`)
)

// target returns the release that a heading or a file's name says to upgrade to: "2.0.0", "From 1.x to 2.0" or
// "Kiln 2 upgrade guide". Any word but those of such a phrase and the project's names makes it a step of the guide.
func target(title string, names []string) (version.Version, bool) {
	if numberedStep.MatchString(title) {
		return version.Version{}, false
	}
	var from, to string
	afterFrom := false
	for _, word := range token.FindAllString(strings.ReplaceAll(strings.ToLower(title), "_", " "), -1) {
		match := number.FindStringSubmatch(word)
		switch {
		case match != nil && afterFrom:
			from = match[1]
		case match != nil:
			to = match[1]
		case word == "from":
			afterFrom = true
		case slices.Contains(towards, word):
			afterFrom = false
		case !date.MatchString(word) && !slices.Contains(frameWords, word) && !slices.Contains(names, word):
			return version.Version{}, false
		}
	}
	// The guide from a major version is that of the next. After 6.4, that could be 6.5 or 7.0.
	if major, err := strconv.Atoi(from); to == "" && err == nil {
		to = strconv.Itoa(major + 1)
	}
	if to != "" && !strings.Contains(to, ".") {
		to += ".0"
	}
	return version.Parse(to, version.Semantic)
}
