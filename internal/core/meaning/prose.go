package meaning

import (
	"regexp"
	"slices"

	"relnotes/internal/core/model"
)

var (
	// warningHeading asks for action only over prose. Over a list it often means the notable changes.
	warningHeading = regexp.MustCompile(`(?i)^\W*(?:important(?: notes?| notices?)?|warning|upgrade|migrations)\W*$|` +
		`^\W*upgrade (?:from|to)|end of life`)
	warningOpening = regexp.MustCompile(`(?i)^\W*(?:warning|caution|important|upgrade notes?)\s*[:!]`)
	whenUpgrading  = regexp.MustCompile(`(?i)\b(?:before|when) (?:you )?upgrad(?:e|ing)\b`)
)

// prose judges the passages of a section, which stands under some headings, the last of which is its own.
func (j judge) prose(section *model.Section, headings []string) {
	for _, item := range section.Items {
		if item.Prose != nil && !section.Folded() {
			j.passage(item.Prose, headings)
		}
	}
}

func (j judge) passage(prose *model.Prose, headings []string) {
	above := j.above(headings)
	if above.Kind == model.KnownIssue {
		prose.Kind, prose.ActionRequired = model.KnownIssue, prose.Warning
		return
	}
	sentences := Sentences(prose.Markdown)
	prose.Kind = model.Other
	for _, kind := range slices.Backward(retirements) {
		if above.Kind == kind || tellsOf(sentences, kind) {
			prose.Kind = kind
		}
	}
	warns := prose.Warning || slices.ContainsFunc(headings, warningHeading.MatchString) ||
		warningOpening.MatchString(start(prose.Plain)) || whenUpgrading.MatchString(start(prose.Plain))
	prose.ActionRequired = warns || above.ActionRequired || saysItBreaks(prose.Markdown, sentences)
	// Prose says much in passing, so it must be surer than a note.
	prose.MayBreak = !prose.ActionRequired && riskOf(sentences) >= max(likely, j.leastRisk(model.Bug))
}

// tellsOf reports whether a clause of some sentences does a kind of thing to what users have in their hands.
func tellsOf(sentences []*Sentence, kind model.Kind) bool {
	return slices.ContainsFunc(sentences, func(s *Sentence) bool {
		return slices.ContainsFunc(s.clauses, func(c clause) bool { return c.kind == kind && c.isPublic })
	})
}
