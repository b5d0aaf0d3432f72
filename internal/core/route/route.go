// Package route decides every URL and anchor. URLs start at the site's root,
// with a slash; Root turns them into relative links.
package route

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"relnotes/internal/core/model"
	"relnotes/internal/core/version"
)

// Paged returns the URL of a page, counted from 0, of something that may be split.
func Paged(url string, page int) string {
	if page == 0 {
		return url
	}
	return url + "page-" + strconv.Itoa(page+1) + "/"
}

// Project returns a project's URL.
func Project(project *model.Project) string { return "/" + project.ID + "/" }

// Latest returns the URL that leads to a project's latest release.
func Latest(project *model.Project) string { return Project(project) + "latest/" }

// Security returns the URL of a project's CVEs.
func Security(project *model.Project) string { return Project(project) + "security/" }

// Upgrade returns the URL of a project's upgrade page.
func Upgrade(project *model.Project) string { return Project(project) + "upgrade/" }

// Timeline returns the URL of the page that traces a flag, gate or metric.
func Timeline(project *model.Project) string { return Project(project) + "timeline/" }

// GroupNoun returns what a project calls its groups, as it stands in URLs.
func GroupNoun(project *model.Project) string { return string(project.Style.Traits().Grouping) }

// Groups returns the URL of the index of a project's groups.
func Groups(project *model.Project) string { return Project(project) + GroupNoun(project) + "/" }

var versionSigns = strings.NewReplacer("+", "_", "~", "-", "/", "_")

// Segment returns a version or release line as it stands in a URL.
func Segment(version string) string { return portable(versionSigns.Replace(version)) }

// Root returns the relative path from the page at url to the site's root.
func Root(url string) string {
	depth := strings.Count(url, "/") - 1
	if depth > 0 {
		return strings.Repeat("../", depth)
	}
	return "./"
}

// Assign gives a project's releases, sections, notes and groups their URLs and anchors.
func Assign(project *model.Project) {
	segments := Names{}
	for _, release := range project.Releases {
		release.URL = Project(project) + segments.Claim(Segment(release.Version.String())) + "/"
		paginate(release)
		anchor(release)
	}
	placeGroups(project)
}

// Planned returns the URL that an unreleased version will have, or "" if none is planned or a release has that URL.
func Planned(project *model.Project, release *model.Release) string {
	if !release.Planned.Numbered() {
		return ""
	}
	url := Project(project) + Segment(release.Planned.String()) + "/"
	hasIt := func(other *model.Release) bool { return strings.EqualFold(other.URL, url) }
	if slices.ContainsFunc(project.Releases, hasIt) {
		return ""
	}
	return url
}

// Released returns the URL that a project's Unreleased section had, if it has none at present but may have had one.
// Readers' links lead there, so a page must send them on.
func Released(project *model.Project) string {
	url := Project(project) + Segment(version.Unreleased.String()) + "/"
	hasIt := func(release *model.Release) bool { return release.URL == url }
	if slices.ContainsFunc(project.Releases, hasIt) || !slices.ContainsFunc(project.Releases, hasHeading) {
		return ""
	}
	return url
}

// hasHeading reports whether a release stands under a heading of a changelog, as against commits, a list or a post.
func hasHeading(release *model.Release) bool { return release.Heading != "" && release.Post == nil }

// Section returns the URL of a section of a release. Folded blocks are on its last page.
func Section(release *model.Release, section *model.Section) string {
	page := section.Page
	if section.Folded() {
		page = release.Pages - 1
	}
	return Paged(release.URL, page) + "#" + section.ID
}

// Served returns the URL, without its leading slash, at which a file of the site is served.
func Served(file string) string {
	if path.Base(file) == "index.html" {
		return strings.TrimSuffix(file, "index.html")
	}
	return file
}
