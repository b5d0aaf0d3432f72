package cli

import (
	"cmp"
	"fmt"
	"io"
	"strings"

	"relnotes/internal/core/diag"
	"relnotes/internal/core/schema"
	"relnotes/internal/input/charset"
	"relnotes/internal/input/since"
)

// entryReport is a new entry in the JSON of check --since. Note is null for prose.
type entryReport struct {
	Project string       `json:"project"`
	Version string       `json:"version"`
	File    string       `json:"file"`
	Line    int          `json:"line"`
	Text    string       `json:"text"`
	Note    *schema.Note `json:"note"`
}

func reportEntries(entries []since.Entry) []entryReport {
	reports := []entryReport{}
	for _, entry := range entries {
		text, at := entry.Text()
		report := entryReport{entry.Project.ID, entry.Release.Version.String(), at.File.Path, at.Line, text.Plain, nil}
		if entry.Note != nil {
			report.Note = new(schema.NoteOf(entry.Note))
		}
		reports = append(reports, report)
	}
	return reports
}

// printEntries shows each entry as a reader will see it. A sign starts each line of text, since a CI runner would take
// one that starts with "::" for a command.
func printEntries(w io.Writer, entries []since.Entry) error {
	var out strings.Builder
	for _, entry := range entries {
		text, at := entry.Text()
		place := at.File.Path
		if at.Line > 0 {
			place += fmt.Sprint(":", at.Line)
		}
		fmt.Fprintf(&out, "%s: %s\n  | %s\n  %s\n\n", place, whereIs(entry), oneLine(text.Plain), howRead(entry))
	}
	_, err := io.WriteString(w, charset.Clean(out.String()))
	return err
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

func whereIs(entry since.Entry) string {
	where := entry.Project.Name + " " + entry.Release.Version.String()
	if entry.Section.Title != "" {
		where += ", under " + oneLine(entry.Section.Title)
	}
	return where
}

// howRead says what was made of an entry, beyond its text.
func howRead(entry since.Entry) string {
	note := entry.Note
	if note == nil {
		return "prose, not a note; " + breakage(entry.Prose.ActionRequired, entry.Prose.MayBreak)
	}
	kind := "kind: " + string(note.Kind)
	if note.KindInferred {
		kind += " (inferred)"
	}
	facts := []string{kind, "refs: " + cmp.Or(strings.Join(note.Refs, ", "), "none")}
	for _, list := range []struct {
		name  string
		items []string
	}{{"authors", note.AuthorNames()}, {"groups", note.GroupSlugs()}, {"advisories", note.Advisories}} {
		if len(list.items) > 0 {
			facts = append(facts, list.name+": "+strings.Join(list.items, ", "))
		}
	}
	if note.Chore {
		facts = append(facts, "a chore")
	}
	return strings.Join(append(facts, breakage(note.ActionRequired, note.MayBreak)), "; ")
}

func breakage(actionRequired, mayBreak bool) string {
	switch {
	case actionRequired:
		return "breaking: action required"
	case mayBreak:
		return "may break (inferred)"
	}
	return "not marked as breaking"
}

// asNotices returns how each entry was read, as a finding at its line.
func asNotices(entries []since.Entry) diag.List {
	var notices diag.List
	for _, entry := range entries {
		_, at := entry.Text()
		notices.Note(at.File.Path, at.Line, "entry", "%s; %s", whereIs(entry), howRead(entry))
	}
	return notices
}
