package analysis

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"relnotes/internal/core/affect"
	"relnotes/internal/core/model"
	"relnotes/internal/core/version"
)

// Upgrade is what one release contains and another does not. The browser
// makes the same selection from the same ranks, witnesses and mentions.
type Upgrade struct {
	Project *model.Project
	// From and To are empty releases, and not the project's, where its sources skip their versions.
	From, To *model.Release
	Releases []*model.Release // newest first
	Entries  []Entry          // by topic
	Prose    []Entry          // upgrade notes, known issues and warnings, by topic
	Had      []Entry          // changes of Releases that From has already
	Lacks    []Lack
	Moves    []model.Dependency
	Events   []Event // of the lifecycle tables
	Guides   []Guide
	// SilentMajors names the major versions that it enters, and of which no note says what breaks.
	SilentMajors []string
	// Advisories holds what the project's OSV records say of its two ends.
	Advisories []Advisory
	// Hidden is what a Filter left out, or nil if there was none.
	Hidden   *Hidden
	Warnings []string

	// The fields below depend on the reader's files.

	// Earlier holds the notes up to From that retire something in the reader's files.
	Earlier []Entry
	// EarlierEvents holds the APIs in the reader's files that the tables give as removed or deprecated up to From.
	EarlierEvents []Event
	Unchecked     []Caveat
	// Checked is set when there were files to check.
	Checked bool

	versioned  []*model.Release
	substances map[*model.Release]Substance
	had, gets  map[*model.Release]bool
}

// Entry is one change, or one stretch of prose.
type Entry struct {
	Note *model.Note
	// IsProse is set when Note stands for a Passage.
	IsProse bool
	// More holds the change's other notes in Note's release, where their text differs.
	More []*model.Note
	// Replaced holds the notes of pre-releases that Note tells again.
	Replaced []*model.Note
	// Witness is the note by which From has the change.
	Witness *model.Note
	// Match is what it names in the reader's files, or nil.
	Match *affect.Match
	// Due says where the removal that an earlier note announces falls. It is empty if the note gives no version.
	Due Timing
}

// Event is a row of a lifecycle table.
type Event struct {
	*model.Event
	Match *affect.Match
}

// Lack is a change that From has and To is not known to have.
type Lack struct {
	Note *model.Note
	// Arrives is the first release after To that has it, or nil if none lists it.
	Arrives *model.Release
}

// Diff returns what changes between two releases of a project, checked against any files of the reader's.
func Diff(project *model.Project, fromVersion, toVersion string, files ...affect.File) (*Upgrade, error) {
	from, fromErr := findEnd(project, fromVersion)
	to, toErr := findEnd(project, toVersion)
	if err := cmp.Or(fromErr, toErr); err != nil {
		return nil, err
	}
	if from.Version.IsUnversioned() || to.Version.IsUnversioned() {
		return nil, fmt.Errorf("%s has no release with a version", project.Name)
	}
	if version.Compare(from.Version, to.Version) > 0 {
		const message = "the range is reversed: %s is newer than %s; swap them to see what lies between"
		return nil, fmt.Errorf(message, from.Version, to.Version)
	}
	u := &Upgrade{Project: project, From: from, To: to, had: Ancestry(from), gets: Ancestry(to)}
	u.versioned, u.substances = Versioned(project), Substances(project)
	var left []*model.Release // what From has on a branch of its own
	for _, release := range project.Releases {
		if u.gets[release] && !u.had[release] {
			u.Releases = append(u.Releases, release)
		} else if u.had[release] && !u.gets[release] {
			left = append(left, release)
		}
	}
	u.warnOfGaps()
	u.findEntries()
	u.foldReplaced()
	u.findLacks(left)
	u.Moves = u.netMoves(left)
	u.Guides = guidesOf(u.Releases)
	u.findAdvisories()
	u.check(files)
	u.findSilentMajors()
	return u, nil
}

func (u *Upgrade) warn(format string, args ...any) {
	u.Warnings = append(u.Warnings, fmt.Sprintf(format, args...))
}

func (u *Upgrade) notesOf(newestFirst []*model.Release) []*model.Note {
	var notes []*model.Note
	for _, release := range slices.Backward(newestFirst) {
		notes = append(notes, u.substances[release].Notes...)
	}
	return notes
}

// representatives returns one note for each change among notes: by topic, then in their order.
func representatives(all []*model.Note) []*model.Note {
	var notes []*model.Note
	places := map[*model.Change]int{}
	for _, note := range all {
		place, seen := places[note.Change]
		if !seen {
			places[note.Change] = len(notes)
			notes = append(notes, note)
		} else if Rank(note) < Rank(notes[place]) {
			notes[place] = note
		}
	}
	slices.SortStableFunc(notes, func(a, b *model.Note) int { return cmp.Compare(TopicOf(a), TopicOf(b)) })
	return notes
}

func (u *Upgrade) findEntries() {
	for _, note := range representatives(u.notesOf(u.Releases)) {
		entry := Entry{Note: note, More: otherWordings(note)}
		witnesses := Witnesses(note)
		if i := slices.IndexFunc(witnesses, func(w *model.Note) bool { return u.had[w.Release] }); i >= 0 {
			entry.Witness = witnesses[i]
			u.Had = append(u.Had, entry)
		} else {
			u.Entries = append(u.Entries, entry)
		}
	}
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

// foldReplaced moves each note of a pre-release under the final release's note that replaces it, if that is listed.
func (u *Upgrade) foldReplaced() {
	replacements := Replacements(u.Releases)
	places := map[*model.Change]int{}
	for i, entry := range u.Entries {
		places[entry.Note.Change] = i
	}
	folded := map[*model.Note]bool{}
	for _, entry := range u.Entries {
		later := replacements[entry.Note]
		if later == nil {
			continue
		}
		if place, listed := places[later.Change]; listed {
			u.Entries[place].Replaced = append(u.Entries[place].Replaced, entry.Note)
			folded[entry.Note] = true
		}
	}
	u.Entries = slices.DeleteFunc(u.Entries, func(entry Entry) bool { return folded[entry.Note] })
}

func (u *Upgrade) findLacks(left []*model.Release) {
	var unlisted []string
	for _, note := range representatives(slices.DeleteFunc(u.notesOf(left), (*model.Note).Blank)) {
		if slices.ContainsFunc(note.Change.Notes, func(n *model.Note) bool { return u.gets[n.Release] }) {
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
		u.warn("%s has %s (since %s) but %s lacks it; it arrives in %s",
			u.From.Version, Label(note), note.Release.Version, u.To.Version, lack.Arrives.Version)
	}
	if len(unlisted) > 0 {
		const message = "%s has changes that no release up to %s lists, so %[2]s may lack them: %s"
		u.warn(message, u.From.Version, u.To.Version, strings.Join(unlisted, ", "))
	}
}
