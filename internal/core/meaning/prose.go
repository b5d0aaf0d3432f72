package meaning

import (
	"cmp"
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
	said := j.wordingOf(prose.Markdown)
	prose.Kind = cmp.Or(said.retirement, model.Other)
	if said.retirement == "" && slices.Contains(retirements, above.Kind) {
		prose.Kind = above.Kind
	}
	warns := prose.Warning || slices.ContainsFunc(headings, warningHeading.MatchString) ||
		warningOpening.MatchString(start(prose.Plain)) || whenUpgrading.MatchString(start(prose.Plain))
	prose.ActionRequired = warns || above.ActionRequired || said.admits
	// Prose says much in passing, so it must be surer than a note.
	prose.MayBreak = !prose.ActionRequired && said.risk >= max(likely, j.leastRisk(model.Bug))
}
