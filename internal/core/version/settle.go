package version

import (
	"cmp"
	"slices"
	"strings"
)

// Settle decides what one version cannot say alone: whether 1.1.1b is a beta or the second fix of 1.1.1, whether
// 1.0.2-1 and 1.0.2-fix.1 are before or after 1.0.2, and whether 1.0pre2 is before or after 1.0rc1.
// It takes one product's versions in the order of their source, newest or oldest first, and returns them in that order.
func Settle(listed []Version) []Version {
	settled := slices.Clone(listed)
	lettersFollow := slices.ContainsFunc(listed, isLateLetter) || lead(listed, isLettered, isPlain) > 0
	numbersFollow := lead(listed, isRevision, isPlain) > 0
	fixesPrecede := lead(listed, isWordedFix, isPlain) < 0
	aliasesPrecede := lead(listed, isLaterAlias, isFirstCandidate) < 0
	for i, v := range settled {
		switch {
		case lettersFollow && isLettered(v), numbersFollow && isRevision(v):
			settled[i].stage = followUp
		case fixesPrecede && isWordedFix(v), aliasesPrecede && isAlias(v):
			settled[i].stage = preview
		}
	}
	return settled
}

func isPlain(v Version) bool { return v.class == numbered && len(v.suffix) == 0 }

func isLettered(v Version) bool { return v.lettered }

// isLateLetter is true of a letter that can only be a fix, and so shows what the earlier letters are.
func isLateLetter(v Version) bool { return v.lettered && v.stage == followUp }

func isRevision(v Version) bool { return len(v.suffix) > 0 && isNumber(v.suffix[0]) }

// isWordedFix is true of 1.0.2-fix.1, which is a pre-release to SemVer and a later fix to many who write it.
func isWordedFix(v Version) bool {
	return len(v.suffix) > 0 && !v.lettered && stages[v.suffix[0]] == followUp && strings.Contains(v.text, "-")
}

func isAlias(v Version) bool { return v.alias != "" }

func isLaterAlias(v Version) bool { return isAlias(v) && compareDigits(v.suffix[1], "1") > 0 }

func isFirstCandidate(v Version) bool {
	return !isAlias(v) && slices.Equal(v.suffix, []string{candidateWord, "1"})
}

// lead is above 0 if the source lists most doubtful versions as newer than the landmark that has their numbers,
// and below 0 if it lists most as older.
func lead(listed []Version, doubtful, isLandmark func(Version) bool) int {
	if !slices.ContainsFunc(listed, doubtful) {
		return 0
	}
	landmarks := map[string]int{}
	for i, v := range listed {
		if isLandmark(v) {
			landmarks[v.base()] = i
		}
	}
	votes := 0
	for i, v := range listed {
		if at, found := landmarks[v.base()]; found && doubtful(v) {
			votes += cmp.Compare(i, at)
		}
	}
	return votes * direction(listed)
}

// direction is 1 for a list that starts with its oldest version, and -1 for one that starts with its newest.
func direction(listed []Version) int {
	rises := 0
	for i := 1; i < len(listed); i++ {
		if listed[i].class == numbered && listed[i-1].class == numbered {
			rises += slices.Compare(listed[i].significant(), listed[i-1].significant())
		}
	}
	if rises > 0 {
		return 1
	}
	return -1
}
