package version

import (
	"cmp"
	"slices"
)

// Compare orders versions from oldest to newest. It returns 0 only for equal keys.
func Compare(a, b Version) int {
	if order := cmp.Or(cmp.Compare(a.class, b.class), cmp.Compare(a.epoch, b.epoch)); order != 0 {
		return order
	}
	if a.class == packaged {
		return cmp.Or(compareRuns(a.upstream, b.upstream), compareRuns(a.revision, b.revision))
	}
	if order := slices.Compare(a.significant(), b.significant()); order != 0 {
		return order
	}
	return cmp.Or(cmp.Compare(a.stage, b.stage), compareSuffixes(a.suffix, b.suffix), compareLettered(a, b))
}

func compareSuffixes(a, b []string) int {
	for i := range max(len(a), len(b)) {
		if order := compareTokens(tokenAt(a, i), tokenAt(b, i)); order != 0 {
			return order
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

func sortOf(token string) int {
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

func compareTokens(a, b string) int {
	if sortOf(a) == numberToken && sortOf(b) == numberToken {
		return compareNumbers(a, b)
	}
	return cmp.Or(cmp.Compare(sortOf(a), sortOf(b)), cmp.Compare(a, b))
}

// compareNumbers orders numbers of any length that have no leading zeros.
func compareNumbers(a, b string) int {
	return cmp.Or(cmp.Compare(len(a), len(b)), cmp.Compare(a, b))
}

// compareLettered parts 1.0-b from 1.0b, which may turn out to be different releases.
func compareLettered(a, b Version) int {
	switch {
	case a.lettered == b.lettered:
		return 0
	case a.lettered:
		return 1
	}
	return -1
}
