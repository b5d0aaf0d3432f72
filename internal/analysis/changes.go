// Package analysis derives facts from whole projects: which notes are one
// change, how releases descend, what an upgrade changes and what fixes a CVE.
package analysis

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"

	"relnotes/internal/model"
	"relnotes/internal/parallel"
	"relnotes/internal/route"
)

// A wrong join tells someone that they have a fix that they lack, so these
// limits err on the side of leaving notes apart.
const (
	neighbours = 24 // units compared with each one, which keeps joining linear

	// largestUnit is far above the places that any real change has. Each note
	// lists its change's others, so without a bound the site would grow as their square.
	largestUnit = 64

	closePRs  = 400  // a cherry-pick opened with its original
	nearbyPRs = 3000 // a few months of a busy project

	alikeWhenClose  = 0.6
	alikeWhenNearby = 0.75
	alikeUnderRef   = 0.6 // one issue number in two releases

	telling  = 5 // stems that make a text unlikely to recur by chance
	backport = 90 * 24 * time.Hour
)

// unit is a set of notes that certainly are one change, as they share a ref.
type unit struct {
	notes    []*model.Note
	wordings []*wording
	pr       int
	author   string
	// joined is the unit that this one was joined into; members are those joined into it, and itself.
	joined  *unit
	members []*unit
	change  *model.Change
}

func (u *unit) root() *unit {
	for u.joined != nil {
		u = u.joined
	}
	return u
}

func (u *unit) any(test func(*model.Note) bool) bool { return slices.ContainsFunc(u.notes, test) }

func inPatch(note *model.Note) bool { return note.Release.Version.Patch() }

// Join finds the notes that are one change, and sets the project's Changes and each note's Change.
func Join(project *model.Project) {
	wordings := wordingsOf(project)
	units := unitsOf(project, wordings)
	joinSameText(units)
	joinReworded(units)

	ids := make(route.Names, len(units))
	project.Changes = nil
	for _, u := range units {
		change := u.root().change
		if change == nil {
			first := u.notes[0]
			id := first.ID
			if ids[id] > 0 {
				id += "@" + first.Release.Version.String()
			}
			change = &model.Change{ID: ids.Claim(id)}
			u.root().change = change
			project.Changes = append(project.Changes, change)
		}
		change.Notes = append(change.Notes, u.notes...)
	}
	for _, change := range project.Changes {
		slices.SortStableFunc(change.Notes, func(a, b *model.Note) int { return a.Release.Order - b.Release.Order })
		for _, note := range change.Notes {
			note.Change = change
		}
	}
}

func wordingsOf(project *model.Project) map[string]*wording {
	wordings := map[string]*wording{}
	var texts []string
	for note := range project.Notes() {
		if _, seen := wordings[note.Plain]; !seen && note.Symbol == nil && (project.Style != model.Kotlin || len(note.Refs) == 0) {
			wordings[note.Plain] = nil
			texts = append(texts, note.Plain)
		}
	}
	for i, w := range parallel.Map(texts, newWording) {
		wordings[texts[i]] = w
	}
	return wordings
}

// unitsOf groups notes by their first ref, oldest first. The other refs of a
// note that sums up several PRs join nothing: that would chain unrelated fixes.
func unitsOf(project *model.Project, wordings map[string]*wording) []*unit {
	var units []*unit
	byRef := map[string][]*unit{}
	for _, release := range slices.Backward(project.Releases) {
		for _, note := range release.Notes {
			w := wordings[note.Plain]
			if w != nil {
				note.Gist = w.key
			}
			ref := joiningRef(note)
			candidates := byRef[ref][max(0, len(byRef[ref])-neighbours):]
			i := slices.IndexFunc(candidates, func(u *unit) bool {
				return len(u.notes) < largestUnit && (project.Style != model.General || u.retells(note, w))
			})
			u := &unit{}
			if i >= 0 {
				u = candidates[i]
			} else {
				u.members = []*unit{u}
				u.pr, _ = strconv.Atoi(strings.TrimPrefix(strings.TrimPrefix(ref, "pr-"), "issue-")) // 0 for any other ref
				units = append(units, u)
				if ref != "" {
					byRef[ref] = append(byRef[ref], u)
				}
			}
			u.notes = append(u.notes, note)
			if w != nil && !note.Blank() && !slices.Contains(u.wordings, w) && len(u.wordings) < neighbours {
				u.wordings = append(u.wordings, w)
			}
			if u.author == "" && len(note.Authors) > 0 {
				u.author = strings.ToLower(note.Authors[0].Label)
			}
		}
	}
	return units
}

// joiningRef returns nothing for a Go symbol: its addition, its ports and its deprecation are different changes.
func joiningRef(note *model.Note) string {
	if len(note.Refs) == 0 || note.Symbol != nil {
		return ""
	}
	return note.Refs[0]
}

// retells reports whether a note with the unit's ref is the same change. In
// other projects' changelogs one PR often has several notes in a release, and
// one issue is worked on in several.
func (u *unit) retells(note *model.Note, w *wording) bool {
	for _, known := range u.wordings {
		if w != nil && (known.key == w.key || u.notes[len(u.notes)-1].Release != note.Release && similarity(known, w) >= alikeUnderRef) {
			return true
		}
	}
	return len(u.wordings) == 1 && strings.HasPrefix(note.Refs[0], "pr-") && u.notes[len(u.notes)-1].Release != note.Release &&
		w != nil && similarity(u.wordings[0], w) > 0
}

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
			return picked && (nearby || stems >= telling || len(a.wordings[0].numbers) > 0) || nearby && stems >= telling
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
			if min(len(x.stems), len(y.stems)) >= 3 {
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
