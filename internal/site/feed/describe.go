package feed

import (
	"html"
	"regexp"
	"slices"
	"strings"

	"relnotes/internal/core/analysis"
	"relnotes/internal/core/model"
	"relnotes/internal/input/markdown"
	"relnotes/internal/site/labels"
	"relnotes/internal/site/prose"
)

// An item stays small enough for a feed reader to fetch fifty of them.
const (
	maxNotes      = 25
	maxProseBytes = 20_000
)

// describeRelease returns a release's prose and its most pressing notes as HTML, under their own headings.
func (c *channel) describeRelease(p *product, release *model.Release) string {
	var out strings.Builder
	if release.Post != nil && release.Post.Description != "" {
		out.WriteString("<p>" + markdown.Escape(release.Post.Description) + "</p>")
	}
	shown := map[*model.Note]bool{}
	for _, note := range mostPressing(release.Notes) {
		shown[note] = true
	}
	room := maxProseBytes
	for _, section := range release.Sections {
		if section.Folded() {
			continue
		}
		body := c.describeSection(p, section, shown, &room)
		if body != "" && section.Title != "" {
			out.WriteString("<h3>" + markdown.Escape(section.Title) + "</h3>")
		}
		out.WriteString(body)
	}
	if rest := len(release.Notes) - len(shown); rest > 0 {
		out.WriteString(c.readOn(release.URL, c.site.Labels.T("feed_more", labels.Values{"Count": rest})))
	} else if room < 0 {
		out.WriteString(c.readOn(release.URL, c.site.Labels.T("feed_read_on", nil)))
	}
	if out.Len() == 0 {
		return markdown.Escape(c.site.Labels.T("feed_no_notes", nil))
	}
	return out.String()
}

// describeSection takes the size of the prose from room. A warning is shown even when there is none left.
func (c *channel) describeSection(p *product, section *model.Section, shown map[*model.Note]bool, room *int) string {
	var out strings.Builder
	var run []*model.Note
	for _, item := range section.Items {
		if item.Note != nil {
			if shown[item.Note] {
				run = append(run, item.Note)
			}
			continue
		}
		if *room > 0 || item.Prose.Warning {
			out.WriteString(c.list(p, run) + c.markup(p, item.Prose.HTML, item.Prose.Source))
			run = nil
		}
		*room -= len(item.Prose.HTML)
	}
	return out.String() + c.list(p, run)
}

func mostPressing(notes []*model.Note) []*model.Note {
	if len(notes) <= maxNotes {
		return notes
	}
	byTopic := func(a, b *model.Note) int { return int(analysis.TopicOf(a) - analysis.TopicOf(b)) }
	return slices.SortedStableFunc(slices.Values(notes), byTopic)[:maxNotes]
}

func (c *channel) list(p *product, notes []*model.Note) string {
	if len(notes) == 0 {
		return ""
	}
	var out strings.Builder
	out.WriteString("<ul>")
	for _, note := range mostPressing(notes) {
		out.WriteString("<li>" + c.markup(p, note.HTML, note.Source) + "</li>")
	}
	out.WriteString("</ul>")
	if rest := len(notes) - maxNotes; rest > 0 {
		out.WriteString(c.readOn(notes[0].URL, c.site.Labels.T("feed_more", labels.Values{"Count": rest})))
	}
	return out.String()
}

func (c *channel) readOn(url, label string) string {
	return `<p><a href="` + markdown.Escape(c.link(url)) + `">` + markdown.Escape(label) + "</a></p>"
}

// These patterns can only match tags, because the renderer has escaped every other angle bracket.
var (
	localLink  = regexp.MustCompile(regexp.QuoteMeta(markdown.LocalLink) + `([^"]*)">`)
	rootedLink = regexp.MustCompile(`(<[^<>]* (?:href|src)=")/([^/])`)
)

// markup returns a text's HTML with links and images that work outside the site.
func (c *channel) markup(p *product, text string, at model.Position) string {
	text = prose.Translate(text, c.site.Labels)
	if strings.Contains(text, markdown.LocalLink) {
		text = localLink.ReplaceAllStringFunc(text, func(tag string) string {
			address := html.UnescapeString(localLink.FindStringSubmatch(tag)[1])
			if resolved := p.sources.Resolve(at.File, address); resolved != "" {
				return `<a href="` + markdown.Escape(resolved) + `">`
			}
			return "<a>"
		})
	}
	if !strings.Contains(text, `="/`) {
		return text
	}
	base := strings.ReplaceAll(markdown.Escape(c.base), "$", "$$")
	return rootedLink.ReplaceAllString(text, "${1}"+base+"${2}")
}
