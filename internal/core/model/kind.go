package model

import "slices"

// Kind is what sort of change a note describes.
type Kind string

// The kinds.
const (
	Security         Kind = "security"
	Removal          Kind = "removal"
	Deprecation      Kind = "deprecation"
	APIChange        Kind = "api-change"
	Feature          Kind = "feature"
	Bug              Kind = "bug"
	Performance      Kind = "performance"
	KnownIssue       Kind = "known-issue"
	Documentation    Kind = "documentation"
	DependencyChange Kind = "dependency"
	Other            Kind = "other"
)

// Kinds lists the kinds, from the most to the least pressing for an upgrade.
var Kinds = [...]Kind{
	Security, Removal, Deprecation, APIChange, Feature, Bug, Performance, KnownIssue, Documentation,
	DependencyChange, Other,
}

// Index returns the kind's place in Kinds.
func (k Kind) Index() int { return slices.Index(Kinds[:], k) }
