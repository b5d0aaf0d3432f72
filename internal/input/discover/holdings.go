package discover

import (
	"cmp"
	"context"
	"crypto/sha256"
	"slices"

	"relnotes/internal/core/parallel"
	"relnotes/internal/core/version"
	"relnotes/internal/input/layout"
	"relnotes/internal/input/source"
	"relnotes/internal/input/tagged"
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
	releases []tagged.Known
	// isGuide is set when it is read as an upgrade guide.
	isGuide bool
	// linked is the repository that its links lead into, if any.
	linked string
	// isStub is set when it says where the changelog is, and isTitled when one of its lines calls it a changelog.
	isStub, isTitled bool
	// isLog is set when its entries are commits.
	isLog bool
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
		const opening, heading = 2000, 400
		text := documents[0].Text
		c.isStub, c.isLog = isStub(text), logEntry.MatchString(text[:min(len(text), opening)])
		// Further down in a page of a manual, such a title heads the history of that page's subject.
		isReadme := layout.Readme.MatchString(documents[0].File.Name)
		c.isTitled = layout.HasChangelogTitle(text[:min(len(text), heading)]) || isReadme && layout.HasChangelogTitle(text)
	}
	for i, found := range parallel.Map(documents, s.memory.read) {
		name := absolute(documents[i].File.Path)
		switch {
		case name == c.path:
			c.add(found)
		case !found.isGuide: // A guide does not make a changelog of its folder.
			file := &candidate{path: name, home: c.home, holdings: newHoldings()}
			file.add(found)
			c.add(found)
			c.files = append(c.files, file)
		}
	}
}

func (h *holdings) add(found *reading) {
	h.content = sha256.Sum256(append(h.content[:], found.content[:]...))
	h.linked, h.isGuide = cmp.Or(h.linked, found.linked), found.isGuide
	for _, r := range found.releases {
		h.releases = append(h.releases, r.Known)
		switch {
		case r.Version.IsUnversioned():
			h.loose += r.notes
		case !r.Version.Numbered():
			h.upcoming += r.notes
		case r.items == 0:
			h.bare++
		default:
			h.versions[r.Version.Key()] = true
			h.newest = slices.MaxFunc([]version.Version{h.newest, r.Version}, version.Compare)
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
