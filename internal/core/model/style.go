package model

import "relnotes/internal/core/version"

// Style is the family of formats that a project's sources belong to. Only the
// readers tell styles apart; later stages ask for a style's Traits.
type Style string

// The styles.
const (
	Kubernetes Style = "kubernetes"
	Kotlin     Style = "kotlin"
	Go         Style = "go"
	General    Style = "general"
)

// Grouping is what a project's groups are. Its value stands in their URLs.
type Grouping string

// The groupings.
const (
	BySIG       Grouping = "sig"
	ByPackage   Grouping = "package"
	ByComponent Grouping = "component"
)

// Traits is what the stages after reading need to know of a format.
type Traits struct {
	// Scheme is how versions are ordered.
	Scheme   version.Scheme
	Grouping Grouping
	// CherryPicks is set when patch releases are cut from branches, to which fixes are copied under new PRs.
	CherryPicks bool
	// RepeatsPrereleases is set when a final release lists the notes of its pre-releases again.
	RepeatsPrereleases bool
	// OneNoteARef is set when a PR or an issue has one note, so that an equal ref alone shows an equal change.
	OneNoteARef bool
	// StableRefs is set when a backport keeps its ref, so that wording need not be compared.
	StableRefs bool
	// FixedHeadings is set when the format says what its headings mean, so that any other is a topic.
	FixedHeadings bool
	// SparsePatches is set when patch numbers are skipped on purpose, as from 1.3.10 to 1.3.20.
	SparsePatches bool
}

var traits = map[Style]Traits{
	Kubernetes: {
		Scheme: version.Semantic, Grouping: BySIG, CherryPicks: true, RepeatsPrereleases: true, OneNoteARef: true,
		FixedHeadings: true,
	},
	Kotlin: {
		Scheme: version.Kotlin, Grouping: ByComponent, OneNoteARef: true, StableRefs: true, SparsePatches: true,
		FixedHeadings: true,
	},
	Go:      {Scheme: version.Semantic, Grouping: ByPackage, OneNoteARef: true, FixedHeadings: true},
	General: {Scheme: version.Semantic, Grouping: ByComponent},
}

// Traits returns what the style implies.
func (s Style) Traits() Traits { return traits[s] }

// Scheme returns how versions of this style are ordered.
func (s Style) Scheme() version.Scheme { return traits[s].Scheme }
