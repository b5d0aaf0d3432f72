package analysis

import (
	"slices"
	"strings"

	"relnotes/internal/core/model"
	"relnotes/internal/core/version"
)

// Replacements returns, for each note of a pre-release that its final release tells again under another ref or in
// other words, the note that does so. The two are not one change, as someone who has the first may lack the second.
func Replacements(releases []*model.Release) map[*model.Note]*model.Note {
	const maxComparisons = 200_000 // for one pre-release, which keeps a huge changelog's build linear
	replacements := map[*model.Note]*model.Note{}
	wordings := map[*model.Note]*wording{}
	wordingIn := func(note *model.Note) *wording {
		if wordings[note] == nil {
			wordings[note] = wordingOf(note.Plain)
		}
		return wordings[note]
	}
	var final *model.Release
	for _, release := range releases {
		if !release.Version.Prerelease() {
			final = release
			continue
		}
		if final == nil || version.CompareNumbers(final.Version, release.Version) != 0 {
			continue
		}
		orphans := slices.DeleteFunc(slices.Clone(release.Notes), isInAFinalRelease)
		for _, note := range orphans[:min(len(orphans), maxComparisons/(len(final.Notes)+1))] {
			hints := longestStems(note.Gist)
			tellsAgain := func(later *model.Note) bool {
				has := func(hint string) bool { return strings.Contains(later.Gist, hint) }
				return slices.ContainsFunc(hints, has) && replaces(later, note, wordingIn)
			}
			if i := slices.IndexFunc(final.Notes, tellsAgain); i >= 0 {
				replacements[note] = final.Notes[i]
			}
		}
	}
	return replacements
}

// longestStems returns two words, of which a note that tells a text again has one. They spare most comparisons.
func longestStems(gist string) []string {
	const count = 2
	stems := slices.DeleteFunc(strings.Fields(gist), startsWithDigit)
	slices.SortStableFunc(stems, func(a, b string) int { return len(b) - len(a) })
	return stems[:min(len(stems), count)]
}

func isInAFinalRelease(note *model.Note) bool {
	return slices.ContainsFunc(note.Change.Notes, func(n *model.Note) bool { return !n.Release.Version.Prerelease() })
}

// goesBack reports whether an earlier note names a version above all that a later one does. A final
// release's notes are often drafted early, so its "built with Go 1.20.4" does not replace "1.20.7".
func goesBack(earlier, later []string) bool {
	return slices.ContainsFunc(without(earlier, later), func(text string) bool {
		old, _ := version.Parse(text, version.Semantic)
		return !slices.ContainsFunc(later, func(text string) bool {
			fresh, ok := version.Parse(text, version.Semantic)
			return ok && version.Compare(fresh, old) > 0
		})
	})
}

// replaces reports whether a later note says what an earlier one did, but perhaps for its numbers.
func replaces(later, earlier *model.Note, wordingIn func(*model.Note) *wording) bool {
	const leastStems, leastShare = 3, 0.85
	if TopicOf(earlier) < TopicOf(later) && TopicOf(earlier) <= SecurityFixes || earlier.Symbol != nil {
		return false
	}
	old, fresh := wordingIn(earlier).parts(), wordingIn(later).parts()
	if old.deeds&^fresh.deeds != 0 || (old.deeds^fresh.deeds)&reverts != 0 || conflict(old.names, fresh.names) {
		return false
	}
	if goesBack(old.versions, fresh.versions) {
		return false
	}
	words := without(old.stems, old.numbers)
	if len(words) < leastStems {
		return len(earlier.Refs) == 0 && len(words) > 0 && strings.HasPrefix(later.Plain, earlier.Plain)
	}
	found := shared(words, fresh.stems)
	if len(earlier.Refs) > 0 && !slices.Contains(later.Refs, earlier.Refs[0]) {
		// A few words are in many a long note, so one that has a ref of its own must be much the same.
		return found == len(words) && len(fresh.stems) <= 2*len(old.stems)
	}
	retold := float64(found) >= leastShare*float64(len(words))
	return retold && (found == len(words) || !differInSubstance(wordingIn(earlier), wordingIn(later)))
}
