package analysis

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"relnotes/internal/core/model"
)

func byPR(a, b *unit) int { return a.pr - b.pr }

func joinSameText(units []*unit) {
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
	for _, key := range keys {
		group := alike[key]
		slices.SortStableFunc(group, byPR)
		stems := strings.Count(key, " ") + 1
		for i, a := range group {
			for _, b := range group[i+1 : min(len(group), i+1+neighbours)] {
				if sameTextIsSameChange(a, b, stems, len(group)) {
					join(a, b, false)
				}
			}
		}
	}
}

func sameTextIsSameChange(a, b *unit, stems, occurrences int) bool {
	older, newer := a.notes[0].Release, b.notes[0].Release
	if older.Order > newer.Order {
		older, newer = newer, older
	}
	sameLine := older.Version.Line() == newer.Version.Line()
	if sameLine && older.Version.Prerelease() && older.Version.Number(2) == newer.Version.Number(2) && (a.pr == 0 || b.pr == 0) {
		return stems >= 2 // a final release repeats its pre-releases
	}
	picked := a.any(inPatch) || b.any(inPatch)
	if a.pr > 0 && b.pr > 0 && a.author != "" && b.author != "" {
		nearby := b.pr-a.pr <= nearbyPRs
		switch {
		case sameLine && a.notes[len(a.notes)-1].Release.Version.Line() == b.notes[len(b.notes)-1].Release.Version.Line():
			return false
		case a.author == b.author:
			return picked && (nearby || stems >= telling || len(a.wordings[0].parts().numbers) > 0) || nearby && stems >= telling
		}
		return picked && nearby && stems >= telling
	}
	// With no author to go by, the text must be rare and the releases close in time.
	if sameLine || !older.Version.Patch() || occurrences > 4 {
		return false
	}
	olderDate, olderErr := time.Parse(time.DateOnly, older.Date)
	newerDate, newerErr := time.Parse(time.DateOnly, newer.Date)
	if olderErr != nil || newerErr != nil {
		return stems >= telling && newer.Version.Number(0) <= older.Version.Number(0)+1
	}
	return stems >= 3 && newerDate.Sub(olderDate) <= backport && (stems >= telling || !newerDate.After(olderDate))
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
				if score := bestSimilarity(a, b); score >= alikeWhenNearby || score >= alikeWhenClose && b.pr-a.pr <= closePRs {
					pairs = append(pairs, pair{a, b, score})
				}
			}
		}
	}
	// The best pair takes a release line first, and so keeps a look-alike out of it.
	slices.SortStableFunc(pairs, func(x, y pair) int {
		return cmp.Or(cmp.Compare(y.score, x.score), byPR(x.a, y.a), byPR(x.b, y.b), cmp.Compare(x.a.author, y.a.author))
	})
	for _, p := range pairs {
		join(p.a, p.b, true)
	}
}

func bestSimilarity(a, b *unit) float64 {
	best := 0.0
	for _, x := range a.wordings {
		for _, y := range b.wordings {
			if min(len(x.parts().stems), len(y.parts().stems)) >= 3 {
				best = max(best, similarity(x, y))
			}
		}
	}
	return best
}

// join makes one change of two, unless any member of one contradicts any member of the other.
func join(a, b *unit, reworded bool) {
	const largest = 32 // no fix is picked into more lines than this
	a, b = a.root(), b.root()
	if a == b || len(a.members)+len(b.members) > largest {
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

// contradict reports whether two units name different versions, or shipped
// side by side: a fix is picked into a release, or a release line, only once.
func contradict(a, b *unit, wholeLine bool) bool {
	agree := len(a.wordings) == 0 || len(b.wordings) == 0
	for _, x := range a.wordings {
		agree = agree || slices.ContainsFunc(b.wordings, func(y *wording) bool { return !versionsDiffer(x, y) })
	}
	return !agree || a.any(func(x *model.Note) bool {
		return b.any(func(y *model.Note) bool {
			return x.Release == y.Release || wholeLine && x.Release.Version.Line() == y.Release.Version.Line()
		})
	})
}
