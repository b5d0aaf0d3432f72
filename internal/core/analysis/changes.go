// Package analysis derives facts from whole projects: which notes are one
// change, how releases descend, what an upgrade changes and what fixes a CVE.
package analysis

import (
	"slices"

	"relnotes/internal/core/model"
	"relnotes/internal/core/parallel"
	"relnotes/internal/core/route"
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
	alikeUnderIssue = 0.75 // an issue is often worked on in several releases
	alikeUnderPR    = 0.4  // so is what a changelog gives as a PR, when it is a tracking issue

	telling = 5 // stems that make a text unlikely to recur by chance

	maxBackportDays     = 90  // from a backport to the higher release that has its original
	maxLateBackportDays = 365 // from an original to its backport
)

// Join finds the notes that are one change, and sets the project's Changes and each note's Change.
// A note that its own release reverts stops asking for action.
func Join(project *model.Project) {
	wordings := wordingsOf(project)
	units := unitsOf(project, wordings)
	if project.Style.Traits().CherryPicks {
		joinCherryPicks(units)
	} else {
		joinBackports(project, units)
	}

	allReverts := revertsOf(project, wordings)
	withdrawActions(allReverts, wordings)
	reverts := revertsByLine(project, allReverts)
	ids := make(route.Names, len(units))
	project.Changes = nil
	for _, joined := range joinedNotes(units) {
		for _, notes := range partAtReverts(joined, reverts, wordings) {
			project.Changes = append(project.Changes, newChange(notes, ids))
		}
	}
}

// joinedNotes returns the notes of each set of joined units. Both lists are oldest first.
func joinedNotes(units []*unit) [][]*model.Note {
	var sets [][]*model.Note
	places := make(map[*unit]int, len(units))
	for _, u := range units {
		place, known := places[u.root()]
		if !known {
			place = len(sets)
			places[u.root()] = place
			sets = append(sets, nil)
		}
		sets[place] = append(sets[place], u.notes...)
	}
	for _, notes := range sets {
		slices.SortStableFunc(notes, func(a, b *model.Note) int { return a.Release.Order - b.Release.Order })
	}
	return sets
}

// newChange names a change after its oldest note. Browsers store ticked-off actions under that name.
func newChange(notes []*model.Note, ids route.Names) *model.Change {
	id := notes[0].ID
	if ids[id] > 0 {
		id += "@" + notes[0].Release.Version.String()
	}
	change := &model.Change{ID: ids.Claim(id), Notes: notes}
	for _, note := range notes {
		note.Change = change
	}
	return change
}

func wordingsOf(project *model.Project) map[string]*wording {
	wordings := map[string]*wording{}
	var texts []string
	for note := range project.Notes() {
		if note.Symbol != nil || project.Style.Traits().StableRefs && len(note.Refs) > 0 {
			continue
		}
		if _, seen := wordings[note.Plain]; !seen {
			wordings[note.Plain] = nil
			texts = append(texts, note.Plain)
		}
	}
	for i, w := range parallel.Map(texts, wordingOf) {
		wordings[texts[i]] = w
	}
	return wordings
}
