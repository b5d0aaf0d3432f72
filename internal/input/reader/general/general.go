// Package general reads any changelog that has no reader of its own. Package heading chooses its releases;
// outline.go finds the headings within each, and judge.go says which of the other blocks are notes.
package general

import (
	"slices"

	"relnotes/internal/core/model"
	"relnotes/internal/input/markdown"
	"relnotes/internal/input/reader/draft"
	"relnotes/internal/input/reader/heading"
)

// Format takes any text, so it is registered last.
var Format = draft.Format{
	Claims: func(input *draft.Input) bool { return !input.IsJSON() },
	Read:   draft.Separately(read),
}

type reader struct {
	*noter
	// releaseLevel is the heading level of the current release, and topLevel that of the highest.
	releaseLevel, topLevel int
	// isPage is set for a file about one release, and inParagraphs for one that writes its changes without bullets.
	isPage, inParagraphs bool
	// oftenCites is set for a file whose bullets often cite their PRs.
	oftenCites, afterTag bool
}

func read(input *draft.Input) (*draft.Part, error) {
	b := draft.NewBuilder(input, model.General)
	named, isNamed := input.NamedRelease()
	starts, passed := heading.Choose(input.Blocks, heading.Evidence{Tagged: input.Tagged, Named: named})
	if len(starts) == 0 && input.Incidental {
		return b.Finish(), nil // It is some other document in the folder.
	}
	before, entries := starts.Cut(b, input.Blocks)
	r := &reader{noter: newNoter(b, input.Blocks), isPage: isNamed && len(entries) == 1, topLevel: draft.LabelLevel}
	isDebian := slices.ContainsFunc(input.Blocks, func(block markdown.Block) bool {
		return block.Declared == markdown.ADebianRelease
	})
	for i, entry := range entries {
		r.topLevel = min(r.topLevel, entry.Level)
		entries[i].Blocks = r.outline(entry.Blocks, !isDebian)
	}
	r.oftenCites = r.citesOften(input.Blocks)
	r.inParagraphs = writesParagraphs(entries)
	r.body(r.outline(before, len(entries) == 0), len(entries) > 0)
	for _, entry := range entries {
		r.Start(entry.Release)
		r.releaseLevel = entry.Level
		r.body(entry.Blocks, true)
	}
	part := b.Finish()
	if !r.isPage { // The page of one release may well be an essay.
		r.warnOfFewNotes(input.Blocks)
		r.warnOfUnreadReleases(passed)
	}
	return part, nil
}

// Fill reads the blocks of one release.
func Fill(b *draft.Builder, blocks []markdown.Block) {
	r := &reader{noter: newNoter(b, blocks)}
	r.oftenCites = r.citesOften(blocks)
	r.body(r.outline(blocks, true), true)
}
