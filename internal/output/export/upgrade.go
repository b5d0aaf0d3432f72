package export

import (
	"io"

	"relnotes/internal/core/affect"
	"relnotes/internal/core/analysis"
	"relnotes/internal/core/model"
	"relnotes/internal/core/schema"
)

type upgradeJSON struct {
	From             string              `json:"from"`
	To               string              `json:"to"`
	Releases         []string            `json:"releases"`
	Notes            []entryJSON         `json:"notes"`
	Prose            []entryJSON         `json:"prose"`
	Earlier          []entryJSON         `json:"earlier"`
	Lifecycle        []eventJSON         `json:"lifecycle"`
	LifecycleEarlier []eventJSON         `json:"lifecycle_earlier"`
	AlreadyHave      []entryJSON         `json:"already_have"`
	Lacks            []entryJSON         `json:"lacks"`
	Dependencies     []schema.Dependency `json:"dependencies"`
	Guides           []analysis.Guide    `json:"guides"`
	SilentMajors     []string            `json:"silent_majors"`
	Advisories       []advisoryJSON      `json:"advisories"`
	Hidden           *analysis.Hidden    `json:"hidden,omitempty"`
	Warnings         []string            `json:"warnings"`
	Unchecked        []string            `json:"unchecked"`
}

// entryJSON is a note in an upgrade.
type entryJSON struct {
	schema.Note
	Version   string          `json:"version,omitempty"`
	MoreTexts []string        `json:"more_texts,omitempty"`
	Replaces  []entryJSON     `json:"replaces,omitempty"`
	Have      *haveJSON       `json:"have,omitempty"`
	Arrives   string          `json:"arrives,omitempty"`
	Due       string          `json:"due,omitempty"`
	Falls     analysis.Timing `json:"falls,omitempty"`
	matchJSON
}

type matchJSON struct {
	Affects []string       `json:"affects,omitempty"`
	At      []affect.Place `json:"at,omitempty"`
}

type haveJSON struct {
	Version  string `json:"version"`
	Ref      string `json:"ref"`
	Evidence string `json:"evidence"`
}

type eventJSON struct {
	Name        string          `json:"name"`
	Kind        string          `json:"kind,omitempty"`
	Event       model.EventType `json:"event"`
	Version     string          `json:"version"`
	Replacement string          `json:"replacement"`
	Default     *bool           `json:"default,omitempty"`
	Source      schema.Source   `json:"source"`
	matchJSON
}

type advisoryJSON struct {
	ID       string          `json:"id"`
	Aliases  []string        `json:"aliases"`
	Status   analysis.Status `json:"status"`
	Summary  string          `json:"summary"`
	Severity string          `json:"severity"`
	Fix      string          `json:"fix"`
	Records  []*model.Record `json:"records"`
}

func advisoryOf(a analysis.Advisory) advisoryJSON {
	return advisoryJSON{a.ID, schema.List(a.Aliases), a.Status, a.Summary, a.Severity, a.Fix, a.Records}
}

var evidence = map[analysis.Reason]string{
	analysis.SameCommit:        "same commit, or a cherry-pick of it",
	analysis.SamePR:            "same PR",
	analysis.SameIssue:         "same issue",
	analysis.SameCVE:           "same CVE",
	analysis.SameAuthorAndText: "likely: same author and text",
	analysis.SameText:          "likely: same text",
	analysis.SimilarWording:    "likely: same author, nearby PR and similar wording",
	analysis.OtherWording:      "likely: same text as another wording of this change",
}

func matchOf(match *affect.Match) matchJSON {
	if match == nil {
		return matchJSON{}
	}
	return matchJSON{match.Names, match.At}
}

func entryOf(entry analysis.Entry) entryJSON {
	note := entryJSON{
		Note:      schema.NoteOf(entry.Note),
		Version:   entry.Note.Release.Version.String(),
		Falls:     entry.Due,
		matchJSON: matchOf(entry.Match),
	}
	if entry.Due != "" {
		note.Due = entry.Match.Due
	}
	for _, more := range entry.More {
		note.MoreTexts = append(note.MoreTexts, more.Plain)
	}
	for _, replaced := range entry.Replaced {
		note.Replaces = append(note.Replaces, entryOf(analysis.Entry{Note: replaced}))
	}
	if w := entry.Witness; w != nil {
		why := evidence[analysis.ReasonFor(entry.Note, w)]
		note.Have = &haveJSON{Version: w.Release.Version.String(), Ref: w.ID, Evidence: why}
		if len(w.Refs) > 0 {
			note.Have.Ref = w.Refs[0]
		}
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

func eventOf(event analysis.Event) eventJSON {
	row := eventJSON{
		Name:        event.Name,
		Kind:        event.Kind,
		Event:       event.Type,
		Version:     event.Version.String(),
		Replacement: event.Replacement,
		Source:      schema.SourceOf(event.Source),
		matchJSON:   matchOf(event.Match),
	}
	if event.Gate {
		row.Default = &event.Default
	}
	return row
}

// UpgradeJSON writes an upgrade as JSON.
func UpgradeJSON(w io.Writer, u *analysis.Upgrade) error {
	return Write(w, upgradeJSON{
		From:             u.From.Version.String(),
		To:               u.To.Version.String(),
		Releases:         schema.Each(u.Releases, schema.VersionOf),
		Notes:            schema.Each(u.Entries, entryOf),
		Prose:            schema.Each(u.Prose, entryOf),
		Earlier:          schema.Each(u.Earlier, entryOf),
		Lifecycle:        schema.Each(u.Events, eventOf),
		LifecycleEarlier: schema.Each(u.EarlierEvents, eventOf),
		AlreadyHave:      schema.Each(u.Had, entryOf),
		Lacks:            schema.Each(u.Lacks, lackOf),
		Dependencies:     schema.Each(u.Moves, schema.DependencyOf),
		Guides:           append([]analysis.Guide{}, u.Guides...),
		SilentMajors:     schema.List(u.SilentMajors),
		Advisories:       schema.Each(u.Advisories, advisoryOf),
		Hidden:           u.Hidden,
		Warnings:         schema.List(u.Warnings),
		Unchecked:        schema.Each(u.Unchecked, func(c analysis.Caveat) string { return sentenceOf(c, c.Names) }),
	})
}
