package version

import (
	"cmp"
	"slices"

	"golang.org/x/mod/semver"
)

// Compare orders versions from oldest to newest. It returns 0 only for equal keys.
func Compare(a, b Version) int {
	if order := cmp.Or(cmp.Compare(a.class, b.class), compareCounts(a, b)); order != 0 {
		return order
	}
	if a.class == packaged {
		return cmp.Or(compareRuns(a.upstream, b.upstream), compareRuns(a.revision, b.revision))
	}
	if order := slices.Compare(a.significant(), b.significant()); order != 0 {
		return order
	}
	if order := cmp.Or(cmp.Compare(a.stage, b.stage), compareSuffixes(a.suffix, b.suffix)); order != 0 {
		return order
	}
	// These part the spellings that may turn out to be different releases: 1.0-b and 1.0b, 1.0pre1 and 1.0rc1.
	return cmp.Or(falseFirst(a.lettered, b.lettered), cmp.Compare(b.alias, a.alias))
}

// CompareNumbers orders versions by their first three numbers alone, so that a release equals its pre-releases.
func CompareNumbers(a, b Version) int {
	return cmp.Or(compareCounts(a, b), a.Number(0)-b.Number(0), a.Number(1)-b.Number(1), a.Number(2)-b.Number(2))
}

// compareCounts orders two versions if the project began to count anew between them.
func compareCounts(a, b Version) int {
	return cmp.Or(falseFirst(a.renumbered, b.renumbered), cmp.Compare(a.epoch, b.epoch))
}

func compareSuffixes(a, b []string) int {
	sortOf := sortOfToken
	for i := range max(len(a), len(b)) {
		x, y := tokenAt(a, i), tokenAt(b, i)
		if x != y {
			return cmp.Or(cmp.Compare(sortOf(x), sortOf(y)), compareAlike(x, y))
		}
		if x == buildMark {
			sortOf = sortOfBuildToken
		}
	}
	return 0
}

// tokenAt returns a suffix's token, or nothing past its end.
func tokenAt(suffix []string, index int) string {
	if index < len(suffix) {
		return suffix[index]
	}
	return ""
}

// The sorts of token, in order: 1.0a1.dev1 < 1.0a1 < 1.0a1+build < 1.0a1.2 < 1.0a1.post1.
const (
	developmentToken = iota
	noToken
	buildToken
	numberToken
	wordToken
)

func sortOfToken(token string) int {
	switch {
	case token == developmentWord:
		return developmentToken
	case token == "":
		return noToken
	case token == buildMark:
		return buildToken
	case isNumber(token):
		return numberToken
	}
	return wordToken
}

// sortOfBuildToken follows PEP 440's order of local versions, in which a number is after any word: 1.0+abc < 1.0+5.
func sortOfBuildToken(token string) int {
	const nothing, word, number = 0, 1, 2
	switch {
	case token == "":
		return nothing
	case isNumber(token):
		return number
	}
	return word
}

// compareAlike orders two tokens of one sort.
func compareAlike(a, b string) int {
	if a != "" && isNumber(a) {
		return compareDigits(a, b)
	}
	return cmp.Compare(a, b)
}

// compareDigits orders numbers of any length that have no leading zeros.
func compareDigits(a, b string) int {
	return cmp.Or(cmp.Compare(len(a), len(b)), cmp.Compare(a, b))
}

func falseFirst(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return 1
	}
	return -1
}

// CompareSemver orders two versions by SemVer's precedence, or as Compare does if either is not SemVer.
func CompareSemver(a, b Version) int {
	x, y := "v"+a.text, "v"+b.text
	if a.renumbered != b.renumbered || !semver.IsValid(x) || !semver.IsValid(y) {
		return Compare(a, b)
	}
	return semver.Compare(x, y)
}
