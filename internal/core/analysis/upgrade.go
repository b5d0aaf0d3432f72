package analysis

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"relnotes/internal/core/model"
	"relnotes/internal/core/version"
)

// Upgrade is what one release contains and another does not. The browser
// makes the same selection from the same ranks and witnesses.
type Upgrade struct {
	From, To *model.Release
	Releases []*model.Release // newest first
	Entries  []Entry          // by topic
	Had      []Entry          // changes of Releases that From has already
	Lacks    []Lack
	Moves    []model.Dependency
	Warnings []string
}

// Entry is one change.
type Entry struct {
	Note *model.Note
	// More holds the change's other notes in Note's release, where their text differs.
	More []*model.Note
	// Witness is the note by which From has the change.
	Witness *model.Note
	// Matches lists what the note names of the reader's own configuration.
	Matches []string
}

// Lack is a change that From has and To is not known to have.
type Lack struct {
	Note *model.Note
	// Arrives is the first release after To that has it, or nil if none lists it.
	Arrives *model.Release
}

// FindRelease returns the release with a version, or an error that names its nearest neighbours.
func FindRelease(project *model.Project, text string) (*model.Release, error) {
	wanted, ok := version.Parse(strings.TrimSpace(text), project.Style.Scheme())
	if strings.EqualFold(text, "latest") {
		return project.Latest(), nil
	}
	var above, below *model.Release
	for _, release := range project.Releases {
		switch order := version.Compare(release.Version, wanted); {
		case release.Version.IsUnversioned():
		case order == 0:
			return release, nil
		case order > 0 && ok:
			above = release
		case below == nil:
			below = release
		}
	}
	var nearest []string
	for _, release := range []*model.Release{below, above} {
		if release != nil {
			nearest = append(nearest, release.Version.String())
		}
	}
	return nil, fmt.Errorf("%s has no release %s; nearest: %s", project.Name, text, cmp.Or(strings.Join(nearest, " and "), "none"))
}

// Diff returns what changes between two releases of a project.
func Diff(project *model.Project, fromVersion, toVersion string) (*Upgrade, error) {
	from, fromErr := FindRelease(project, fromVersion)
	to, toErr := FindRelease(project, toVersion)
	if err := cmp.Or(fromErr, toErr); err != nil {
		return nil, err
	}
	if from.Order > to.Order {
		return nil, fmt.Errorf("the range is reversed: %s is newer than %s; swap them to see what lies between", from.Version, to.Version)
	}
	u := &Upgrade{From: from, To: to}
	had, gets := Ancestry(from), Ancestry(to)
	var left []*model.Release // what From has on a branch of its own
	for _, release := range project.Releases {
		if gets[release] && !had[release] {
			u.Releases = append(u.Releases, release)
		} else if had[release] && !gets[release] {
			left = append(left, release)
		}
	}
	for _, release := range slices.Backward(u.Releases) {
		if len(release.Missing) > 0 {
			u.Warnings = append(u.Warnings, Gap(release.Missing)+", so this list is incomplete")
		}
	}
	for _, note := range representatives(u.Releases) {
		entry := Entry{Note: note, More: otherWordings(note)}
		witnesses := Witnesses(note)
		if i := slices.IndexFunc(witnesses, func(w *model.Note) bool { return had[w.Release] }); i >= 0 {
			entry.Witness = witnesses[i]
			u.Had = append(u.Had, entry)
		} else {
			u.Entries = append(u.Entries, entry)
		}
	}
	u.findLacks(left, gets)
	u.Moves = netMoves(u.Releases, from, left)
	return u, nil
}

// representatives returns one note for each change in releases: by topic, then oldest first.
func representatives(newestFirst []*model.Release) []*model.Note {
	var notes []*model.Note
	index := map[*model.Change]int{}
	for _, release := range slices.Backward(newestFirst) {
		for _, note := range release.Notes {
			if i, seen := index[note.Change]; !seen {
				index[note.Change] = len(notes)
				notes = append(notes, note)
			} else if Rank(note) < Rank(notes[i]) {
				notes[i] = note
			}
		}
	}
	slices.SortStableFunc(notes, func(a, b *model.Note) int { return int(TopicOf(a) - TopicOf(b)) })
	return notes
}

func otherWordings(note *model.Note) []*model.Note {
	var more []*model.Note
	for _, other := range note.Change.Notes {
		if other.Release == note.Release && other.Plain != note.Plain {
			more = append(more, other)
		}
	}
	return more
}

func (u *Upgrade) findLacks(left []*model.Release, gets map[*model.Release]bool) {
	var unlisted []string
	for _, note := range representatives(left) {
		if note.Blank() || slices.ContainsFunc(note.Change.Notes, func(n *model.Note) bool { return gets[n.Release] }) {
			continue
		}
		lack := Lack{Note: note}
		for _, later := range note.Change.Notes {
			if later.Release.Order > u.To.Order && lack.Arrives == nil {
				lack.Arrives = later.Release
			}
		}
		if lack.Arrives == nil && note.Advisory != nil {
			continue // a line that began after the fix never repeats its advisory
		}
		u.Lacks = append(u.Lacks, lack)
		if lack.Arrives == nil {
			unlisted = append(unlisted, Label(note))
			continue
		}
		u.Warnings = append(u.Warnings, fmt.Sprintf("%s has %s (since %s) but %s lacks it; it arrives in %s", u.From.Version, Label(note), note.Release.Version, u.To.Version, lack.Arrives.Version))
	}
	if len(unlisted) > 0 {
		u.Warnings = append(u.Warnings, fmt.Sprintf("%s has changes that no release up to %s lists, so %s may lack them: %s", u.From.Version, u.To.Version, u.To.Version, strings.Join(unlisted, ", ")))
	}
}
