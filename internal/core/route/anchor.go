package route

import (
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

// anchor names notes before sections, so that no heading can take a note's anchor.
func anchor(release *model.Release) {
	names := Names{DownloadsAnchor: 1, DependenciesAnchor: 1}
	for _, note := range release.Notes {
		note.Aliases = nil
		if len(note.Refs) == 0 {
			note.ID = names.Claim(textAnchor(note.Plain))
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

// textAnchor names a note that has no ref. Readers' links depend on it, so it can never change.
func textAnchor(text string) string {
	sum := sha256.Sum256([]byte(text))
	return "note-" + hex.EncodeToString(sum[:5])
}
