package route

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"strconv"

	"relnotes/internal/core/model"
)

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

// anchor names notes before sections, so that no heading can take a note's anchor. Likewise a note that only cites a
// ref comes after the one that is attributed to it.
func anchor(release *model.Release) {
	names := Names{DownloadsAnchor: 1, DependenciesAnchor: 1}
	for _, cited := range []bool{false, true} {
		for _, note := range release.Notes {
			if note.RefsCited == cited {
				names.nameNote(note)
				note.URL = Paged(release.URL, note.Page) + "#" + note.ID
			}
		}
	}
	for _, note := range release.Notes {
		if slug := model.Slug(note.Heading); slug != "" {
			note.Aliases = append(note.Aliases, names.Claim(slug))
		}
	}
	for _, section := range release.Sections {
		switch section.Role {
		case model.Downloads:
			section.ID = DownloadsAnchor
		case model.Dependencies:
			section.ID = DependenciesAnchor
		default:
			slug := model.Slug(cmp.Or(section.Heading, section.Title))
			section.ID = names.Claim(cmp.Or(slug, "notes"))
		}
	}
}

// nameNote names a note after its first ref, or else after its text. Its other refs are its aliases. Each note of a
// ref so has an anchor made from it, by which a page finds them all.
func (n Names) nameNote(note *model.Note) {
	note.Aliases = nil
	if len(note.Refs) == 0 {
		note.ID = n.Claim(textAnchor(note.Plain))
		return
	}
	note.ID = n.Claim(note.Refs[0])
	for _, ref := range note.Refs[1:] {
		note.Aliases = append(note.Aliases, n.Claim(ref))
	}
}

// textAnchor names a note that has no ref. Readers' links depend on it, so it can never change.
// The browser's ui/locate.ts computes the same.
func textAnchor(text string) string {
	sum := sha256.Sum256([]byte(text))
	return "note-" + hex.EncodeToString(sum[:5])
}
