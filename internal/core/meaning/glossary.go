package meaning

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"relnotes/internal/core/model"
)

// MajorChanges is how changesets heads what breaks. Other authors head so what is merely notable.
const MajorChanges = "Major Changes"

// glossary is what one project's own headings and tags mean.
type glossary struct {
	own map[string]Sense
	// majorIsNotable is set when a release has a heading for what breaks beside its "Major Changes".
	majorIsNotable bool
	// headsTopics is set when the format states what its fixed headings mean, and all others are topics:
	// "Pod Security Policy" holds no security fixes.
	headsTopics bool
	// wordings holds that of each text that has been read.
	wordings sync.Map
}

var ownSenses = map[string]Sense{"breaking": {ActionRequired: true}, "chore": chore}

// ValidOwnHeading reports whether a project may say that one of its headings means this.
func ValidOwnHeading(meaning string) bool {
	_, isSense := ownSenses[meaning]
	return isSense || model.Kind(meaning).Index() >= 0
}

func newGlossary(project *model.Project, ownHeadings map[string]string) *glossary {
	g := &glossary{own: map[string]Sense{}, headsTopics: project.Style.Traits().FixedHeadings}
	g.readLegend(project.Intro)
	for title, meaning := range ownHeadings {
		sense, isSense := ownSenses[meaning]
		if !isSense {
			sense = kind(model.Kind(meaning))
		}
		g.own[glossaryKey(title)] = sense
	}
	isMajor := func(section *model.Section) bool { return section.Title == MajorChanges }
	isBreaking := func(section *model.Section) bool { return breakingPhrase.MatchString(strings.ToLower(section.Title)) }
	g.majorIsNotable = slices.ContainsFunc(project.Releases, func(release *model.Release) bool {
		return slices.ContainsFunc(release.Sections, isMajor) && slices.ContainsFunc(release.Sections, isBreaking)
	})
	return g
}

// glossaryKey is equal for "[CHANGE]", "Change:" and "🔥 change".
func glossaryKey(title string) string {
	_, words := cutEmoji(title)
	if words == "" {
		return strings.TrimSpace(title)
	}
	return strings.ToLower(strings.Trim(words, "[]*_`:： "))
}

// legendEntry is a tag in capitals with its explanation, beside it or nested under it.
var legendEntry = regexp.MustCompile(`(?m)^[-*] [\\\[*\x60]*([A-Z]{3,12})[\\\]*\x60]*(?::| -|\n\s+[-*])? (.*)`)

// readLegend learns the tags that a changelog's introduction defines as incompatible.
func (g *glossary) readLegend(intro []*model.Section) {
	for _, section := range intro {
		for _, item := range section.Items {
			text, _ := item.Text()
			for _, entry := range legendEntry.FindAllStringSubmatch(text.Markdown, -1) {
				if OfHeading(entry[2]).ActionRequired {
					g.own[glossaryKey(entry[1])] = Sense{ActionRequired: true}
				}
			}
		}
	}
}

// ownSense returns what the project says that a heading or a tag means, if it does.
func (g *glossary) ownSense(title string) (Sense, bool) {
	if len(g.own) == 0 {
		return Sense{}, false
	}
	sense, isOwn := g.own[glossaryKey(title)]
	return sense, isOwn
}

// heading returns what a heading means in this release.
func (j judge) heading(title string) Sense {
	if sense, isOwn := j.ownSense(title); isOwn {
		return sense
	}
	if title == MajorChanges {
		return Sense{ActionRequired: j.step == majorStep && !j.majorIsNotable}
	}
	sense, known := j.senses[title]
	if !known {
		sense = OfHeading(title)
		j.senses[title] = sense
	}
	return sense
}

// above returns what a chain of headings says, outermost first. The nearest kind wins.
func (j judge) above(headings []string) Sense {
	var sense Sense
	for _, title := range headings {
		nearer := j.heading(title)
		sense.Chore = sense.Chore && nearer.Kind == ""
		sense = nearer.over(sense)
	}
	return sense
}

// aboveNote is like above, but passes over the topics of a format with fixed headings.
func (j judge) aboveNote(note *model.Note) Sense {
	if j.headsTopics {
		return j.ownAbove(note.Headings)
	}
	return j.above(note.Headings)
}

// ownAbove is like above, for only the headings that the project has defined.
func (j judge) ownAbove(headings []string) Sense {
	var sense Sense
	for _, title := range headings {
		nearer, _ := j.ownSense(title)
		sense = nearer.over(sense)
	}
	return sense
}
