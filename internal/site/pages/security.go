package pages

import (
	"cmp"
	"slices"
	"strings"

	"relnotes/internal/core/analysis"
	"relnotes/internal/core/model"
	"relnotes/internal/core/route"
)

// SecurityParams is the data of security.html. Its body holds the fixes that name no advisory.
type SecurityParams struct {
	Frame
	Advisories []Advisory `json:"advisories"`
	// Example is a version to show in the empty field.
	Example string `json:"example"`
	// HasRecords is set when OSV records were read for the project.
	HasRecords bool `json:"has_records,omitempty"`
	Body
}

// Advisory is all that is known of one vulnerability. It links to the note that says most, if one names it.
type Advisory struct {
	ID   string `json:"id"`
	Name string `json:"name"`
	Link
	Severity string `json:"severity,omitempty"`
	// Announced is set when an advisory or a record gives its fixes, and notes do not only name it.
	Announced bool             `json:"advisory,omitempty"`
	Fixes     []Link           `json:"fixes"`
	Spans     []model.Affected `json:"spans"`
	// The fields below come from OSV records. Sources names their files.
	Aliases    []string `json:"aliases,omitempty"`
	References []Link   `json:"references,omitempty"`
	Sources    []string `json:"sources,omitempty"`
}

func (b *builder) securityPage() *Page {
	project := b.project
	params := &SecurityParams{
		Frame: b.frame("security"), Advisories: []Advisory{}, Example: project.Latest().Version.String(),
	}
	params.Feed, params.HasRecords = route.Security(project)[1:]+"index.xml", len(project.Records) > 0
	releases := map[string]*model.Release{}
	for _, release := range project.Releases {
		releases[release.Version.Key()] = release
	}
	anchors := route.Names{}
	for _, cve := range analysis.CVEs(project) {
		advisory := newAdvisory(cve)
		advisory.ID, advisory.Fixes = anchors.Claim(strings.ToLower(cve.ID)), fixLinks(cve, releases)
		params.Advisories = append(params.Advisories, advisory)
	}
	isOther := func(note *model.Note) bool { return !analysis.IsUnnamedFix(note) }
	unnamed := oncePerChange(slices.DeleteFunc(slices.Collect(project.Notes()), isOther))
	params.Body = b.byRelease(unnamed, 3, anchors)
	return newPage(route.Security(project), "security", b.title("title_security"), params)
}

func newAdvisory(cve *analysis.CVE) Advisory {
	advisory := Advisory{
		Name: cve.ID, Link: Link{Title: cve.Summary}, Severity: cve.Severity, Announced: cve.Ranged(),
		Spans: append([]model.Affected{}, cve.Affected...), Aliases: cve.Aliases, Sources: cve.Sources(),
	}
	if cve.Note != nil {
		advisory.Link = *linkTo(cmp.Or(cve.Summary, cve.Note.ID), cve.Note.URL)
		advisory.Announced = advisory.Announced || cve.Note.Advisory != nil
	}
	if cve.Ranged() {
		advisory.Spans = nil
	}
	for _, text := range cve.Spans() {
		advisory.Spans = append(advisory.Spans, model.Affected{Text: text})
	}
	// Records refer to dozens of mirrors and mailing lists, so each host is linked once.
	const maxReferences = 5
	for _, record := range cve.Records {
		for _, address := range record.URLs {
			_, rest, _ := strings.Cut(address, "://")
			host, _, _ := strings.Cut(rest, "/")
			isLinked := slices.ContainsFunc(advisory.References, func(link Link) bool { return link.Title == host })
			if !isLinked && len(advisory.References) < maxReferences {
				advisory.References = append(advisory.References, Link{Title: host, URL: address})
			}
		}
	}
	return advisory
}

// fixLinks links each fix to its note, or else to its release if the site has that.
func fixLinks(cve *analysis.CVE, releases map[string]*model.Release) []Link {
	links := []Link{}
	for _, fix := range cve.Fixes {
		link := Link{Title: fix.Version.String()}
		release := releases[fix.Version.Key()]
		if fix.Note != nil {
			link.URL = fix.Note.URL[1:]
		} else if release != nil {
			link.URL = release.URL[1:]
		}
		links = append(links, link)
	}
	return links
}
