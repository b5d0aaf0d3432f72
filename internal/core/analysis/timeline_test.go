package analysis_test

import (
	"testing"

	"relnotes/internal/core/affect"
	"relnotes/internal/core/analysis"
	"relnotes/internal/core/meaning"
	"relnotes/internal/core/model"
	"relnotes/internal/core/version"
	"relnotes/internal/harness/sample"
)

func deedToNightShift(project *model.Project) meaning.Deed {
	milestones := analysis.MilestonesOf(project, affect.NewVocabulary(project))["nightshift"]
	if len(milestones) == 0 {
		return meaning.Mentioned
	}
	return milestones[0].Deed
}

func TestATimelineSaysWhatANoteDid(t *testing.T) {
	for text, want := range map[string]meaning.Deed{
		"- Add the NightShift feature gate.":                                                 meaning.Added,
		"- Cranes work when the NightShift alpha gate is on.":                                meaning.Added,
		"- The NightShift feature has moved from beta to GA.":                                meaning.Promoted,
		"- Work after dark is beta, i.e. the NightShift feature gate is enabled by default.": meaning.Promoted,
		"- Promote NightShift to beta.":                                                      meaning.Promoted,
		"- Night shifts are now generally available. The NightShift gate is deprecated.":     meaning.Promoted,
		"- Night shift graduates to GA. The NightShift gate is removed.":                     meaning.Promoted,
		"- The NightShift gate is now enabled by default.":                                   meaning.Changed,
		"- Gates that graduated to GA have been removed: NightShift, TideTable.":             meaning.Removed,
		"- The NightShift gate will be removed in 1.9.":                                      meaning.Deprecated,
		"### Deprecated\n- The NightShift gate is off, and must be turned on.":               meaning.Deprecated,
		"- Remove the DayShift gate; use NightShift instead.":                                meaning.Mentioned,
		"- A new crane is added when the NightShift gate is on.":                             meaning.Mentioned,
		"- Fix NightShift for a crane that was removed.":                                     meaning.Mentioned,
		"- Cranes work with NightShift.":                                                     meaning.Mentioned,
		"- The alpha API changed, for all who have NightShift.":                              meaning.Mentioned,
	} {
		if got := deedToNightShift(sample.FromText(t, "## 1.2.0\n"+text)); got != want {
			t.Errorf("%q is %s, want %s", text, got, want)
		}
	}
}

func TestATableOutranksANotesWording(t *testing.T) {
	project := sample.FromText(t, "## 1.2.0\n- The NightShift gate is removed.")
	for number, want := range map[string]meaning.Deed{"1.2": meaning.Promoted, "1.3": meaning.Mentioned} {
		event := &model.Event{Name: "NightShift", Gate: true, Type: model.EventStable}
		event.Version, _ = version.Parse(number, version.Semantic)
		project.Lifecycle.Events = []*model.Event{event}
		if got := deedToNightShift(project); got != want {
			t.Errorf("with a row in %s the note is %s, want %s", number, got, want)
		}
	}
}
