package discover

import (
	"cmp"
	"context"
	"crypto/sha256"

	"relnotes/internal/core/model"
	"relnotes/internal/core/version"
	"relnotes/internal/input/layout"
	"relnotes/internal/input/reader"
	"relnotes/internal/input/source"
)

// holdings is what a candidate turns out to hold.
type holdings struct {
	// versions has the key of each numbered release that has something to read.
	versions map[string]bool
	newest   version.Version
	// bare counts the releases that are only listed.
	bare int
	// upcoming counts the notes under Unreleased, and loose those under no release at all.
	upcoming, loose int
	// releases has them all, whatever they hold.
	releases []*model.Release
	// isGuide is set when it is read as an upgrade guide.
	isGuide bool
	// linked is the repository that its links lead into, if any.
	linked string
	// isStub is set when it says where the changelog is, and isTitled when one of its lines calls it a changelog.
	isStub, isTitled bool
	// content is equal for two copies of one file.
	content [sha256.Size]byte
	// err says why it could not be read.
	err error
}

func newHoldings() holdings {
	return holdings{versions: map[string]bool{}, newest: version.Unversioned}
}

// read finds out what a candidate holds.
func (s *search) read(ctx context.Context, c *candidate) {
	c.holdings = newHoldings()
	documents, err := source.Load(ctx, nil, []source.Location{s.location(c)})
	if err != nil {
		c.err = err
		return
	}
	if c.unnamed && !mayBeChangelog(documents[0]) {
		return
	}
	for _, document := range documents {
		document.Tagged = s.versions
	}
	if len(documents) == 1 {
		c.isStub, c.isTitled = isStub(documents[0].Text), layout.HasChangelogTitle(documents[0].Text)
	}
	for _, document := range documents {
		c.content = sha256.Sum256(append(c.content[:], document.Text...))
	}
	// A file in which the readers find no release is a stub or some other document, which is no fault.
	parts, _, _ := reader.Read(documents, func(string) string { return "" })
	for _, part := range parts {
		c.linked, c.isGuide = cmp.Or(c.linked, part.Input.Linked), part.IsGuide
		file := &candidate{path: absolute(part.Input.File.Path), home: c.home, holdings: newHoldings()}
		for _, release := range part.Releases {
			c.add(release)
			file.add(release)
		}
		if file.path != c.path {
			file.content = sha256.Sum256([]byte(part.Input.Text))
			c.files = append(c.files, file)
		}
	}
}

func (h *holdings) add(release *model.Release) {
	h.releases = append(h.releases, release)
	items, notes := 0, 0
	for _, section := range release.Sections {
		for _, item := range section.Items {
			items++
			if item.Note != nil {
				notes++
			}
		}
	}
	switch {
	case release.Version.IsUnversioned():
		h.loose += notes
	case !release.Version.Numbered():
		h.upcoming += notes
	case items == 0:
		h.bare++
	default:
		h.versions[release.Version.Key()] = true
		if version.Compare(release.Version, h.newest) > 0 {
			h.newest = release.Version
		}
	}
}

// among counts the versions that are in a set too.
func (h *holdings) among(keys map[string]bool) int {
	count := 0
	for key := range h.versions {
		if keys[key] {
			count++
		}
	}
	return count
}
