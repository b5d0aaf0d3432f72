package history

import (
	"slices"
	"strings"

	"relnotes/internal/core/version"
)

// amended returns the subject that one such as "fixup! Add a lid" was to be squashed into, and nothing for any other.
func amended(subject string) string {
	word, rest, _ := strings.Cut(subject, "! ")
	if word != "fixup" && word != "squash" && word != "amend" {
		return ""
	}
	if inner := amended(rest); inner != "" {
		return inner
	}
	return rest
}

// markRoutine marks the changes of a release that tell its readers nothing new.
func markRoutine(changes []change, release version.Version) {
	subjects := map[string]bool{}
	for _, c := range changes {
		subjects[c.title] = true
		for _, inner := range c.inner {
			subjects[inner.title] = true
		}
	}
	for i, c := range changes {
		target := amended(c.title)
		changes[i].routine = target != "" && subjects[target] || len(c.inner) <= 1 && announces(c.title, release)
	}
}

// releaseWords are those of a subject that makes a release, besides its version and one word for the product.
var releaseWords = strings.Fields(`release released releasing version bump bumped prepare preparing prep for of to the new
	tag set update cut publish changelog`)

// announces reports whether a subject says no more than "kiln 1.2.0" or "Prepare release 1.2.0" does.
func announces(subject string, release version.Version) bool {
	if !release.Numbered() || !strings.Contains(subject, release.String()) {
		return false
	}
	others := slices.DeleteFunc(strings.Fields(strings.ToLower(subject)), func(word string) bool {
		word = strings.Trim(word, ".,:!()[]")
		return strings.HasSuffix(word, strings.ToLower(release.String())) || slices.Contains(releaseWords, word)
	})
	return len(others) == 0 || len(others) == 1 && !strings.HasPrefix(others[0], "fix")
}
