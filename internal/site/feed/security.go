package feed

import (
	"slices"
	"strings"

	"relnotes/internal/core/analysis"
	"relnotes/internal/core/model"
	"relnotes/internal/core/route"
	"relnotes/internal/site/labels"
)

// maxRepeats is how many advisories of one note carry its text. Any others link to it.
const maxRepeats = 10

func (s Site) security(p *product) *channel {
	name := labels.Values{"Project": p.Name}
	title, description := s.Labels.T("feed_security", name), s.Labels.T("feed_security_description", name)
	c := s.newChannel(route.Security(p.Project), title, description)
	c.addAdvisories(p)
	for _, change := range slices.Backward(p.Changes) {
		note := change.Notes[0]
		if analysis.IsUnnamedFix(note) && note.Release.IsOut() {
			title := s.Labels.T("feed_security_fix", labels.Values{"Version": note.Release.Version.String()})
			c.add(note.URL, title, note.URL, note.Release, c.markup(p, note.HTML, note.Source))
		}
	}
	slices.SortStableFunc(c.Items, func(a, b item) int { return p.moments[b.release].Compare(p.moments[a.release]) })
	return c
}

func (c *channel) addAdvisories(p *product) {
	repeats := map[*model.Note]int{}
	for _, cve := range analysis.CVEs(p.Project) {
		note := cve.Note
		if !note.Release.IsOut() {
			continue
		}
		url := c.url + "#" + strings.ToLower(cve.ID)
		title, description := cve.ID, c.readOn(note.URL, c.site.Labels.T("feed_read_on", nil))
		repeats[note]++
		if repeats[note] <= maxRepeats {
			description = c.markup(p, note.HTML, note.Source)
			if note.Advisory != nil {
				title = note.Advisory.Title
			}
		}
		c.add(url, title, url, note.Release, description)
	}
}
