package model

import (
	"slices"
	"strings"
)

// Note is one bullet, one advisory or one Go symbol.
type Note struct {
	Text
	Kind           Kind
	KindInferred   bool // only its wording tells the kind
	Chore          bool // upkeep that users do not notice, such as tests, CI or a bumped dependency
	Section        string
	Headings       []string // the titles above it, outermost first, with any bullet that it is nested in
	Judged         bool     // its source gives all its meaning, as an export of relnotes does
	Refs           []string
	RefsCited      bool     // it has no attribution, and its refs are those that its text cites
	NotRefs        []string // what looks like a ref in its text and is none, such as the colour #777777
	Links          []Link   // the attribution as written: PRs, issues, commits, documents
	Authors        []Link
	Groups         []GroupName
	Labels         []string // as its source gives them, such as "area/kubelet"
	ActionRequired bool     // the author said so
	MayBreak       bool     // the author did not say so, but it removes, renames or restricts something
	Advisory       *Advisory
	Symbol         *Symbol
	Commit         *Commit // nil unless it was read from one
	Source         Position
	Heading        string // the heading that it was written as, if any, whose anchor it keeps too

	// The fields below are filled in after reading.

	CVEs       []string
	Advisories []string // its CVE and GHSA ids
	Gist       string   // its words without inflections and filler: equal for two notes that say the same
	Release    *Release
	Change     *Change
	Relanded   bool // its release line had reverted this change before
	ID         string
	Aliases    []string // further anchors: its other refs, and its heading's
	Page       int      // which of its release's pages shows it, counted from 0
	URL        string
}

// Link is a label with its address, which may be unknown.
type Link struct {
	Label, URL string
	Ref        string // the ref that this link names, if any
}

// GroupName names a note's group.
type GroupName struct {
	Slug, Name string
	Inherited  bool // taken from the same PR in a pre-release
}

// AddRef adds a ref unless the note has it.
func (n *Note) AddRef(ref string) {
	if ref != "" && !slices.Contains(n.Refs, ref) {
		n.Refs = append(n.Refs, ref)
	}
}

// AddLink adds a link, and the ref that it names, unless the note has it.
func (n *Note) AddLink(link Link) {
	if !slices.Contains(n.Links, link) {
		n.Links = append(n.Links, link)
		n.AddRef(link.Ref)
	}
}

// AddAuthor adds an author unless the note has them.
func (n *Note) AddAuthor(author Link) {
	if !slices.ContainsFunc(n.Authors, func(a Link) bool { return strings.EqualFold(a.Label, author.Label) }) {
		n.Authors = append(n.Authors, author)
	}
}

// AddGroup adds a group unless the note has it.
func (n *Note) AddGroup(group GroupName) {
	if group.Slug != "" && !slices.ContainsFunc(n.Groups, func(g GroupName) bool { return g.Slug == group.Slug }) {
		n.Groups = append(n.Groups, group)
	}
}

// GroupSlugs returns the slugs of the note's groups; never nil.
func (n *Note) GroupSlugs() []string {
	slugs := make([]string, len(n.Groups))
	for i, group := range n.Groups {
		slugs[i] = group.Slug
	}
	return slugs
}

// AuthorNames returns the handles of the note's authors; never nil.
func (n *Note) AuthorNames() []string {
	names := make([]string, len(n.Authors))
	for i, author := range n.Authors {
		names[i] = author.Label
	}
	return names
}

// IsSecurity reports whether the note is filed as a security fix or names an advisory.
func (n *Note) IsSecurity() bool { return n.Kind == Security || len(n.CVEs)+len(n.Advisories) > 0 }

// Blank reports whether the note only says that there is nothing to say.
func (n *Note) Blank() bool {
	if len(n.Plain) > len(`"NONE NONE".`) {
		return false
	}
	text := strings.TrimSuffix(strings.Trim(n.Plain, ` ."'`), " NONE")
	return strings.EqualFold(text, "none") || strings.EqualFold(text, "n/a")
}

// Advisory is what a security announcement states.
type Advisory struct {
	Title    string
	Severity string
	Affected []Affected
	Fixed    []string
}

// Affected is one line of an advisory's affected versions. From and To are
// inclusive and may be whole lines (1.20); an empty one is an open end.
type Affected struct {
	Text string `json:"text"`
	From string `json:"from"`
	To   string `json:"to"`
	// Before is set when To itself is not affected.
	Before bool `json:"before,omitempty"`
}

// SymbolEvent is what happened to a Go symbol in a release.
type SymbolEvent string

// The events.
const (
	SymbolAdded      SymbolEvent = "added"
	SymbolPorted     SymbolEvent = "new-platform"
	SymbolChanged    SymbolEvent = "changed"
	SymbolDeprecated SymbolEvent = "deprecated"
)

// SymbolEvents lists the events.
var SymbolEvents = []SymbolEvent{SymbolAdded, SymbolPorted, SymbolChanged, SymbolDeprecated}

// Symbol is the Go symbol that a note is about.
type Symbol struct {
	Package, Name string
	Signature     string // as the list has it
	Declaration   string // the same, nearer to how Go is written
	Event         SymbolEvent
	Platforms     []string // empty when it is the same everywhere
	Proposals     []string // their numbers in Go's tracker
	History       *[]*Note // all the notes about the symbol, oldest first
}
