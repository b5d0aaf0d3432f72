package export

import (
	"maps"
	"slices"
	"strings"

	"relnotes/internal/core/analysis"
	"relnotes/internal/core/model"
)

// commits writes a release that was read from commits. Nobody gave those headings, so they go under their kinds.
func (d *document) commits(release *model.Release, level int) {
	byTopic := map[analysis.Topic][]model.Item{}
	var chores []model.Item
	for _, section := range release.Sections {
		for _, item := range section.Items {
			if item.Note == nil {
				d.add(textStaysText(item.Prose.Markdown))
				continue
			}
			note := withScopes(item.Note)
			note.MayBreak = false // A release's body is its author's word, and has no heading for our guesses.
			topic := analysis.TopicOf(note)
			if note.Chore && !note.ActionRequired && !note.IsSecurity() {
				chores = append(chores, model.Item{Note: note})
			} else {
				note.Section = topicHeadings[topic]
				byTopic[topic] = append(byTopic[topic], model.Item{Note: note})
			}
		}
	}
	var sections []*model.Section
	for _, topic := range slices.Sorted(maps.Keys(byTopic)) {
		sections = append(sections, &model.Section{Title: topicHeadings[topic], Items: byTopic[topic]})
	}
	if len(chores) > 0 {
		sections = append(sections, &model.Section{Title: "Chores", Items: chores})
	}
	d.sections(sections, level)
}

// withScopes returns a copy of a note that opens with those of its groups that its text does not name.
func withScopes(original *model.Note) *model.Note {
	note := *original
	for _, group := range slices.Backward(note.Groups) {
		if !strings.Contains(original.Plain, group.Name) {
			note.Markdown = "**" + literal(group.Name) + ":** " + note.Markdown
		}
	}
	return &note
}
