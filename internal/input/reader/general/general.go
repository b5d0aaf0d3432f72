// Package general reads any Markdown changelog that has no reader of its own.
// What the many tools write differently is in the tables of vocabulary.go.
package general

import (
	"strings"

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
	blocks := input.Blocks
	starts := heading.Find(blocks, version.Semantic)
	if len(starts) == 0 {
		blocks = heading.Unfold(blocks)
		starts = heading.Find(blocks, version.Semantic)
	}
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
		blocks = input.Markdown
	}
	former.Keep(b, blocks, input.Linked)
	return b.Finish(), nil
}

// Fill reads the blocks of one release.
func Fill(b *draft.Builder, blocks []markdown.Block) {
	r := newReader(b, blocks)
	for _, block := range blocks {
		r.block(block, true)
	}
	former.Keep(b, blocks, b.Repository)
}

func (r *reader) block(block markdown.Block, hasReleases bool) {
	switch {
	case block.Text == "", r.IsContents(block):
	case block.Kind == markdown.Heading, block.Kind == markdown.Label:
		r.heading(block)
		r.afterProse = block.Kind == markdown.Label
	case block.Kind == markdown.Item && !r.inPreamble(hasReleases) && !r.Current().Prose:
		tagged := kindTag.MatchString(block.Text)
		if tagged && !r.afterTag && r.Current().ActionRequired { // Prometheus goes on from its breaking changes with no new heading
			r.Resume(block.Line)
		}
		r.afterTag = tagged
		r.add(block)
	case block.Kind == markdown.Paragraph && r.Release() != nil && breakingParagraph.MatchString(block.Text):
		r.add(block)
	case block.Kind == markdown.Paragraph && r.Release() != nil && isBareLabel(block.Text):
		block.Kind = markdown.Label
		r.heading(block)
	default:
		r.AddProse(block)
		r.afterProse = true
	}
}

// inPreamble reports whether a bullet outside any release is part of the
// file's introduction, rather than a note that lacks a version.
func (r *reader) inPreamble(hasReleases bool) bool {
	meaning := r.Current()
	return r.Release() == nil && hasReleases && (r.afterProse || len(r.Releases) > 0) && meaning.Kind == "" && !meaning.ActionRequired
}

func (r *reader) heading(block markdown.Block) {
	title := draft.Title(block)
	meaning := meaningOf(title)
	if block.Kind == markdown.Heading && r.Release() != nil && block.Level <= r.releaseLevel && meaning.Kind == "" && !meaning.ActionRequired {
		switch {
		case heading.HasDate(title) || looksNumbered.MatchString(title):
			r.Warn(block.Line, "not-a-version", "the heading %q stands where a release would but names no version; what is under it stays in %s", title, r.Release().Version)
		case block.Level < r.topLevel || otherReleases.MatchString(title):
			r.Start(nil)
		}
	}
	if block.Kind == markdown.Label && len(r.Trail) > 0 && r.Trail[len(r.Trail)-1].ActionRequired && meaning.Kind == "" {
		meaning.ActionRequired = meaning.ActionRequired || r.Trail[len(r.Trail)-1].Level < draft.LabelLevel
	}
	r.Enter(block, title, meaning)
}

// isBareLabel reports whether a paragraph is only the name of a kind, such as "Bug fixes" or "IMPROVEMENTS:".
func isBareLabel(text string) bool {
	if len(text) > 30 || strings.ContainsAny(text, ".\n") || len(strings.Fields(text)) > 2 {
		return false
	}
	meaning := meaningOf(text)
	plural := strings.HasSuffix(strings.ToLower(strings.Trim(text, "*_: ")), "s") || !strings.Contains(text, " ")
	return plural && (meaning.Kind != "" || meaning.ActionRequired)
}
