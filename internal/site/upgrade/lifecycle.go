package upgrade

import (
	"relnotes/internal/core/affect"
	"relnotes/internal/core/analysis"
	"relnotes/internal/core/model"
	"relnotes/internal/core/version"
)

type tablesData struct {
	HasAPIs  bool        `json:"hasAPIs"`
	HasGates bool        `json:"hasGates"`
	Events   []eventData `json:"events"` // oldest first
	// Files gives the address of each table by its name, or nothing if it has none.
	Files map[string]string `json:"files"`
	Ends  []endData         `json:"ends"`
}

type eventData struct {
	Name        string          `json:"name"`
	Kind        string          `json:"kind,omitempty"`
	Gate        bool            `json:"gate,omitempty"`
	Event       model.EventType `json:"event"`
	Version     string          `json:"version"`
	Replacement string          `json:"replacement,omitempty"`
	Default     bool            `json:"default,omitempty"`
	File        string          `json:"file"`
	Line        int             `json:"line"`
	Mentions    [][]any         `json:"mentions"`
	analysis.Moment
}

// endData says from which release on a table may be out of date.
type endData struct {
	File    string `json:"file"`
	Version string `json:"version"`
	Beyond  int    `json:"beyond"`
}

func (w *writer) putTables() string {
	tables := w.project.Lifecycle
	if len(tables.Events) == 0 {
		return ""
	}
	data := tablesData{HasAPIs: tables.HasAPIs, HasGates: tables.HasGates, Files: map[string]string{}}
	for _, event := range tables.Events {
		data.Files[event.Source.File.Name] = event.Source.File.URL
		data.Events = append(data.Events, eventData{
			Name:        event.Name,
			Kind:        event.Kind,
			Gate:        event.Gate,
			Event:       event.Type,
			Version:     event.Version.String(),
			Replacement: event.Replacement,
			Default:     event.Default,
			File:        event.Source.File.Name,
			Line:        event.Source.Line,
			Mentions:    tuples(affect.OfEvent(event)),
			Moment:      analysis.MomentOf(w.releases, event.Version),
		})
	}
	for _, event := range analysis.LastEvents(tables) {
		beyond := analysis.FirstAfterLine(w.releases, event)
		data.Ends = append(data.Ends, endData{event.Source.File.Name, event.Version.String(), beyond})
	}
	return w.put(data)
}

type earlierData struct {
	Announcements []announcementData `json:"announcements"` // newest first
	// Dues places each version for which a removal is announced.
	Dues map[string]analysis.Moment `json:"dues"`
}

type announcementData struct {
	Change   string   `json:"change"`
	Release  int      `json:"release"`
	Refs     []string `json:"refs,omitempty"`
	Text     string   `json:"text"`
	URL      string   `json:"url"`
	Mentions [][]any  `json:"mentions"`
}

func (w *writer) putEarlier() string {
	data := earlierData{Dues: map[string]analysis.Moment{}}
	for _, announcement := range analysis.Announcements(w.project.Releases, w.vocabulary, w.replacements) {
		note := announcement.Note
		if note.Release.Version.IsUnversioned() {
			continue
		}
		data.Announcements = append(data.Announcements, announcementData{
			Change:   note.Change.ID,
			Release:  w.index(note.Release),
			Refs:     note.Refs,
			Text:     note.Plain,
			URL:      note.URL,
			Mentions: tuples(announcement.Mentions),
		})
		for _, mention := range announcement.Mentions {
			_, placed := data.Dues[mention.Due]
			if placed || mention.Due == "" {
				continue
			}
			if due, ok := version.Parse(mention.Due, version.Semantic); ok {
				data.Dues[mention.Due] = analysis.MomentOf(w.releases, due)
			}
		}
	}
	if len(data.Announcements) == 0 {
		return ""
	}
	return w.put(data)
}
