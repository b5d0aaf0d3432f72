// Package feed writes the RSS 2.0 feeds.
package feed

import (
	"bytes"
	"cmp"
	"encoding/xml"
	"fmt"
	"net/url"
	"strings"
	"time"

	"relnotes/internal/core/analysis"
	"relnotes/internal/core/model"
	"relnotes/internal/core/parallel"
	"relnotes/internal/core/route"
	"relnotes/internal/input/markdown"
	"relnotes/internal/output/asset"
)

// A feed tells of what is new; the pages hold the rest.
const (
	mostReleases      = 50
	mostGroupReleases = 20
	mostNotes         = 25
)

type rss struct {
	XMLName     xml.Name `xml:"rss"`
	Version     string   `xml:"version,attr"`
	Title       string   `xml:"channel>title"`
	Link        string   `xml:"channel>link"`
	Description string   `xml:"channel>description"`
	Items       []item   `xml:"channel>item"`
}

type item struct {
	Title       string `xml:"title"`
	Link        string `xml:"link"`
	GUID        guid   `xml:"guid"`
	Date        string `xml:"pubDate,omitempty"`
	Description string `xml:"description"`
}

// guid is made from the URL inside the site, so that it survives a move to another host.
type guid struct {
	IsPermaLink bool   `xml:"isPermaLink,attr"`
	Value       string `xml:",chardata"`
}

type channel struct {
	rss
	url, base string
}

// newChannel falls back on relative links when the site's address is not known.
func newChannel(baseURL, url, title, description string) *channel {
	c := &channel{url: url, base: baseURL}
	if baseURL == "" {
		c.base = route.Root(url)
	}
	c.rss = rss{Version: "2.0", Title: title, Link: c.link(url), Description: description}
	return c
}

func (c *channel) link(inSite string) string {
	path, anchor, _ := strings.Cut(inSite, "#")
	return c.base + (&url.URL{Path: path, Fragment: anchor}).String()[1:]
}

func (c *channel) add(id, title, url string, release *model.Release, description string) {
	entry := item{Title: title, Link: c.link(url), GUID: guid{Value: "relnotes:" + id}, Description: description}
	if day, err := time.Parse(time.DateOnly, release.Date); err == nil {
		entry.Date = day.Format(time.RFC1123Z)
	}
	c.Items = append(c.Items, entry)
}

func describe(notes []*model.Note) string {
	parts := make([]string, 0, 3*mostNotes+3)
	parts = append(parts, "<ul>")
	for _, note := range notes[:min(len(notes), mostNotes)] {
		parts = append(parts, "<li>", markdown.Escape(note.Plain), "</li>")
	}
	if len(notes) > mostNotes {
		parts = append(parts, fmt.Sprintf("<li>and %d more</li>", len(notes)-mostNotes))
	}
	return strings.Join(append(parts, "</ul>"), "")
}

func (c *channel) write(files *asset.Ledger) (err error) {
	files.Write(c.url[1:]+"index.xml", func(out *bytes.Buffer) {
		out.WriteString(xml.Header)
		if err = xml.NewEncoder(out).Encode(c.rss); err != nil {
			err = fmt.Errorf("the feed of %s: %w", c.url, err)
		}
	})
	return err
}

// Build adds the feeds of each project: its releases, its security fixes and each group's notes.
func Build(files *asset.Ledger, projects []*model.Project, baseURL string) error {
	return parallel.Try(projects, func(project *model.Project) error {
		return cmp.Or(
			releases(project, baseURL).write(files),
			security(project, baseURL).write(files),
			parallel.Try(project.Groups, func(group *model.Group) error { return ofGroup(project, group, baseURL).write(files) }),
		)
	})
}

func releases(project *model.Project, baseURL string) *channel {
	c := newChannel(baseURL, route.Project(project), project.Name+" releases", "Release notes of "+project.Name)
	for _, release := range project.Releases {
		if release.Version.Numbered() && len(c.Items) < mostReleases {
			description := describe(release.Notes)
			if len(release.Notes) == 0 {
				description = firstProse(release)
			}
			c.add(release.URL, project.Name+" "+release.Version.String(), release.URL, release, description)
		}
	}
	return c
}

func firstProse(release *model.Release) string {
	for _, section := range release.Sections {
		if len(section.Items) > 0 && section.Role != model.Downloads {
			return markdown.Escape(section.Items[0].Prose.Plain)
		}
	}
	return "No notes."
}

func security(project *model.Project, baseURL string) *channel {
	c := newChannel(baseURL, route.Security(project), project.Name+" security fixes", "The CVEs that the changelog of "+project.Name+" names")
	for _, cve := range analysis.CVEs(project) {
		url := c.url + "#" + strings.ToLower(cve.ID)
		title := cve.ID
		if cve.Note.Advisory != nil {
			title = cve.Note.Advisory.Title
		}
		c.add(url, title, url, cve.Note.Release, markdown.Escape(cve.Note.Plain))
	}
	for _, change := range project.Changes {
		if note := change.Notes[0]; note.Kind == model.Security && len(note.CVEs) == 0 && note.Release.Version.Numbered() {
			c.add(note.URL, "Security fix in "+note.Release.Version.String(), note.URL, note.Release, markdown.Escape(note.Plain))
		}
	}
	return c
}

func ofGroup(project *model.Project, group *model.Group, baseURL string) *channel {
	c := newChannel(baseURL, group.URL, project.Name+": "+group.Name, "Release notes of "+project.Name+" for "+group.Name)
	for release, notes := range model.ByRelease(group.Notes) {
		if release.Version.Numbered() && len(c.Items) < mostGroupReleases {
			c.add(group.URL+"#"+release.Version.String(), group.Name+" in "+project.Name+" "+release.Version.String(), notes[0].URL, release, describe(notes))
		}
	}
	return c
}
