// Package general reads any Markdown changelog that has no reader of its own.
// What the many tools write differently is in the tables of vocabulary.go.
package general

import (
	"relnotes/internal/core/model"
	"relnotes/internal/core/version"
	"relnotes/internal/input/markdown"
	"relnotes/internal/input/reader/draft"
	"relnotes/internal/input/reader/former"
	"relnotes/internal/input/reader/heading"
)

// Format takes any text, so it is registered last.
var Format = draft.Format{Claims: func(input *draft.Input) bool { return !input.IsJSON() }, Read: draft.Separately(read)}

type reader struct {
	*noter
	// releaseLevel is the heading level of the current release, and topLevel that of the highest.
	releaseLevel, topLevel int
	afterProse, afterTag   bool
}

func newReader(b *draft.Builder, blocks []markdown.Block) *reader {
	return &reader{noter: newNoter(b, blocks)}
}

func read(input *draft.Input) (*draft.Part, error) {
	b := draft.NewBuilder(input, model.General)
	blocks, starts := findStarts(input.Blocks)
	releases := starts.Releases(b, blocks)
	r := newReader(b, blocks)
	if len(releases) == 0 && !b.StartNamed() && input.Incidental {
		return b.Finish(), nil // some other document in the folder
	}
	r.topLevel = draft.LabelLevel
	for i := range releases {
		r.topLevel = min(r.topLevel, blocks[i].Level)
	}
	for i, block := range blocks {
		if release := releases[i]; release != nil {
			b.Start(release)
			r.releaseLevel = block.Level
			continue
		}
		r.block(block, len(releases) > 0)
	}
	if input.Markdown != nil {
		blocks, _ = findStarts(input.Markdown)
	}
	former.Keep(b, blocks, input.Linked)
	return b.Finish(), nil
}

// findStarts returns the headings that start releases, and the blocks in which it found them.
func findStarts(blocks []markdown.Block) ([]markdown.Block, heading.Starts) {
	if starts := heading.Find(blocks, version.Semantic); len(starts) > 0 {
		return blocks, starts
	}
	blocks = heading.Unfold(blocks)
	return blocks, heading.Find(blocks, version.Semantic)
}

// Fill reads the blocks of one release.
func Fill(b *draft.Builder, blocks []markdown.Block) {
	r := newReader(b, blocks)
	for _, block := range blocks {
		r.block(block, true)
	}
	former.Keep(b, blocks, b.Repository)
}
