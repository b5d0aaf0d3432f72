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
var Kinds = [...]Kind{Security, Removal, Deprecation, APIChange, Feature, Bug, Performance, KnownIssue, Documentation, DependencyChange, Other}

var kindLabels = map[Kind]string{
	Security: "Security", Removal: "Removals", Deprecation: "Deprecations", APIChange: "API changes",
	Feature: "Features", Bug: "Bug fixes", Performance: "Performance", KnownIssue: "Known issues",
	Documentation: "Documentation", DependencyChange: "Dependencies", Other: "Other",
}

// Index returns the kind's place in Kinds.
func (k Kind) Index() int { return slices.Index(Kinds[:], k) }

// Label returns the kind as a heading.
func (k Kind) Label() string { return kindLabels[k] }
