package export

import (
	"io"

	"relnotes/internal/core/analysis"
	"relnotes/internal/core/model"
)

// entryJSON is a note in an upgrade.
type entryJSON struct {
	Note
	Version   string    `json:"version,omitempty"`
	MoreTexts []string  `json:"more_texts,omitempty"`
	Have      *haveJSON `json:"have,omitempty"`
	Arrives   string    `json:"arrives,omitempty"`
	Affects   []string  `json:"affects,omitempty"`
}

type haveJSON struct {
	Version  string `json:"version"`
	Ref      string `json:"ref"`
	Evidence string `json:"evidence"`
}

func entryOf(entry analysis.Entry) entryJSON {
	note := entryJSON{Note: NoteOf(entry.Note), Version: entry.Note.Release.Version.String(), Affects: entry.Matches}
	for _, more := range entry.More {
		note.MoreTexts = append(note.MoreTexts, more.Plain)
	}
	if w := entry.Witness; w != nil {
		note.Have = &haveJSON{Version: w.Release.Version.String(), Ref: w.ID}
		if len(w.Refs) > 0 {
			note.Have.Ref = w.Refs[0]
		}
		note.Have.Evidence = analysis.Evidence(entry.Note, w)
	}
	return note
}

func lackOf(lack analysis.Lack) entryJSON {
	note := entryOf(analysis.Entry{Note: lack.Note})
	if lack.Arrives != nil {
		note.Arrives = lack.Arrives.Version.String()
	}
	return note
}

// UpgradeJSON writes an upgrade as JSON.
func UpgradeJSON(w io.Writer, u *analysis.Upgrade) error {
	return Write(w, struct {
		From         string           `json:"from"`
		To           string           `json:"to"`
		Releases     []string         `json:"releases"`
		Notes        []entryJSON      `json:"notes"`
		AlreadyHave  []entryJSON      `json:"already_have"`
		Lacks        []entryJSON      `json:"lacks"`
		Dependencies []dependencyJSON `json:"dependencies"`
		Warnings     []string         `json:"warnings"`
	}{
		u.From.Version.String(), u.To.Version.String(), convert(u.Releases, func(r *model.Release) string { return r.Version.String() }),
		convert(u.Entries, entryOf), convert(u.Had, entryOf), convert(u.Lacks, lackOf), convert(u.Moves, dependencyOf), list(u.Warnings),
	})
}
