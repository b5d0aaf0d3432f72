// Package route decides every URL and anchor. URLs start at the site's root,
// with a slash; Root turns them into relative links.
package route

import (
	"crypto/sha256"
	"encoding/hex"
	"strconv"
	"strings"

	"relnotes/internal/model"
)

// A page ends at whichever of these comes first. They keep it well under
// 1 MB, and smooth to scroll on a slow phone.
const (
	pageBytes = 640_000
	pageItems = 1500
)

// Pager spreads a sequence of items over pages.
type Pager struct {
	Page         int // counted from 0
	bytes, items int
}

// Place returns the page for the next item, whose HTML has about size bytes.
func (p *Pager) Place(size int) int {
	if p.items > 0 && (p.bytes+size > pageBytes || p.items == pageItems) {
		*p = Pager{Page: p.Page + 1}
	}
	p.bytes += size
	p.items++
	return p.Page
}

// Weight estimates the bytes that a note takes on a page.
func Weight(note *model.Note) int {
	weight := 250 + len(note.HTML)*5/4 + 100*(len(note.Authors)+len(note.Groups))
	for _, link := range note.Links {
		weight += 20 + len(link.URL) + len(link.Label)
	}
	if note.Symbol != nil {
		weight += 100
	}
	return weight
}

// Paged returns the URL of a page, counted from 0, of something that may be split.
func Paged(url string, page int) string {
	if page == 0 {
		return url
	}
	return url + "page-" + strconv.Itoa(page+1) + "/"
}

// Project returns a project's URL.
func Project(project *model.Project) string { return "/" + project.ID + "/" }

// Security returns the URL of a project's CVEs.
func Security(project *model.Project) string { return Project(project) + "security/" }

// Upgrade returns the URL of a project's upgrade page.
func Upgrade(project *model.Project) string { return Project(project) + "upgrade/" }

// Timeline returns the URL of the page that traces a flag, gate or metric.
func Timeline(project *model.Project) string { return Project(project) + "timeline/" }

// GroupNoun returns what a project calls its groups, as it stands in URLs.
func GroupNoun(project *model.Project) string {
	switch project.Style {
	case model.Kubernetes:
		return "sig"
	case model.Go:
		return "package"
	}
	return "component"
}

// Groups returns the URL of the index of a project's groups.
func Groups(project *model.Project) string { return Project(project) + GroupNoun(project) + "/" }

// Segment returns a version or release line as it stands in a URL. Versions
// hold only letters, digits and a few signs, so none can leave its folder.
func Segment(version string) string {
	return strings.ReplaceAll(strings.ReplaceAll(strings.ToLower(version), "+", "_"), "~", "-")
}

// Root returns the relative path from the page at url to the site's root.
func Root(url string) string {
	if depth := strings.Count(url, "/") - 1; depth > 0 {
		return strings.Repeat("../", depth)
	}
	return "./"
}

// Hash returns a short digest, for names that change when content does.
func Hash(content []byte) string {
	sum := sha256.Sum256(content)
	return hex.EncodeToString(sum[:5])
}

// Names hands out names, adding -2, -3 and so on to those that are taken.
type Names map[string]int

// Claim returns name, or the next free name made from it.
func (n Names) Claim(name string) string {
	claimed := name
	for n[claimed] > 0 {
		n[name]++
		claimed = name + "-" + strconv.Itoa(n[name])
	}
	n[claimed] = 1
	return claimed
}

// The anchors of a release's folded blocks.
const (
	DownloadsAnchor    = "downloads"
	DependenciesAnchor = "dependencies"
)

// Assign gives a project's releases, sections, notes and groups their URLs and anchors.
func Assign(project *model.Project) {
	segments := Names{}
	for _, release := range project.Releases {
		release.URL = Project(project) + segments.Claim(Segment(release.Version.String())) + "/"
		paginate(release)
		anchor(release)
	}
	for _, group := range project.Groups {
		group.URL = Groups(project) + strings.ToLower(group.Slug) + "/"
	}
}

func paginate(release *model.Release) {
	var pager Pager
	for _, section := range release.Sections {
		section.Page = pager.Page
		if section.Folded() {
			continue
		}
		for i, item := range section.Items {
			if item.Note != nil {
				item.Note.Page = pager.Place(Weight(item.Note))
			} else {
				item.Prose.Page = pager.Place(len(item.Prose.HTML))
			}
			if i == 0 {
				section.Page = pager.Page
			}
		}
	}
	release.Pages = pager.Page + 1
}

// anchor names notes before sections, so that no heading can take a note's anchor.
func anchor(release *model.Release) {
	names := Names{DownloadsAnchor: 1, DependenciesAnchor: 1}
	for _, note := range release.Notes {
		note.Aliases = nil
		if len(note.Refs) == 0 {
			note.ID = names.Claim("note-" + Hash([]byte(note.Plain)))
		}
		for i, ref := range note.Refs {
			if claimed := names.Claim(ref); i == 0 {
				note.ID = claimed
			} else if claimed == ref {
				note.Aliases = append(note.Aliases, ref)
			}
		}
		note.URL = Paged(release.URL, note.Page) + "#" + note.ID
	}
	for _, section := range release.Sections {
		switch slug := model.Slug(section.Title); {
		case section.Role == model.Downloads:
			section.ID = DownloadsAnchor
		case section.Role == model.Dependencies:
			section.ID = DependenciesAnchor
		case slug == "":
			section.ID = names.Claim("notes")
		default:
			section.ID = names.Claim(slug)
		}
	}
}

// Section returns the URL of a section of a release. Folded blocks are on its last page.
func Section(release *model.Release, section *model.Section) string {
	page := section.Page
	if section.Folded() {
		page = release.Pages - 1
	}
	return Paged(release.URL, page) + "#" + section.ID
}
