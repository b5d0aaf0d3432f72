// Package general reads any changelog that has no reader of its own.
// What the many tools write differently is in the tables of vocabulary.go.
package general

import (
	"maps"
	"slices"

	"relnotes/internal/core/model"
	"relnotes/internal/core/version"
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
	afterProse, afterTag   bool
	// isPage is set for a file about one release, and inParagraphs for one that writes its changes without bullets.
	isPage, inParagraphs bool
}

func newReader(b *draft.Builder, blocks []markdown.Block) *reader {
	return &reader{noter: newNoter(b, blocks)}
}

func read(input *draft.Input) (*draft.Part, error) {
	b := draft.NewBuilder(input, model.General)
	blocks, starts := findStarts(input.Blocks)
	named, isNamed := input.NamedRelease()
	if isNamed {
		starts = starts.Within(named, blocks)
	}
	releases := starts.Releases(b, blocks)
	if len(releases) == 0 && input.Incidental {
		return b.Finish(), nil // It is some other document in the folder.
	}
	r := newReader(b, blocks)
	r.isPage = isNamed && len(releases) == 1
	r.read(blocks, releases)
	part := b.Finish()
	if !r.isPage { // The page of one release may well be an essay.
		r.warnOfFewNotes(blocks)
		r.warnOfUnreadReleases(blocks)
	}
	return part, nil
}

// read walks through a file. releases has those that start at the indexes of blocks, or before them all.
func (r *reader) read(blocks []markdown.Block, releases map[int]*model.Release) {
	indexes := slices.Sorted(maps.Keys(releases))
	ends := append(slices.Clone(indexes), len(blocks))
	for _, block := range blocks[:max(ends[0], 0)] {
		r.block(block, len(releases) > 0)
	}
	r.topLevel = draft.LabelLevel
	levels := make([]int, len(indexes))
	bodies := make([][]markdown.Block, len(indexes))
	for i, index := range indexes {
		if index != heading.BeforeAll {
			levels[i] = blocks[index].Level
		}
		bodies[i] = blocks[index+1 : ends[i+1]]
		r.topLevel = min(r.topLevel, levels[i])
	}
	r.inParagraphs = writesParagraphs(bodies)
	for i, body := range bodies {
		r.Start(releases[indexes[i]])
		r.releaseLevel = levels[i]
		if r.inParagraphs || r.isPage {
			r.paragraphs(body)
			continue
		}
		for _, block := range body {
			r.block(block, true)
		}
	}
}

// findStarts returns the headings that start releases, and the blocks in which it found them.
func findStarts(blocks []markdown.Block) ([]markdown.Block, heading.Starts) {
	if starts := heading.Find(blocks, version.Semantic); len(starts) > 0 {
		return blocks, starts
	}
	unfolded := heading.Unfold(blocks)
	return unfolded, heading.Find(unfolded, version.Semantic)
}

// Fill reads the blocks of one release.
func Fill(b *draft.Builder, blocks []markdown.Block) {
	r := newReader(b, blocks)
	for _, block := range blocks {
		r.block(block, true)
	}
}
