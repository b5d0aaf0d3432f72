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

// anchor hands out the anchors that readers may have linked to first, so that
// no note loses one to another that is now read better. It names notes before
// sections, so that no heading can take a note's anchor.
func anchor(release *model.Release) {
	names := Names{DownloadsAnchor: 1, DependenciesAnchor: 1}
	for _, section := range release.Sections {
		for _, item := range section.Items {
			if item.Note != nil {
				item.Note.Aliases = names.claimFormer(item.Note.Former)
			}
		}
		section.Aliases = names.claimFormer(section.Former)
	}
	for _, note := range release.Notes {
		names.nameNote(note)
		note.URL = Paged(release.URL, note.Page) + "#" + note.ID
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

// claimFormer returns the anchors that notes had. A ref that an earlier note
// had too gave pr-N-2 if it was the note's first, and otherwise no anchor.
func (n Names) claimFormer(formers []model.Former) []string {
	var anchors []string
	for _, former := range formers {
		if len(former.Refs) == 0 {
			anchors = append(anchors, n.Claim(textAnchor(former.Text)))
		}
		for i, ref := range former.Refs {
			claimed := n.Claim(ref)
			if i == 0 || claimed == ref {
				anchors = append(anchors, claimed)
			}
		}
	}
	return anchors
}

// nameNote gives a note its ID, and adds its other refs to the aliases that it has from claimFormer.
func (n Names) nameNote(note *model.Note) {
	switch {
	case keepsID(note):
		note.ID = note.Aliases[0]
	case len(note.Refs) == 0:
		note.ID = n.Claim(textAnchor(note.Plain))
	case slices.Contains(note.Aliases, note.Refs[0]):
		note.ID = note.Refs[0]
	default:
		note.ID = n.Claim(note.Refs[0])
	}
	for _, ref := range note.Refs {
		if n[ref] == 0 {
			note.Aliases = append(note.Aliases, n.Claim(ref))
		}
	}
	note.Aliases = slices.DeleteFunc(note.Aliases, func(alias string) bool { return alias == note.ID })
}

// keepsID reports whether the ID that a note had still fits it: it has that ref, or it still has none.
func keepsID(note *model.Note) bool {
	if len(note.Former) == 0 {
		return false
	}
	refs := note.Former[0].Refs
	if len(refs) == 0 {
		return len(note.Refs) == 0
	}
	return slices.Contains(note.Refs, refs[0])
}

// textAnchor names a note that has no ref. Readers' links depend on it, so it can never change.
func textAnchor(text string) string {
	sum := sha256.Sum256([]byte(text))
	return "note-" + hex.EncodeToString(sum[:5])
}
