package analysis

import "relnotes/internal/core/model"

// Topics are the headings of an upgrade, in order.
var Topics = []string{"Action required", "Security fixes", "Removals and deprecations", "API changes",
	"Features", "Bug fixes", "Performance", "Known issues", "Documentation", "Dependency updates", "Other"}

// Topic returns the index in Topics of the heading that a note goes under.
func Topic(note *model.Note) int {
	switch {
	case note.ActionRequired:
		return 0
	case note.IsSecurity():
		return 1
	case note.Kind == model.Removal, note.Kind == model.Deprecation:
		return 2
	}
	return note.Kind.Index()
}

// Rank orders the notes of one change by how well each stands for it: the most
// pressing topic first, then a final release's edited wording, then one with text.
func Rank(note *model.Note) int {
	rank := 4 * Topic(note)
	if note.Release.Version.Prerelease() {
		rank += 2
	}
	if note.Blank() {
		rank++
	}
	return rank
}
