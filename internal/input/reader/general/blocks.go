package general

import (
	"strings"

	"relnotes/internal/input/markdown"
	"relnotes/internal/input/reader/draft"
	"relnotes/internal/input/reader/heading"
)

// block reads one block that is not a release's heading.
func (r *reader) block(block markdown.Block, hasReleases bool) {
	releaseParagraph := block.Kind == markdown.Paragraph && r.Release() != nil
	switch {
	case block.Kind == markdown.SectionEnd:
		r.Resume(block.Line)
	case block.Text == "", r.IsContents(block):
	case block.Kind == markdown.Heading, block.Kind == markdown.Label:
		r.heading(block)
		r.afterProse = block.Kind == markdown.Label
	case block.Kind == markdown.Item && !r.inPreamble(block, hasReleases) && !r.Current().Prose:
		r.bullet(block)
	case releaseParagraph && breakingParagraph.MatchString(block.Text):
		r.add(block)
	case releaseParagraph && isBareLabel(block.Text):
		block.Kind = markdown.Label
		r.heading(block)
	default:
		r.AddProse(block)
		r.afterProse = true
	}
}

func (r *reader) bullet(block markdown.Block) {
	tagged := kindTag.MatchString(block.Text)
	// Prometheus goes on from its breaking changes to tagged notes with no new heading.
	if tagged && !r.afterTag && r.Current().ActionRequired {
		r.Resume(block.Line)
	}
	r.afterTag = tagged
	label, nested := cutKindLabel(block)
	if len(nested) == 0 {
		r.add(block)
		return
	}
	r.heading(markdown.Block{Kind: markdown.Heading, Level: draft.LabelLevel + 1, Line: block.Line, Text: label})
	for _, child := range nested {
		r.add(child)
	}
	r.Resume(block.Line)
}

// cutKindLabel returns the bullets under one such as "Bugfixes", which stands in for a heading.
func cutKindLabel(item markdown.Block) (label string, nested []markdown.Block) {
	firstLine, _, hasMore := strings.Cut(item.Text, "\n")
	if !hasMore || !isKindLabel(firstLine) {
		return "", nil
	}
	label, nested = draft.Nested(item)
	if label != firstLine {
		return "", nil
	}
	return label, nested
}

// inPreamble reports whether a bullet outside any release is part of the
// file's introduction, rather than a note that lacks a version.
func (r *reader) inPreamble(bullet markdown.Block, hasReleases bool) bool {
	if r.Release() != nil || !hasReleases || namesChanges(r.Current()) {
		return false
	}
	isAboutFile := len(r.Trail) > 0 && aboutFile.MatchString(r.Trail[len(r.Trail)-1].Title)
	return r.afterProse || isAboutFile || strings.Contains(bullet.Text, "](#") || len(r.Releases) > 0
}

// namesChanges reports whether a heading says what sort of changes stand under it.
func namesChanges(meaning draft.Meaning) bool { return meaning.Kind != "" || meaning.ActionRequired }

func (r *reader) heading(block markdown.Block) {
	title := draft.Title(block)
	meaning := meaningOf(title)
	asHighAsRelease := block.Kind == markdown.Heading && r.Release() != nil && block.Level <= r.releaseLevel
	if asHighAsRelease && !namesChanges(meaning) && !meaning.Prose && !r.isPage {
		r.strayHeading(block, title)
	}
	r.Enter(block, title, meaning)
}

// strayHeading deals with a heading that stands where a release's would, and is none.
func (r *reader) strayHeading(block markdown.Block, title string) {
	switch {
	case otherReleases.MatchString(title):
		r.Start(nil)
	case heading.HasDate(title) || looksNumbered.MatchString(title):
		const message = "the heading %q stands where a release would but names no version; what is under it stays in %s"
		r.Warn(block.Line, "not-a-version", message, title, r.Release().Version)
	case block.Level < r.topLevel:
		r.Start(nil)
	}
}

// isBareLabel reports whether a paragraph is only the name of a kind, such as "Bug fixes" or "IMPROVEMENTS:".
func isBareLabel(text string) bool {
	const maxBytes, maxWords = 30, 2
	if len(text) > maxBytes || strings.ContainsAny(text, ".\n") || len(strings.Fields(text)) > maxWords {
		return false
	}
	plural := strings.HasSuffix(strings.ToLower(strings.Trim(text, "*_: ")), "s")
	return (plural || !strings.Contains(text, " ")) && namesChanges(meaningOf(text))
}
