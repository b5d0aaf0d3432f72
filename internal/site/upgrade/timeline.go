package upgrade

import (
	"fmt"

	"relnotes/internal/core/analysis"
	"relnotes/internal/core/model"
	"relnotes/internal/core/spelling"
)

// timelineData is all that a timeline needs beside the search index. Both maps go by a name's flat spelling.
type timelineData struct {
	// Deeds gives, by a note's anchor, what it does to the name. Any other note only mentions it.
	Deeds map[string]map[string]string `json:"deeds"`
	Steps map[string][]*stepData       `json:"steps"` // oldest first
}

// stepData is all that a lifecycle table says of a gate in one version.
type stepData struct {
	Version string            `json:"version"`
	Reached int               `json:"reached"` // the first of the catalog's releases that has it
	Deed    string            `json:"deed"`
	Events  []model.EventType `json:"events"`
	Source  string            `json:"source"`
}

func (w *writer) putTimeline() string {
	data := timelineData{Deeds: map[string]map[string]string{}, Steps: map[string][]*stepData{}}
	for key, milestones := range analysis.MilestonesOf(w.project, w.vocabulary) {
		data.Deeds[key] = map[string]string{}
		for _, milestone := range milestones {
			data.Deeds[key][milestone.Note.ID] = milestone.Deed.String()
		}
	}
	for _, event := range w.project.Lifecycle.Events {
		if !event.Gate {
			continue
		}
		key := spelling.Flat(event.Name)
		steps := data.Steps[key]
		if len(steps) == 0 || steps[len(steps)-1].Version != event.Version.String() {
			steps = append(steps, &stepData{
				Version: event.Version.String(),
				Reached: analysis.MomentOf(w.releases, event.Version).Reached,
				Deed:    analysis.DeedOf(event).String(),
				Source:  fmt.Sprintf("%s:%d", event.Source.File.Name, event.Source.Line),
			})
		}
		last := steps[len(steps)-1]
		last.Events, data.Steps[key] = append(last.Events, event.Type), steps
	}
	if len(data.Deeds)+len(data.Steps) == 0 {
		return ""
	}
	return w.files.PutHashedData("timeline/"+w.project.ID, data)
}
