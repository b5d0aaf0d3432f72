// Package schema is the JSON that relnotes writes, and reads back as a source. Fields are only ever added to it.
package schema

import "relnotes/internal/core/model"

// Version is the version of the JSON.
const Version = 1

// Export is what "export --format json" prints.
type Export struct {
	Schema   int       `json:"schema"`
	Projects []Project `json:"projects"`
}

// Project is a project with all its releases.
type Project struct {
	About
	Releases []Release `json:"releases"`
}

// About is what is known of a project besides its releases.
type About struct {
	ID              string            `json:"id"`
	Name            string            `json:"name"`
	Repository      string            `json:"repository,omitempty"`
	History         model.History     `json:"history"`
	HistoryInferred bool              `json:"history_inferred,omitempty"`
	Style           model.Style       `json:"style"`
	GroupNames      map[string]string `json:"group_names,omitempty"`
	Prose           []Prose           `json:"prose"`
	Sections        []Section         `json:"sections,omitempty"`
	Lifecycle       *Lifecycle        `json:"lifecycle,omitempty"`
	Records         []*model.Record   `json:"records,omitempty"`
}

// Site is the index.json at the root of a site.
type Site struct {
	Schema   int      `json:"schema"`
	Projects []Hosted `json:"projects"`
}

// Hosted is one project of a Site.
type Hosted struct {
	ID   string `json:"id"`
	Name string `json:"name"`
	URL  string `json:"url"`
}

// Index is a project's index.json in a site. Each release's notes are in a file of their own.
type Index struct {
	Schema int `json:"schema"`
	About
	Latest   string   `json:"latest"`
	Releases []Listed `json:"releases"`
}

// Listed is a release in an Index, with what tells a program whether it needs the release's file.
type Listed struct {
	Head
	// Shares lists the other releases that have any of its changes.
	Shares   []string `json:"shares,omitempty"`
	Security bool     `json:"security,omitempty"`
}

// Head is what is known of a release besides its text.
type Head struct {
	Version    string            `json:"version"`
	Date       *string           `json:"date"`
	DateFrom   *model.DateSource `json:"date_from"`
	Time       string            `json:"time,omitempty"`
	Prerelease bool              `json:"prerelease"`
	URL        string            `json:"url"`
	Title      string            `json:"title,omitempty"`
	Yanked     bool              `json:"yanked"`
	// BuildsOn lists the releases that it contains directly. It is nil in an export that does not say.
	BuildsOn    []string `json:"builds_on"`
	Missing     []string `json:"missing,omitempty"`
	Aside       bool     `json:"aside,omitempty"`
	Late        bool     `json:"late,omitempty"`
	Waiting     bool     `json:"waiting,omitempty"`
	FromCommits bool     `json:"from_commits,omitempty"`
	Debian      bool     `json:"debian,omitempty"`
	Renumbered  bool     `json:"renumbered,omitempty"`
	Tag         *Tag     `json:"tag,omitempty"`
	Post        *Post    `json:"post,omitempty"`
	Source      Source   `json:"source"`
}

// Tag is the Git tag that marks a release.
type Tag struct {
	Name string `json:"name"`
	Date string `json:"date"`
}

// Post is what a release's front matter says.
type Post struct {
	Description string   `json:"description,omitempty"`
	Tags        []string `json:"tags,omitempty"`
	Unnumbered  bool     `json:"unnumbered,omitempty"`
}

// Release is a release with its text.
type Release struct {
	Head
	Notes        []Note       `json:"notes"`
	Prose        []Prose      `json:"prose"`
	Sections     []Section    `json:"sections"`
	Dependencies []Dependency `json:"dependencies"`
}

// Section is a heading. Items has a letter for each thing under it: the next of the notes, or of the prose with a text.
type Section struct {
	Title   string `json:"title"`
	Heading string `json:"heading,omitempty"`
	Label   string `json:"label,omitempty"`
	Link    string `json:"link,omitempty"`
	Depth   int    `json:"depth,omitempty"`
	Role    string `json:"role,omitempty"`
	Items   string `json:"items,omitempty"`
}

// The letters of a Section's Items.
const (
	NoteItem  = 'n'
	ProseItem = 'p'
)

// Roles holds the name of each model.Role.
var Roles = [...]string{
	model.Body: "", model.Caption: "caption", model.Downloads: "downloads", model.Dependencies: "dependencies",
}

// Note is a note as programs see it.
type Note struct {
	ID             string     `json:"id"`
	URL            string     `json:"url"`
	Change         string     `json:"change"`
	Kind           model.Kind `json:"kind"`
	KindInferred   bool       `json:"kind_inferred"`
	Section        string     `json:"section"`
	Text           string     `json:"text"`
	Markdown       string     `json:"markdown"`
	Refs           []string   `json:"refs"`
	Authors        []string   `json:"authors"`
	Groups         []string   `json:"groups"`
	ActionRequired bool       `json:"action_required"`
	MayBreak       bool       `json:"may_break"`
	Labels         []string   `json:"labels"`
	CVEs           []string   `json:"cves"`
	Advisories     []string   `json:"advisories"`
	Source         Source     `json:"source"`
	Links          []Link     `json:"links"`

	Aliases   []string          `json:"aliases,omitempty"`
	Chore     bool              `json:"chore,omitempty"`
	RefsCited bool              `json:"refs_cited,omitempty"`
	Relanded  bool              `json:"relanded,omitempty"`
	Commit    *Commit           `json:"commit,omitempty"`
	Severity  string            `json:"severity,omitempty"`
	Advisory  *Advisory         `json:"advisory,omitempty"`
	Event     model.SymbolEvent `json:"event,omitempty"`
	Platforms []string          `json:"platforms,omitempty"`
}

// Commit is the commit that a note was read from.
type Commit struct {
	ID     string `json:"id"`
	Patch  string `json:"patch,omitempty"`
	Undone bool   `json:"undone,omitempty"`
}

// Advisory is what a security announcement states.
type Advisory struct {
	Title    string           `json:"title"`
	Affected []model.Affected `json:"affected,omitempty"`
	Fixed    []string         `json:"fixed,omitempty"`
}

// Source is where something stands in the changelog.
type Source struct {
	File string `json:"file"`
	Line int    `json:"line"`
}

// Link is one part of a note's attribution.
type Link struct {
	Label string `json:"label"`
	URL   string `json:"url"`
	Ref   string `json:"ref,omitempty"`
}

// Prose is text that is not a note or, with no Markdown, a heading with nothing under it.
type Prose struct {
	Section        string     `json:"section"`
	Markdown       string     `json:"markdown"`
	Source         Source     `json:"source"`
	Kind           model.Kind `json:"kind,omitempty"`
	ActionRequired bool       `json:"action_required,omitempty"`
	MayBreak       bool       `json:"may_break,omitempty"`
	Warning        bool       `json:"warning,omitempty"`
}

// Dependency is one row of a release's list of dependencies.
type Dependency struct {
	Module string `json:"module"`
	From   string `json:"from"`
	To     string `json:"to"`
}

// Lifecycle is what a project's tables say of its APIs and feature gates.
type Lifecycle struct {
	HasAPIs       bool     `json:"has_apis"`
	HasGates      bool     `json:"has_gates"`
	OtherProducts []string `json:"other_products,omitempty"`
	Events        []Event  `json:"events"`
}

// Event is one step in the life of an API or a feature gate.
type Event struct {
	Name        string          `json:"name"`
	Gate        bool            `json:"gate,omitempty"`
	Kind        string          `json:"kind,omitempty"`
	Type        model.EventType `json:"event"`
	Version     string          `json:"version"`
	Replacement string          `json:"replacement,omitempty"`
	Default     bool            `json:"default,omitempty"`
	New         bool            `json:"new,omitempty"`
	Source      Source          `json:"source"`
}
