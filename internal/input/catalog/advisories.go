package catalog

import (
	"regexp"
	"slices"
	"strings"

	"relnotes/internal/core/model"
)

var cveID = regexp.MustCompile(`(?i)\bCVE-\d{4}-\d{4,}`)

// findAdvisories gives a note whose plain text is known the advisories that it names.
func findAdvisories(note *model.Note) {
	note.CVEs = cvesOf(note)
	note.Advisories = note.CVEs
}

// cvesOf returns the CVEs that a note names. For an advisory they are those in its title alone.
func cvesOf(note *model.Note) []string {
	namesOne := func(text string) bool { return strings.Contains(text, "CVE-") || strings.Contains(text, "cve-") }
	if !namesOne(note.Plain) && !slices.ContainsFunc(note.Refs, namesOne) {
		return nil
	}
	text := strings.Join(note.Refs, " ")
	if note.Advisory == nil {
		text += " " + note.Plain
	}
	var ids []string
	for _, id := range cveID.FindAllString(text, -1) {
		if id = strings.ToUpper(id); !slices.Contains(ids, id) {
			ids = append(ids, id)
		}
	}
	return ids
}
