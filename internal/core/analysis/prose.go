package analysis

import (
	"regexp"
	"strconv"
	"strings"

	"relnotes/internal/core/affect"
	"relnotes/internal/core/meaning"
	"relnotes/internal/core/model"
	"relnotes/internal/core/route"
)

// Passage is a stretch of a release's prose, dressed as a note so that it can be ranked and matched like one.
type Passage struct {
	Note  *model.Note
	Prose *model.Prose
	// Listed is set when every upgrade across it shows it. Other prose shows only if it affects the reader.
	Listed bool
}

// onlyLinks matches a table of contents, and a line that only points elsewhere.
var onlyLinks = regexp.MustCompile(`^(?:[\s*-]*\[[^\]]*\]\(#[^)]*\))+\s*$`)

// Passages returns the prose of a release, apart from its downloads and its lists of dependencies.
func Passages(release *model.Release) []Passage {
	var passages []Passage
	for _, section := range release.Sections {
		for i, item := range section.Items {
			if item.Prose != nil && !section.Folded() && saysSomething(item.Prose) {
				passages = append(passages, newPassage(release, section, i))
			}
		}
	}
	return passages
}

func saysSomething(prose *model.Prose) bool {
	return prose.Warning || !meaning.SaysNothing(prose.Plain) && !onlyLinks.MatchString(prose.Markdown)
}

func newPassage(release *model.Release, section *model.Section, index int) Passage {
	prose := section.Items[index].Prose
	note := &model.Note{
		Text:           prose.Text,
		Kind:           prose.Kind,
		KindInferred:   prose.Kind != model.Other,
		ActionRequired: prose.ActionRequired,
		MayBreak:       prose.MayBreak,
		Section:        section.Title,
		Source:         prose.Source,
		Advisories:     model.AdvisoryIDs(prose.Plain),
		Release:        release,
		ID:             section.ID,
		URL:            route.Paged(release.URL, prose.Page) + "#" + section.ID,
	}
	note.CVEs = where(note.Advisories, func(id string) bool { return strings.HasPrefix(id, "CVE-") })
	id := section.ID + "." + strconv.Itoa(index) + "@" + release.Version.String()
	note.Change = &model.Change{ID: id, Notes: []*model.Note{note}}
	// In a release that has no notes, the prose is all that tells of its changes.
	listed := TopicOf(note) != OtherChanges || len(release.Notes) == 0
	return Passage{Note: note, Prose: prose, Listed: listed}
}

// Mentions returns the names in a passage and in its heading.
func (p Passage) Mentions(vocabulary *affect.Vocabulary) []affect.Mention {
	text := model.Text{Markdown: p.Note.Section + "\n\n" + p.Note.Markdown}
	note := &model.Note{Text: text, ActionRequired: p.Note.ActionRequired, MayBreak: p.Note.MayBreak}
	return vocabulary.Mentions([]*model.Note{note})
}
