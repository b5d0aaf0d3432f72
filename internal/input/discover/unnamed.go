package discover

import (
	"context"
	"io/fs"
	"path/filepath"
	"regexp"
	"slices"

	"relnotes/internal/core/parallel"
	"relnotes/internal/input/layout"
	"relnotes/internal/input/source"
)

var (
	// prose matches the names of the files that people write for people.
	prose = regexp.MustCompile(`(?i)\.(?:md|markdown|mdx|rst|txt|adoc|asciidoc|rdoc)$|^readme$`)
	// aboutVersions matches the names of other documents that go through a project's versions.
	aboutVersions = regexp.MustCompile(
		`(?i)road-?map|todo|plan|secur|advisor|upgrad|migrat|breaking|deprecat|compat|bench|licen[cs]e|notice|` +
			`download|install|requirements|cmakelists|contribut`)
)

// unnamed returns the files that hold the changelog of the whole repository, though their names do not say so.
func (s *search) unnamed(ctx context.Context, named []*candidate) []*candidate {
	const mostFiles = 3000 // The nearest come first, and each has to be opened.
	var found []*candidate
	layout.Walk(s.root, func(dir string, entries []fs.DirEntry) {
		for _, entry := range entries {
			name := filepath.Join(dir, entry.Name())
			if entry.Type().IsRegular() && len(found) < mostFiles && s.mayBeUnnamed(name, named) {
				found = append(found, &candidate{path: name, home: s.root, doubtful: true, unnamed: true})
			}
		}
	})
	parallel.Each(found, func(c *candidate) { s.read(ctx, c) })
	return slices.DeleteFunc(found, func(c *candidate) bool { return !s.tellsOfWhole(c) })
}

func (s *search) mayBeUnnamed(name string, named []*candidate) bool {
	relative, _ := layout.Within(s.root, name)
	base := filepath.Base(name)
	switch {
	case !prose.MatchString(base), aboutVersions.MatchString(relative), pending.MatchString(base):
		return false
	case layout.Translation.MatchString(relative), layout.Doubtful(filepath.Dir(relative)):
		return false
	case layout.Readme.MatchString(base) && layout.Home(filepath.Dir(name)) != s.root:
		return false
	}
	return !isAmong(name, named)
}

// mayBeChangelog rules out nearly all of a manual's pages before they are read.
func mayBeChangelog(document *source.Document) bool {
	if layout.Readme.MatchString(document.File.Name) {
		return layout.HasChangelogTitle(document.Text) && document.HeadsVersions(1)
	}
	return document.HeadsVersions(minDoubtfulReleases)
}

// tellsOfWhole reports whether an unnamed file is the repository's changelog. One that calls itself a changelog
// need only agree with the tags, if there are any. Any other must also have most of the latest releases.
func (s *search) tellsOfWhole(c *candidate) bool {
	const recent = 10
	agrees := c.among(s.tagged)*2 >= min(len(c.versions), len(s.tagged))
	latest := s.latest(recent)
	isCurrent := len(latest) >= minDoubtfulReleases && c.among(latest)*2 > len(latest)
	inPackage := layout.Home(filepath.Dir(c.path)) != s.root
	return c.isChangelog() && agrees && (isCurrent || c.isTitled && (len(s.tagged) > 0 || !inPackage))
}
