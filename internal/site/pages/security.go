package pages

import (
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
	Body
}

// Advisory is all that a changelog says of one vulnerability. It links to the note that says most.
type Advisory struct {
	ID   string `json:"id"`
	Name string `json:"name"`
	Link
	Severity string `json:"severity,omitempty"`
	// Announced is set when the changelog has an advisory for it, and does not only name it.
	Announced bool             `json:"advisory,omitempty"`
	Fixes     []Link           `json:"fixes"`
	Spans     []model.Affected `json:"spans"`
}

func (b *builder) securityPage() *Page {
	project := b.project
	params := &SecurityParams{
		Frame: b.frame("security"), Advisories: []Advisory{}, Example: project.Latest().Version.String(),
	}
	params.Feed = route.Security(project)[1:] + "index.xml"
	releases := map[string]*model.Release{}
	for _, release := range project.Releases {
		releases[release.Version.Key()] = release
	}
	anchors := route.Names{}
	for _, cve := range analysis.CVEs(project) {
		params.Advisories = append(params.Advisories, Advisory{
			ID: anchors.Claim(strings.ToLower(cve.ID)), Name: cve.ID, Severity: cve.Severity,
			Link:      *linkTo(strings.TrimPrefix(excerpt(cve.Note), cve.ID+": "), cve.Note.URL),
			Announced: cve.Note.Advisory != nil, Fixes: fixLinks(cve, releases),
			Spans: append([]model.Affected{}, cve.Affected...),
		})
	}
	isOther := func(note *model.Note) bool { return !analysis.IsUnnamedFix(note) }
	unnamed := oncePerChange(slices.DeleteFunc(slices.Collect(project.Notes()), isOther))
	params.Body = b.byRelease(unnamed, 3, anchors)
	return newPage(route.Security(project), "security", b.title("title_security"), params)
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
