package analysis

import (
	"slices"

	"relnotes/internal/core/affect"
	"relnotes/internal/core/meaning"
	"relnotes/internal/core/model"
	"relnotes/internal/core/parallel"
	"relnotes/internal/core/spelling"
)

// Milestone is a note that does more to a name than mention it.
type Milestone struct {
	Note *model.Note
	Deed meaning.Deed
}

// MilestonesOf returns those of every flag, gate, metric and key, by its flat spelling and oldest first.
func MilestonesOf(project *model.Project, vocabulary *affect.Vocabulary) map[string][]Milestone {
	notes := where(slices.Collect(project.Notes()), func(note *model.Note) bool { return note.Symbol == nil })
	slices.Reverse(notes)
	gates := map[string][]*model.Event{}
	for _, event := range project.Lifecycle.Events {
		if key := spelling.Flat(event.Name); event.Gate {
			gates[key] = append(gates[key], event)
		}
	}
	milestones, seen := map[string][]Milestone{}, map[string]bool{}
	for i, names := range parallel.Map(notes, vocabulary.Deeds) {
		for _, name := range names {
			deed := name.Deed
			// The first note that names something as an alpha or an experiment is taken to bring it in.
			if deed == meaning.Mentioned && name.IsExperiment && !seen[name.Key] && notes[i].Kind != model.Bug {
				deed = meaning.Added
			}
			seen[name.Key] = true
			if deed = withTable(deed, notes[i], gates[name.Key]); deed != meaning.Mentioned {
				milestones[name.Key] = append(milestones[name.Key], Milestone{notes[i], deed})
			}
		}
	}
	return milestones
}

// withTable lets a note tell of a milestone of a gate that a table knows only if the table has one in its line.
func withTable(deed meaning.Deed, note *model.Note, events []*model.Event) meaning.Deed {
	if len(events) == 0 || deed == meaning.Mentioned {
		return deed
	}
	for _, event := range events {
		if event.Version.Line() == note.Release.Version.Line() && DeedOf(event) != meaning.Changed {
			return DeedOf(event)
		}
	}
	return meaning.Mentioned
}

// DeedOf returns what a row of a lifecycle table does to its gate.
func DeedOf(event *model.Event) meaning.Deed {
	isStage := event.Type == model.EventAlpha || event.Type == model.EventBeta || event.Type == model.EventStable
	switch {
	case event.Type == model.EventRemoved:
		return meaning.Removed
	case event.Type == model.EventDeprecated:
		return meaning.Deprecated
	case !isStage:
		return meaning.Changed
	case event.New:
		return meaning.Added
	}
	return meaning.Promoted
}
