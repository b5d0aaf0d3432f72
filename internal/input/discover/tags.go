package discover

import (
	"context"
	"maps"
	"path/filepath"
	"slices"

	"relnotes/internal/input/reader/draft"
	"relnotes/internal/input/source"
	"relnotes/internal/input/tagged"
	"relnotes/internal/input/tags"
)

// readTags learns the repository's tags. They only help to choose, so the stage that needs them reports a failure.
func (s *search) readTags(ctx context.Context) {
	if s.checkout != nil {
		s.tags, _ = tags.Read(ctx, s.checkout)
	}
	s.whole = s.tags.OfWhole(func(string) bool { return false }, s.manifest.Name)
	s.tagged, s.versions = keysOf(s.whole), s.tags.Versions()
}

func keysOf(series tags.Series) map[string]bool {
	keys := map[string]bool{}
	for _, tag := range series {
		keys[tag.Version.Key()] = true
	}
	return keys
}

// latest returns the keys of the last few final releases of the repository as a whole.
func (s *search) latest(count int) map[string]bool {
	finals := s.whole.Finals()
	return keysOf(finals[max(0, len(finals)-count):])
}

// lacksLatest reports whether some changelogs have none of the repository's last few releases.
func (s *search) lacksLatest(changelogs []*candidate, count int) bool {
	latest := s.latest(count)
	return len(latest) > 0 && !slices.ContainsFunc(changelogs, func(c *candidate) bool { return c.among(latest) > 0 })
}

// fellBehind reports whether the repository went on making releases after the last that its changelogs tell of,
// in the checkout or at the tags. One such release may only be waiting for its notes.
func (s *search) fellBehind(ctx context.Context, own, chosen []*candidate) bool {
	const fewest = 2
	told := map[string]bool{}
	var known []tagged.Known
	for _, c := range own {
		maps.Copy(told, c.versions)
		known = append(known, c.releases...)
	}
	if len(s.tagsAfter(told)) < fewest || !s.lacksLatest(chosen, 1) {
		return false
	}
	for _, c := range own {
		if part := s.newestAtTags(ctx, c, known); part != nil {
			for _, release := range part.Releases {
				told[release.Version.Key()] = true
			}
		}
	}
	return len(s.tagsAfter(told)) >= fewest
}

// tagsAfter returns the final releases that are higher and no older than the highest of some tagged versions.
func (s *search) tagsAfter(keys map[string]bool) tags.Series {
	for i, last := range slices.Backward(s.whole) {
		if last.In(keys) {
			return slices.DeleteFunc(s.whole[i+1:].Finals(), func(tag tags.Tag) bool { return tag.Date < last.Date })
		}
	}
	return nil
}

// isReleasedAsWhole reports whether the repository has releases that none of its packages' changelogs tells of.
func (s *search) isReleasedAsWhole(packages []*candidate) bool {
	const recent, fewest = 10, 3
	latest := s.latest(recent)
	if s.checkout == nil || s.checkout.Dir != s.root || len(latest) == 0 {
		return false
	}
	if len(packages) == 0 {
		return true
	}
	tellsOfThem := func(c *candidate) bool { return c.among(latest)*2 >= len(latest) }
	return len(latest) >= fewest && !s.tagsPackagesSince(s.whole.Finals()) && !slices.ContainsFunc(packages, tellsOfThem)
}

// tagsPackagesSince reports whether the repository has gone over to tagging each package.
func (s *search) tagsPackagesSince(whole tags.Series) bool {
	last := whole[len(whole)-1]
	since := 0
	for _, product := range s.tags.Products() {
		for _, tag := range s.tags.Named(product) {
			if tag.Date > last.Date {
				since++
			}
		}
	}
	const fewest = 10
	return since >= fewest
}

// usualNames are tried at the tags of a repository that has since deleted its changelog.
var usualNames = []string{"CHANGELOG.md", "CHANGELOG.rst", "CHANGES.md", "CHANGES.rst", "HISTORY.md", "NEWS.md"}

// onlyAtTags returns a source for the file of a home that has, at some tags, releases which the chosen ones lack.
func (s *search) onlyAtTags(ctx context.Context, home string, all, chosen []*candidate) []source.Location {
	var known []tagged.Known
	for _, c := range at(home, chosen) {
		known = append(known, c.releases...)
	}
	files := slices.DeleteFunc(at(home, all), func(c *candidate) bool {
		return !slices.Contains(chosen, c) && (c.doubtful || len(c.versions) > 0)
	})
	if len(known) == 0 {
		for _, name := range usualNames {
			files = append(files, &candidate{path: filepath.Join(home, name), home: home})
		}
	}
	for _, c := range files {
		if s.newestAtTags(ctx, c, known) != nil {
			return []source.Location{s.locationAtTags(c)}
		}
	}
	return nil
}

// newestAtTags returns the newest revision of a file that has tagged releases besides the known ones, if there is one.
func (s *search) newestAtTags(ctx context.Context, c *candidate, known []tagged.Known) *draft.Part {
	if document := s.atTags(ctx, c); document != nil {
		for part, err := range (tagged.File{Document: document}).Revisions(ctx, s.tags, known) {
			if err == nil {
				return part
			}
		}
	}
	return nil
}

func (s *search) locationAtTags(c *candidate) source.Location {
	location := s.location(c)
	location.Source = source.GitPrefix + location.Source
	return location
}

// atTags returns the document by which Git is asked for a candidate. It is nil for a folder, and outside Git.
func (s *search) atTags(ctx context.Context, c *candidate) *source.Document {
	documents, err := source.Load(ctx, nil, []source.Location{s.locationAtTags(c)})
	if err != nil || !documents[0].AtTags {
		return nil
	}
	documents[0].Checkout = s.checkout // This one has read the tags already.
	return documents[0]
}
