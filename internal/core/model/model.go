// Package model is the data that the stages hand to each other.
package model

import (
	"iter"
	"slices"
	"time"

	"relnotes/internal/core/version"
)

// History says how a project's releases descend from each other.
type History string

// With Branches, patch releases leave the main line. With Linear, each
// release contains all lower ones. Backports is linear but for the releases
// that the sources show to have come after a higher version.
const (
	Branches  History = "branches"
	Linear    History = "linear"
	Backports History = "backports"
)

// Project is one product and all its releases.
type Project struct {
	ID, Name   string
	Repository string // a URL, or empty
	Style      Style
	History    History
	// HistoryInferred is set when the config did not give History.
	HistoryInferred bool
	Releases        []*Release // newest first
	Intro           []*Section // text that belongs to no release
	Groups          []*Group   // by slug
	Changes         []*Change  // oldest first
	Media           []*Media   // the images and videos that its texts show
	// Hidden lists the releases that the config leaves out.
	Hidden []version.Version
	// Family is equal for the packages of one monorepo, and empty for a project that stands alone.
	Family string
	// GitHistory is set when Git has said what each tagged release builds on.
	GitHistory bool
	// Restored is set when its source, which relnotes wrote, says how its notes join and its releases descend.
	Restored bool
	// Main is set for the project that a whole checkout or source is about, as against its packages.
	Main bool
	// Lifecycle is what the project's tables say of its APIs and gates. It is empty when it names none.
	Lifecycle Lifecycle
	// Records holds the OSV records that were named for it, less those about other packages.
	Records []*Record
}

// Notes yields every note, from the newest release to the oldest.
func (p *Project) Notes() iter.Seq[*Note] {
	return func(yield func(*Note) bool) {
		for _, release := range p.Releases {
			for _, note := range release.Notes {
				if !yield(note) {
					return
				}
			}
		}
	}
}

// DateSource is where a release's date comes from.
type DateSource string

// The sources of dates. FromRelease is a list of releases on a forge, such as GitHub's.
const (
	FromChangelog DateSource = "changelog"
	FromTag       DateSource = "tag"
	FromRelease   DateSource = "release"
)

// Release is one version's notes and the prose around them.
type Release struct {
	Version      version.Version
	Date         string     // YYYY-MM-DD, or empty
	DateFrom     DateSource // empty when there is no date
	Time         time.Time  // the moment of Date, where a source has the time of day
	Product      string     // as written beside the version, such as "@seedbox/core"; mostly empty
	Title        string     // a code name or other words beside the version
	Yanked       bool
	Planned      version.Version // the version that Unreleased is to get, if its heading names one
	Source       Position
	Heading      string // the heading as plain text; the source's own anchor comes from it
	Sections     []*Section
	Dependencies []Dependency
	// FromCommits is set when nobody wrote notes for it, and its commits stand in for them.
	FromCommits bool
	// Waiting is set when it is not out yet, and is shown only because that was asked for.
	Waiting bool
	Post    *Post // nil unless the release is a post

	// The fields below are filled in after reading.

	Tag    *Tag       // nil unless a tag of the project's checkout marks it
	Notes  []*Note    // the notes of Sections, in order
	Order  int        // 0 for the project's oldest release
	Parent *Release   // the release that this one builds on
	Merged []*Release // further releases that it builds on, as Git shows them
	// Aside is set when it has notes that no later line repeats, and what contains it is only inferred.
	Aside bool
	// Late is set when it is dated after a higher release, and nothing else shows it to be a backport.
	Late    bool
	Missing []string // the versions that the sources lack between the release below and this one
	URL     string
	Pages   int
}

// Parents returns all the releases that this one builds on directly.
func (r *Release) Parents() []*Release {
	if r.Parent == nil {
		return nil
	}
	return append([]*Release{r.Parent}, r.Merged...)
}

// IsOut reports whether people can have the release: it has a version, and is not waiting for its day.
func (r *Release) IsOut() bool { return r.Version.Numbered() && !r.Waiting && !r.Future() }

// Empty reports whether a release has neither notes nor prose.
func (r *Release) Empty() bool {
	return !slices.ContainsFunc(r.Sections, func(section *Section) bool { return len(section.Items) > 0 })
}

// Outline yields each section with the titles that it stands under, outermost first, and then its own.
func (r *Release) Outline() iter.Seq2[*Section, []string] {
	return func(yield func(*Section, []string) bool) {
		var open []*Section
		for _, section := range r.Sections {
			open = slices.DeleteFunc(open, func(above *Section) bool { return above.Title == "" || above.Depth >= section.Depth })
			open = append(open, section)
			var titles []string
			for _, above := range open {
				titles = append(titles, above.Title)
			}
			if !yield(section, titles) {
				return
			}
		}
	}
}

// Role is what a section holds.
type Role int

// A Caption is a heading that only wraps others, such as "Changes by Kind".
const (
	Body Role = iota
	Caption
	Downloads
	Dependencies
)

// Section is a heading and what stands under it, up to the next heading.
type Section struct {
	Title   string // empty for what precedes the first heading
	Heading string // the title as typed, where Title differs from it; the ID is made from it
	Label   string // the key in i18n/ of a Title that is our own word, and not the author's
	Link    string // where the heading links to, if anywhere
	Depth   int    // 0 for the release's outermost headings
	Role    Role
	Source  Position
	Items   []Item
	ID      string
	Page    int // counted from 0
}

// Folded reports whether the section is shown folded, at the end of its release.
func (s *Section) Folded() bool { return s.Role == Downloads || s.Role == Dependencies }

// Item is either a note or a stretch of prose.
type Item struct {
	Note  *Note
	Prose *Prose
}

// Page returns which of its release's pages shows the item, counted from 0.
func (i Item) Page() int {
	if i.Note != nil {
		return i.Note.Page
	}
	return i.Prose.Page
}

// Text is one text in its three forms. Readers give Markdown; the others follow from it.
type Text struct {
	Markdown, Plain, HTML string
	// Lines is Plain with a line for each block and each line of code, which is indented. It is empty for one line.
	Lines string
}

// Prose is text that is not a note.
type Prose struct {
	Text
	// Warning is set when the author marked it as one, with an alert or an admonition.
	Warning bool
	// Kind, ActionRequired and MayBreak are as a note's, and are filled in after reading.
	Kind                     Kind
	ActionRequired, MayBreak bool
	Source                   Position
	Page                     int
}

// Position is a place in a source.
type Position struct {
	File *File
	Line int
}

// File is a source document's identity.
type File struct {
	Name string // safe to publish: never an absolute path
	Path string // as the user would look for it, for diagnostics
	URL  string // where the document can be read on the web, if known
}

// Dependency is one row of a release's dependency list. From is empty for an
// added module and To for a removed one.
type Dependency struct {
	Module, From, To, URL string
}

// Group is who owns notes: a SIG, a component or a package.
type Group struct {
	Slug, Name string
	Notes      []*Note // newest release first
	URL        string
}

// Change is one fix or feature, wherever it shipped.
type Change struct {
	ID    string
	Notes []*Note // oldest release first
}

// ByRelease yields each run of notes that are of one release.
func ByRelease(notes []*Note) iter.Seq2[*Release, []*Note] {
	return func(yield func(*Release, []*Note) bool) {
		for start, end := 0, 0; start < len(notes); start = end {
			for end < len(notes) && notes[end].Release == notes[start].Release {
				end++
			}
			if !yield(notes[start].Release, notes[start:end]) {
				return
			}
		}
	}
}
