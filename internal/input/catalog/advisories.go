package catalog

import (
	"slices"
	"strings"

	"relnotes/internal/core/model"
)

// findAdvisories gives a note the CVE and GHSA ids that it names. For a
// security announcement they are those in its title alone, which are its refs.
func findAdvisories(note *model.Note) {
	if note.Commit != nil && note.Commit.Undone {
		return // a fix that was reverted fixes nothing
	}
	text := strings.Join(note.Refs, " ")
	if note.Advisory == nil {
		text += " " + note.Plain + " " + linkedAdvisories(note)
	}
	note.Advisories = model.AdvisoryIDs(text)
	note.CVEs = slices.DeleteFunc(slices.Clone(note.Advisories), func(id string) bool {
		return !strings.HasPrefix(id, "CVE-")
	})
}

// linkedAdvisories returns the GHSA ids in a note's Markdown, as one is often only in a link's address.
func linkedAdvisories(note *model.Note) string {
	if !strings.Contains(note.Markdown, "/GHSA-") {
		return ""
	}
	ids := slices.DeleteFunc(model.AdvisoryIDs(note.Markdown), func(id string) bool {
		return strings.HasPrefix(id, "CVE-")
	})
	return strings.Join(ids, " ")
}
