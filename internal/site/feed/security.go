package feed

import (
	"html"
	"slices"
	"strings"
	"time"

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
	slices.SortStableFunc(c.Items, func(a, b item) int { return p.momentOf(b).Compare(p.momentOf(a)) })
	return c
}

func (c *channel) addAdvisories(p *product) {
	repeats := map[*model.Note]int{}
	for _, cve := range analysis.CVEs(p.Project) {
		note, url := cve.Note, c.url+"#"+strings.ToLower(cve.ID)
		if len(cve.Records) > 0 {
			c.addRecords(cve, url)
			continue
		}
		if !note.Release.IsOut() {
			continue
		}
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

// addRecords adds an advisory as its OSV records tell it, on the day that the first of them was published.
func (c *channel) addRecords(cve *analysis.CVE, url string) {
	t := c.site.Labels.T
	lines := []string{cve.Summary, cve.Severity}
	if spans := cve.Spans(); len(spans) > 0 {
		lines = append(lines, t("security_affects", nil)+": "+strings.Join(spans, "; "))
	}
	lines = append(lines, t("security_source", nil)+": "+strings.Join(cve.Sources(), ", "))
	description := ""
	for _, line := range slices.DeleteFunc(lines, func(line string) bool { return line == "" }) {
		description += "<p>" + html.EscapeString(line) + "</p>"
	}
	if address := html.EscapeString(cve.URL()); address != "" {
		description += `<p><a href="` + address + `">` + address + "</a></p>"
	}
	// A record is no release, so one stands in to give the item its date.
	published := &model.Release{Date: cve.Published()}
	if published.Date == "" && cve.Note != nil && cve.Note.Release.IsOut() {
		published = cve.Note.Release
	}
	c.add(url, strings.TrimSuffix(cve.ID+": "+cve.Summary, ": "), url, published, description)
}

func (p *product) momentOf(entry item) time.Time {
	if moment, isOwn := p.moments[entry.release]; isOwn {
		return moment
	}
	return momentOf(entry.release)
}
