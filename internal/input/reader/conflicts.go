package reader

import (
	"slices"
	"strings"

	"relnotes/internal/core/diag"
	"relnotes/internal/input/source"
)

// Git writes these before the first side of a conflict, before the base and the second side, and after that.
const (
	conflictStart = "<<<<<<< "
	conflictBase  = "||||||| "
	conflictSplit = "======="
	conflictEnd   = ">>>>>>> "
)

func isSplit(line string) bool { return strings.TrimSpace(line) == conflictSplit }

// withoutConflicts warns of each merge conflict that was left in a document, and returns the document with both
// sides of it. Read as text, the markers would make a heading of the note above them. No line moves.
func withoutConflicts(document *source.Document, diagnostics *diag.List) *source.Document {
	if !strings.Contains(document.Text, "\n"+conflictEnd) {
		return document
	}
	lines := strings.Split(document.Text, "\n")
	var markers []int
	fenced := false
	for i, line := range lines {
		switch {
		case len(markers) == 0 && strings.HasPrefix(line, "```"):
			fenced = !fenced
		case strings.HasPrefix(line, conflictStart) && !fenced:
			markers = []int{i}
		case len(markers) == 0:
		case strings.HasPrefix(line, conflictBase), isSplit(line) && !isSplit(lines[slices.Max(markers)]):
			markers = append(markers, i)
		case strings.HasPrefix(line, conflictEnd):
			const message = "a merge conflict is not resolved, and both of its sides are shown; it ends on line %d"
			diagnostics.Warn(document.File.Path, markers[0]+1, "conflict", message, i+1)
			if strings.HasPrefix(lines[markers[min(1, len(markers)-1)]], conflictBase) {
				clear(lines[markers[1]:slices.Max(markers)])
			}
			for _, marker := range append(markers, i) {
				lines[marker] = ""
			}
			markers = nil
		}
	}
	resolved := *document
	resolved.Text = strings.Join(lines, "\n")
	return &resolved
}
