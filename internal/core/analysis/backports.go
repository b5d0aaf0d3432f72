package analysis

import (
	"cmp"
	"iter"
	"slices"
	"strings"

	"relnotes/internal/core/model"
	"relnotes/internal/core/version"
)

func byPR(a, b *unit) int { return a.pr - b.pr }

// byAge returns two units in the order of their first releases.
func byAge(a, b *unit) (older, newer *unit) {
	if a.first().Order > b.first().Order {
		return b, a
	}
	return a, b
}

// sameText is units that have a wording in common, by their PR numbers.
type sameText struct {
	key   string
	units []*unit
}

func (g sameText) stems() int { return strings.Count(g.key, " ") + 1 }

// pairs yields each unit with its next neighbours.
func (g sameText) pairs() iter.Seq2[*unit, *unit] {
	return func(yield func(*unit, *unit) bool) {
		for i, a := range g.units {
			for _, b := range g.units[i+1 : min(len(g.units), i+1+neighbours)] {
				if !yield(a, b) {
					return
				}
			}
		}
	}
}

func groupByText(units []*unit) []sameText {
	var keys []string
	alike := map[string][]*unit{}
	for _, u := range units {
		for _, w := range u.wordings {
			known := alike[w.key]
			if len(known) == 1 && known[0] != u {
				keys = append(keys, w.key)
			}
			if len(known) == 0 || known[len(known)-1] != u {
				alike[w.key] = append(known, u)
			}
		}
	}
	groups := make([]sameText, len(keys))
	for i, key := range keys {
		slices.SortStableFunc(alike[key], byPR)
		groups[i] = sameText{key, alike[key]}
	}
	return groups
}

// joinBackports joins equal texts where the changelog shows signs of a backport, or of a repeated pre-release.
func joinBackports(project *model.Project, units []*unit) {
	groups := slices.DeleteFunc(groupByText(units), func(g sameText) bool { return isRoutine(g.key, g.units) })
	signs := newSigns(project, groups)
	for _, group := range groups {
		for a, b := range group.pairs() {
			if signs.showOneChange(a, b, group.stems()) {
				join(a, b, false)
			}
		}
	}
}

// joinCherryPicks joins the notes of a format in which fixes are copied to branches under new PRs.
func joinCherryPicks(units []*unit) {
	for _, group := range groupByText(units) {
		for a, b := range group.pairs() {
			if isCherryPick(a, b, group) {
				join(a, b, false)
			}
		}
	}
	joinReworded(units)
}

func isCherryPick(a, b *unit, group sameText) bool {
	const leastRepeatedStems = 2
	older, newer := byAge(a, b)
	low, high := older.first().Version, newer.first().Version
	if low.Prerelease() && version.CompareNumbers(low, high) == 0 && (a.pr == 0 || b.pr == 0) {
		return group.stems() >= leastRepeatedStems // a final release repeats its pre-releases
	}
	sameLine := low.Line() == high.Line()
	if a.pr == 0 || b.pr == 0 || a.author == "" || b.author == "" {
		return !sameLine && isRareAndClose(older.first(), newer.first(), group)
	}
	if sameLine && a.last().Version.Line() == b.last().Version.Line() {
		return false
	}
	nearby, isTelling := b.pr-a.pr <= nearbyPRs, group.stems() >= telling
	if !a.any(inPatch) && !b.any(inPatch) {
		return a.author == b.author && nearby && isTelling
	}
	if a.author == b.author {
		return nearby || isTelling || len(a.wordings[0].parts().numbers) > 0
	}
	return nearby && isTelling
}

// isRareAndClose judges a text that has no author to go by.
func isRareAndClose(older, newer *model.Release, group sameText) bool {
	const maxOccurrences = 4
	return older.Version.Patch() && len(group.units) <= maxOccurrences && group.stems() >= telling &&
		daysBetween(older.Date, newer.Date) <= maxBackportDays
}

func joinReworded(units []*unit) {
	byAuthor := map[string][]*unit{}
	for _, u := range units {
		if u.author != "" && u.pr > 0 {
			byAuthor[u.author] = append(byAuthor[u.author], u)
		}
	}
	type pair struct {
		a, b  *unit
		score float64
	}
	var pairs []pair
	for _, own := range byAuthor {
		slices.SortStableFunc(own, byPR)
		for i, a := range own {
			for _, b := range own[i+1 : min(len(own), i+1+neighbours)] {
				if b.pr-a.pr > nearbyPRs {
					break
				}
				if a.root() == b.root() || !a.any(inPatch) && !b.any(inPatch) {
					continue
				}
				score := bestSimilarity(a, b)
				if score >= alikeWhenNearby || score >= alikeWhenClose && b.pr-a.pr <= closePRs {
					pairs = append(pairs, pair{a, b, score})
				}
			}
		}
	}
	// The best pair takes a release line first, and so keeps a look-alike out of it.
	slices.SortStableFunc(pairs, func(x, y pair) int {
		byScore := cmp.Compare(y.score, x.score)
		return cmp.Or(byScore, byPR(x.a, y.a), byPR(x.b, y.b), cmp.Compare(x.a.author, y.a.author))
	})
	for _, p := range pairs {
		join(p.a, p.b, true)
	}
}

func bestSimilarity(a, b *unit) float64 {
	const leastStems = 3
	best := 0.0
	for _, x := range a.wordings {
		for _, y := range b.wordings {
			if min(len(x.parts().stems), len(y.parts().stems)) >= leastStems {
				best = max(best, similarity(x, y))
			}
		}
	}
	return best
}

// join makes one change of two, unless any member of one contradicts any member of the other.
func join(a, b *unit, reworded bool) {
	const maxMembers = 32 // no fix is picked into more lines than this
	a, b = a.root(), b.root()
	if a == b || len(a.members)+len(b.members) > maxMembers {
		return
	}
	for _, x := range a.members {
		for _, y := range b.members {
			if contradict(x, y, reworded) {
				return
			}
		}
	}
	a.members, b.members, b.joined = append(a.members, b.members...), nil, a
}

// contradict reports whether two units are different patches, name different versions or deeds, or shipped side by
// side: a fix is picked into a release, or a release line, only once, and the main line's final releases do not
// repeat each other.
func contradict(a, b *unit, wholeLine bool) bool {
	sideBySide := a.any(func(x *model.Note) bool {
		return b.any(func(y *model.Note) bool {
			return x.Release == y.Release || wholeLine && x.Release.Version.Line() == y.Release.Version.Line()
		})
	})
	return sideBySide || differ(a.patch, b.patch) || landedTwice(a, b) || !agreeInWords(a, b)
}

func agreeInWords(a, b *unit) bool {
	if len(a.wordings) == 0 || len(b.wordings) == 0 {
		return true
	}
	return slices.ContainsFunc(a.wordings, func(x *wording) bool {
		agrees := func(y *wording) bool { return !versionsDiffer(x, y) && !differInSubstance(x, y) }
		return slices.ContainsFunc(b.wordings, agrees)
	})
}

// landedTwice reports whether each unit opens a release line of its own, one after the other.
func landedTwice(a, b *unit) bool {
	older, newer := byAge(a, b)
	sideBySide := newer.first().Date != "" && older.first().Date >= newer.first().Date
	if a.pr > 0 && b.pr > 0 && older.pr > newer.pr {
		return false // it was picked into a line that was about to be released
	}
	return a.any(opensLine) && b.any(opensLine) && !a.any(inPatch) && !b.any(inPatch) && !sideBySide
}
