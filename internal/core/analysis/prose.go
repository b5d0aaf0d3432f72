package analysis

import (
	"regexp"
	"strconv"
	"strings"

	"relnotes/internal/core/affect"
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

var (
	actionHeading = regexp.MustCompile(`(?i)\b(?:upgrad(?:e|ing)|migrati(?:on|ng)) (?:note|guide|step|instruction)|` +
		`^\W*(?:upgrad(?:e|ing)|migrati(?:ons?|ng))(?:\W*$| from| to)|^\W*(?:important|warning|caution)\W*$|` +
		`\b(?:before|how to) (?:you )?(?:upgrad|migrat)|\bbreaking\b|incompatib|action required|must read|` +
		`important (?:note|notice)`)
	actionOpening = regexp.MustCompile(`(?i)^\W*(?:warning|caution|important|breaking(?: changes?)?|` +
		`action required|upgrade notes?)\s*[:!]|^.{0,200}\b(?:before|when) (?:you )?upgrad(?:e|ing)\b`)
	issueHeading   = regexp.MustCompile(`(?i)\bknown (?:issue|problem|bug|limitation)`)
	removalHeading = regexp.MustCompile(`(?i)\b(?:remov(?:ed|als?)|deprecat\w+|dropp(?:ed|ing)|end of life)\b`)
	removalText    = regexp.MustCompile(`(?i)\b(?:(?:been|be|is|are|was|were) (?:now )?(?:removed|deprecated)|` +
		`(?:drop|remov)\w* support|no longer (?:be )?(?:support|serv)\w*|now requires?|breaking changes?)\b`)
	nothingToSay = regexp.MustCompile(`(?i)^\W*(?:none|n/a|nothing|(?:there (?:are|is) )?no (?:[^.]|\.\d)*)\W*$`)
	// onlyLinks matches a table of contents, and a line that only points elsewhere.
	onlyLinks = regexp.MustCompile(`^(?:[\s*-]*\[[^\]]*\]\(#[^)]*\))+\s*$`)
)

// Passages returns the prose of a release, apart from its downloads and its lists of dependencies.
func Passages(release *model.Release) []Passage {
	var passages []Passage
	var headings []*model.Section // the section and those that it stands under
	for _, section := range release.Sections {
		for len(headings) > 0 && !standsUnder(section, headings[len(headings)-1]) {
			headings = headings[:len(headings)-1]
		}
		headings = append(headings, section)
		for i, item := range section.Items {
			if item.Prose != nil && !section.Folded() && saysSomething(item.Prose) {
				passages = append(passages, newPassage(release, headings, i))
			}
		}
	}
	return passages
}

func standsUnder(section, above *model.Section) bool {
	return above.Title != "" && above.Depth < section.Depth
}

func saysSomething(prose *model.Prose) bool {
	const longestNothing = 80
	isNothing := len(prose.Plain) <= longestNothing && nothingToSay.MatchString(prose.Plain)
	return prose.Warning || !isNothing && !onlyLinks.MatchString(prose.Markdown)
}

func newPassage(release *model.Release, headings []*model.Section, index int) Passage {
	section := headings[len(headings)-1]
	prose := section.Items[index].Prose
	under := func(heading *regexp.Regexp) bool {
		for _, above := range headings {
			if heading.MatchString(above.Title) {
				return true
			}
		}
		return false
	}
	note := &model.Note{
		Text:       prose.Text,
		Kind:       model.Other,
		Section:    section.Title,
		Source:     prose.Source,
		Advisories: model.AdvisoryIDs(prose.Plain),
		Release:    release,
		ID:         section.ID,
		URL:        route.Paged(release.URL, prose.Page) + "#" + section.ID,
	}
	note.CVEs = where(note.Advisories, func(id string) bool { return strings.HasPrefix(id, "CVE-") })
	id := section.ID + "." + strconv.Itoa(index) + "@" + release.Version.String()
	note.Change = &model.Change{ID: id, Notes: []*model.Note{note}}
	switch {
	case under(issueHeading):
		note.Kind = model.KnownIssue
	case under(removalHeading), removalText.MatchString(prose.Plain):
		note.Kind = model.Removal
	}
	note.KindInferred = note.Kind != model.Other
	asksForAction := under(actionHeading) || actionOpening.MatchString(prose.Plain)
	note.ActionRequired = prose.Warning || asksForAction && note.Kind != model.KnownIssue
	// In a release that has no notes, the prose is all that tells of its changes.
	listed := TopicOf(note) != OtherChanges || len(release.Notes) == 0
	return Passage{Note: note, Prose: prose, Listed: listed}
}

// Mentions returns the names in a passage and in its heading.
func (p Passage) Mentions(vocabulary *affect.Vocabulary) []affect.Mention {
	text := model.Text{Markdown: p.Note.Section + "\n\n" + p.Note.Markdown}
	return vocabulary.Mentions([]*model.Note{{Text: text}})
}
