// Package analysis derives facts from whole projects: which notes are one
// change, how releases descend, what an upgrade changes and what fixes a CVE.
package analysis

import (
	"slices"
	"time"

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
	alikeUnderRef   = 0.6 // one issue number in two releases

	telling  = 5 // stems that make a text unlikely to recur by chance
	backport = 90 * 24 * time.Hour
)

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
		if note.Symbol != nil || project.Style.Traits().StableRefs && len(note.Refs) > 0 {
			continue
		}
		if _, seen := wordings[note.Plain]; !seen {
			wordings[note.Plain] = nil
			texts = append(texts, note.Plain)
		}
	}
	for i, w := range parallel.Map(texts, newWording) {
		wordings[texts[i]] = w
	}
	return wordings
}
