package model

import (
	"slices"
	"strings"
)

// A note's label is one of these prefixes and a name, in lower case.
const (
	AreaLabel = "area/"
	KindLabel = "kind/"
	// DocumentationLabel is followed by the sort of document that the note links to: kep, official or external.
	DocumentationLabel = "documentation/"
)

// AddLabel adds a label unless the note has it.
func (n *Note) AddLabel(label string) {
	if !slices.Contains(n.Labels, label) {
		n.Labels = append(n.Labels, label)
	}
}

// HasKEP reports whether the note's source names a Kubernetes Enhancement Proposal for it.
func (n *Note) HasKEP() bool { return slices.Contains(n.Labels, DocumentationLabel+"kep") }

// HasDocs reports whether the note's source names any documentation for it, a KEP included.
func (n *Note) HasDocs() bool {
	return slices.ContainsFunc(n.Labels, func(label string) bool { return strings.HasPrefix(label, DocumentationLabel) })
}
