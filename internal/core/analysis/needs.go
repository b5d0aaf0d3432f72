package analysis

import (
	"maps"
	"slices"

	"relnotes/internal/core/model"
)

// Reach is what a site's index says of a release whose text has not been fetched.
type Reach struct {
	// Shares holds the other releases that have any of its changes.
	Shares   []*model.Release
	Security bool
}

// Reaches returns the Reach of each release of a project.
func Reaches(project *model.Project) map[*model.Release]Reach {
	reaches := map[*model.Release]Reach{}
	for _, release := range project.Releases {
		sharing := map[*model.Release]bool{}
		for _, note := range release.Notes {
			for _, other := range note.Change.Notes {
				sharing[other.Release] = true
			}
		}
		delete(sharing, release)
		newestFirst := func(a, b *model.Release) int { return b.Order - a.Order }
		reaches[release] = Reach{Shares: slices.SortedFunc(maps.Keys(sharing), newestFirst), Security: tellsOfSecurity(release)}
	}
	return reaches
}

func tellsOfSecurity(release *model.Release) bool {
	namesAdvisory := func(passage Passage) bool { return passage.Note.IsSecurity() }
	return slices.ContainsFunc(release.Notes, (*model.Note).IsSecurity) || slices.ContainsFunc(Passages(release), namesAdvisory)
}

// Needs returns the releases whose text a Diff with no files reads, of a project in which some are still empty.
// What those turn out to hold can add to the answer, so a caller asks until it has them all.
func Needs(project *model.Project, reaches map[*model.Release]Reach, fromVersion, toVersion string) []*model.Release {
	from, fromErr := findEnd(project, fromVersion)
	to, toErr := findEnd(project, toVersion)
	if fromErr != nil || toErr != nil {
		return nil // Diff says what is wrong.
	}
	had, gets := Ancestry(from), Ancestry(to)
	between := where(project.Releases, func(release *model.Release) bool { return had[release] != gets[release] })
	needed := setOf(between)
	for _, release := range between {
		// Another release with the same change shows that From has it, when To gets it, or that it is about security.
		for _, other := range reaches[release].Shares {
			isLater := had[release] && other.Order > to.Order
			needed[other] = needed[other] || had[other] || gets[other] || isLater || reaches[other].Security
		}
	}
	for at := from; at != nil && at.Version.Prerelease(); at = at.Parent {
		needed[at] = true
	}
	// A note that only names a dependency's new version gets its old one from the releases before it.
	namesMoves := slices.ContainsFunc(between, func(release *model.Release) bool {
		return slices.ContainsFunc(release.Notes, func(note *model.Note) bool {
			_, isRows := UpdatedDependencies(note)
			return isRows
		})
	})
	return where(project.Releases, func(release *model.Release) bool {
		isEarlier := namesMoves && release.Order < to.Order
		return needed[release] || isEarlier || len(project.Records) > 0 && reaches[release].Security
	})
}

// Rejoin does for a project whose source says which notes are one change what Join does for any other.
// Each note comes with a Change of its own, which has only its ID.
func Rejoin(project *model.Project) {
	wordings := wordingsOf(project)
	changes := map[string]*model.Change{}
	project.Changes = nil
	for _, release := range slices.Backward(project.Releases) {
		for _, note := range release.Notes {
			if w := wordings[note.Plain]; w != nil && note.Symbol == nil {
				note.Gist = w.key
			}
			id := note.Change.ID
			if changes[id] == nil {
				changes[id] = note.Change
				project.Changes = append(project.Changes, note.Change)
			}
			note.Change = changes[id]
			note.Change.Notes = append(note.Change.Notes, note)
		}
	}
}
