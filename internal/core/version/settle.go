package version

import (
	"cmp"
	"slices"
	"strings"
)

// Settle decides what one version cannot say alone: whether 1.1.1b is a beta
// or the second fix of 1.1.1, and whether 1.0.2-1 is before or after 1.0.2.
// It takes one product's versions in the order of their source, newest or
// oldest first, and returns them in that order.
func Settle(listed []Version) []Version {
	settled := slices.Clone(listed)
	lettersFollow := slices.ContainsFunc(listed, isLateLetter) || followsBase(listed, isLettered)
	numbersFollow := followsBase(listed, isRevision)
	for i, v := range settled {
		if lettersFollow && isLettered(v) || numbersFollow && isRevision(v) {
			settled[i].stage = followUp
		}
	}
	return settled
}

func isLettered(v Version) bool { return v.lettered }

// isLateLetter is true of a letter that can only be a fix, and so shows what the earlier letters are.
func isLateLetter(v Version) bool { return v.lettered && v.stage == followUp }

func isRevision(v Version) bool { return len(v.suffix) > 0 && isNumber(v.suffix[0]) }

// followsBase reports whether the source lists most doubtful versions as newer than the final release of their number.
func followsBase(listed []Version, doubtful func(Version) bool) bool {
	if !slices.ContainsFunc(listed, doubtful) {
		return false
	}
	finals := map[string]int{}
	for i, v := range listed {
		if v.class == numbered && len(v.suffix) == 0 {
			finals[v.base()] = i
		}
	}
	votes := 0
	for i, v := range listed {
		if at, found := finals[v.base()]; found && doubtful(v) {
			votes += cmp.Compare(i, at)
		}
	}
	return votes*direction(listed) > 0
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

// ParseAmong reads a version that a person typed in the way that a project's
// own were read, so that it can be compared with them. If it is one of them, that one is returned.
func ParseAmong(text string, scheme Scheme, known []Version) (Version, bool) {
	for _, v := range known {
		if strings.EqualFold(v.text, text) {
			return v, true
		}
		if v.class == packaged {
			scheme = Debian
		}
	}
	typed, ok := Parse(text, scheme)
	if !ok {
		return typed, false
	}
	key := typed.Key()
	for _, v := range known {
		if v.Key() == key {
			return v, true
		}
		alike := isLettered(v) && isLettered(typed) || isRevision(v) && isRevision(typed)
		if alike && v.stage == followUp {
			typed.stage = followUp
		}
	}
	return typed, true
}
