package route

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"slices"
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

// NameNotes gives each note of a release its anchors, and returns all that are taken. A note that has an ID keeps it,
// and one that only cites a ref comes after the one that is attributed to it.
func NameNotes(release *model.Release) Names {
	names := Names{DownloadsAnchor: 1, DependenciesAnchor: 1}
	var attributed, citing []*model.Note
	for _, note := range release.Notes {
		switch {
		case note.ID != "":
			for _, anchor := range append([]string{note.ID}, note.Aliases...) {
				names[anchor] = 1
			}
		case note.RefsCited:
			citing = append(citing, note)
		default:
			attributed = append(attributed, note)
		}
	}
	unnamed := slices.Concat(attributed, citing)
	for _, note := range unnamed {
		names.nameNote(note)
	}
	for _, note := range unnamed {
		if slug := model.Slug(note.Heading); slug != "" {
			note.Aliases = append(note.Aliases, names.Claim(slug))
		}
	}
	return names
}

// anchor names notes before sections, so that no heading can take a note's anchor.
func anchor(release *model.Release) {
	names := NameNotes(release)
	for _, note := range release.Notes {
		note.URL = Paged(release.URL, note.Page) + "#" + note.ID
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
