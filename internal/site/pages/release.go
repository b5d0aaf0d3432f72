package pages

import (
	"slices"

	"relnotes/internal/core/model"
	"relnotes/internal/core/route"
)

// maxHighlights is the most links in the box of security fixes, and in that of required actions.
const maxHighlights = 100

// Release is what is said of a release wherever it is named at length.
type Release struct {
	Version  string           `json:"version"`
	Released string           `json:"released,omitempty"`
	DateFrom model.DateSource `json:"date_from,omitempty"`
	// Codename is the words beside the version, or a post's title.
	Codename    string `json:"codename,omitempty"`
	Yanked      bool   `json:"yanked,omitempty"`
	Prerelease  bool   `json:"prerelease,omitempty"`
	Unversioned bool   `json:"unversioned,omitempty"`
	Unreleased  bool   `json:"unreleased,omitempty"`
	// Waiting is set when it is not out yet, and is shown only because that was asked for.
	Waiting bool `json:"waiting,omitempty"`
	// FromCommits is set when its notes are the subjects of commits, for want of a changelog.
	FromCommits bool  `json:"from_commits,omitempty"`
	Post        *Post `json:"post,omitempty"`
	NoteCount   int   `json:"note_count"`
}

// Post is what the front matter of a release's own file adds.
type Post struct {
	Description string   `json:"description,omitempty"`
	Tags        []string `json:"tags,omitempty"`
	Image       *Image   `json:"image,omitempty"`
	// Unnumbered is set when its date stands in for a version.
	Unnumbered bool `json:"unnumbered,omitempty"`
}

// Image is a post's picture. As in a note, its address starts with a slash if it is in the site.
type Image struct {
	URL    string `json:"url"`
	Alt    string `json:"alt"`
	Width  int    `json:"width,omitempty"`
	Height int    `json:"height,omitempty"`
}

// ReleaseParams is the data of release.html.
type ReleaseParams struct {
	Frame
	Release
	Source Link   `json:"source"`
	JSON   string `json:"json"`
	Newer  *Link  `json:"newer,omitempty"`
	Older  *Link  `json:"older,omitempty"`
	// From is the version that an upgrade to this one most likely starts at.
	From   string  `json:"from,omitempty"`
	Paging *Paging `json:"paging,omitempty"`
	Filters
	SecurityFixes   *Highlights `json:"security_fixes,omitempty"`
	RequiredActions *Highlights `json:"required_actions,omitempty"`
	Headings        []Heading   `json:"headings,omitempty"`
	Body
	Folds []Fold `json:"folds,omitempty"`
}

// Highlights links to the notes that a release opens with.
type Highlights struct {
	Count int         `json:"count"`
	Links []Highlight `json:"links"`
}

// Highlight is a link to a note.
type Highlight struct {
	Link
	Severity string `json:"severity,omitempty"`
}

// Fold is a release's dependencies or downloads.
type Fold struct {
	ID           string       `json:"id"`
	Dependencies []Dependency `json:"dependencies,omitempty"`
	Parts        []Part       `json:"parts,omitempty"`
}

// Dependency is a module that was added, removed or moved to another version.
type Dependency struct {
	Module string `json:"module"`
	From   string `json:"from"`
	To     string `json:"to"`
	URL    string `json:"url,omitempty"`
}

// Moved is an anchor, and the address that it has now.
type Moved struct {
	ID  string `json:"id"`
	URL string `json:"url"`
}

func releaseOf(release *model.Release) Release {
	v := release.Version
	return Release{
		Version: v.String(), Released: release.Date, DateFrom: release.DateFrom, Codename: release.Title,
		Yanked: release.Yanked, Prerelease: v.Prerelease(), Unversioned: v.IsUnversioned(),
		Unreleased: isUnreleased(release), Waiting: release.Waiting, FromCommits: release.FromCommits,
		Post: postOf(release.Post), NoteCount: len(release.Notes),
	}
}

func isUnreleased(release *model.Release) bool {
	return !release.Version.Numbered() && !release.Version.IsUnversioned()
}

func postOf(post *model.Post) *Post {
	if post == nil {
		return nil
	}
	data := &Post{Description: post.Description, Tags: post.Tags, Unnumbered: post.Unnumbered}
	if post.Image != nil {
		data.Image = &Image{URL: post.Image.URL, Alt: post.ImageAlt, Width: post.Image.Width, Height: post.Image.Height}
	}
	return data
}

// releasePages returns a release's page, or several if it is too large for one.
func (b *builder) releasePages(release *model.Release) []*Page {
	bodies := make([]Body, release.Pages)
	for page := range bodies {
		bodies[page] = b.body(b.sectionsOf(release, page))
	}
	shared := ReleaseParams{
		Frame: b.frame("project"), Release: releaseOf(release), JSON: release.URL[1:] + "index.json",
		Source: Link{release.Source.File.Name, release.Source.File.URL}, From: upgradeFrom(release),
		Newer: b.neighbour(release, 1), Older: b.neighbour(release, -1), Filters: filtersOf(release.Notes),
	}
	shared.Facets = facetsOf(bodies)
	pages := make([]*Page, release.Pages)
	for page := range pages {
		params := shared
		params.Body, params.Headings = bodies[page], outlineOf(release.URL, bodies, page)
		params.Paging = pagingOf(release.URL, release.Pages, page)
		if page == 0 {
			params.SecurityFixes = highlights(release.Notes, (*model.Note).IsSecurity)
			params.RequiredActions = highlights(release.Notes, requiresAction)
		}
		if page == release.Pages-1 {
			params.Folds = b.folds(&params.Body, release)
		}
		title := b.project.Name + " " + b.version(release)
		pages[page] = newPage(route.Paged(release.URL, page), "release", title, &params)
		pages[page].Date = release.Date
	}
	if planned := route.Planned(b.project, release); planned != "" {
		pages = append(pages, b.forward(planned, pages[0].Title, release.URL))
	}
	return pages
}

func requiresAction(note *model.Note) bool { return note.ActionRequired }

// neighbour links to the release that is a number of steps newer, if there is one.
func (b *builder) neighbour(release *model.Release, steps int) *Link {
	releases := b.project.Releases
	at := len(releases) - 1 - (release.Order + steps)
	if at < 0 || at >= len(releases) {
		return nil
	}
	return b.linkToRelease(releases[at])
}

// upgradeFrom passes over the pre-releases that lead to a final release.
func upgradeFrom(release *model.Release) string {
	from := release.Parent
	for from != nil && from.Version.Prerelease() && !release.Version.Prerelease() {
		from = from.Parent
	}
	if from == nil {
		return ""
	}
	return from.Version.String()
}

func highlights(notes []*model.Note, wanted func(*model.Note) bool) *Highlights {
	var found Highlights
	for _, note := range notes {
		if !wanted(note) {
			continue
		}
		found.Count++
		link := Highlight{Link: *linkTo(excerpt(note), note.URL)}
		if note.Advisory != nil {
			link.Severity = note.Advisory.Severity
		}
		if len(found.Links) < maxHighlights {
			found.Links = append(found.Links, link)
		}
	}
	if found.Count == 0 {
		return nil
	}
	return &found
}

// folds returns the dependencies and downloads of a release, as far as it has any.
func (b *builder) folds(body *Body, release *model.Release) []Fold {
	dependencies := b.fold(body, release, model.Dependencies, route.DependenciesAnchor)
	if len(release.Dependencies) > 0 {
		dependencies.ID = route.DependenciesAnchor
	}
	for _, row := range release.Dependencies {
		dependencies.Dependencies = append(dependencies.Dependencies, Dependency(row))
	}
	folds := []Fold{dependencies, b.fold(body, release, model.Downloads, route.DownloadsAnchor)}
	return slices.DeleteFunc(folds, func(fold Fold) bool { return fold.ID == "" })
}

// fold gathers the sections that have a role. It has no id if there are none.
func (b *builder) fold(body *Body, release *model.Release, role model.Role, id string) Fold {
	var fold Fold
	for _, written := range release.Sections {
		if written.Role != role {
			continue
		}
		fold.ID = id
		if len(written.Items) > 0 {
			part := Part{Title: b.words.Heading(written)}
			fold.Parts = append(fold.Parts, b.fill(body, section{part, written.Items}))
		}
	}
	return fold
}
