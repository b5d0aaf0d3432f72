package route

import (
	"net/url"
	"path"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"relnotes/internal/core/model"
)

// Sources knows where in the site the headings of a project's source files went.
type Sources struct {
	inFile    map[[2]string]string // file name and anchor
	ofRelease map[string]string    // for links that name a file that has since been split
}

type sourceHeading struct {
	line       int
	title, url string
}

// NewSources indexes a project whose URLs have been assigned.
func NewSources(project *model.Project) Sources {
	s := Sources{map[[2]string]string{}, map[string]string{}}
	files := map[string][]sourceHeading{}
	add := func(at model.Position, title, url string) {
		if title != "" {
			files[at.File.Name] = append(files[at.File.Name], sourceHeading{at.Line, title, url})
		}
	}
	for _, release := range project.Releases {
		add(release.Source, release.Heading, release.URL)
		for _, title := range []string{release.Heading, release.Version.String(), "v" + release.Version.String()} {
			s.ofRelease[githubAnchor(title)] = release.URL
		}
		for _, section := range release.Sections {
			add(section.Source, section.Title, Section(release, section))
		}
		for _, note := range release.Notes {
			if note.Advisory != nil {
				add(note.Source, note.Advisory.Title, note.URL)
			}
		}
	}
	for name, headings := range files {
		slices.SortStableFunc(headings, func(a, b sourceHeading) int { return a.line - b.line })
		seen := map[string]int{}
		for _, heading := range headings {
			anchor := githubAnchor(heading.title)
			seen[anchor]++
			if seen[anchor] > 1 {
				anchor += "-" + strconv.Itoa(seen[anchor]-1)
			}
			s.inFile[[2]string{name, anchor}] = heading.url
		}
		s.inFile[[2]string{name, ""}] = Project(project)
	}
	delete(s.ofRelease, "")
	return s
}

// githubAnchor returns the anchor that GitHub gives a heading.
func githubAnchor(title string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == ' ':
			return '-'
		case unicode.IsLetter(r), unicode.IsDigit(r), r == '-', r == '_':
			return unicode.ToLower(r)
		}
		return -1
	}, title)
}

// sphinxAnchor returns the anchor that Sphinx gives a heading. One with no letter it only numbers, anew in each build.
func sphinxAnchor(title string) string {
	words := strings.FieldsFunc(model.Slug(title), func(r rune) bool { return r == '-' || r > unicode.MaxASCII })
	return strings.TrimLeft(strings.Join(words, "-"), "-0123456789")
}

// Moved is an anchor of a changelog's own page, and the URL that it leads to in the site.
type Moved struct{ Anchor, URL string }

// OldAnchors returns the anchors that GitHub and Sphinx give the headings of a project's releases.
func OldAnchors(project *model.Project) []Moved {
	var moved []Moved
	seen := map[string]bool{"": true}
	for _, release := range project.Releases {
		for _, anchor := range []string{githubAnchor(release.Heading), sphinxAnchor(release.Heading)} {
			if hasHeading(release) && !seen[anchor] {
				seen[anchor] = true
				moved = append(moved, Moved{anchor, release.URL})
			}
		}
	}
	return moved
}

// Resolve returns where a link in a source file leads: into the site if it
// points at a changelog that the site shows, else to the web if the file's own
// address is known, else nowhere.
func (s Sources) Resolve(from *model.File, address string) string {
	target, err := url.Parse(address)
	if err != nil {
		return ""
	}
	name := from.Name
	if target.Path != "" {
		name = path.Base(target.Path)
	}
	anchor := strings.ToLower(target.Fragment)
	inSite, isHeading := s.inFile[[2]string{name, anchor}]
	if isHeading && (anchor != "" || target.Host == "") {
		return inSite
	}
	inSite, isRelease := s.ofRelease[anchor]
	if isRelease && (name == from.Name || strings.HasPrefix(strings.ToLower(name), "change")) {
		return inSite
	}
	base, err := url.Parse(from.URL)
	if err != nil {
		return ""
	}
	repository, _, inRepository := strings.Cut(base.Path, "/blob/")
	if inRepository && target.Host == "" && strings.HasPrefix(target.Path, "/") {
		target.Path = repository + "/blob/HEAD" + target.Path
	}
	resolved := base.ResolveReference(target)
	if resolved.Host == "" || resolved.Scheme != "http" && resolved.Scheme != "https" {
		return ""
	}
	return resolved.String()
}
