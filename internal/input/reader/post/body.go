package post

import (
	"cmp"

	"relnotes/internal/core/model"
	"relnotes/internal/core/version"
	"relnotes/internal/input/markdown"
	"relnotes/internal/input/reader/draft"
	"relnotes/internal/input/reader/heading"
)

// takeOpening returns a post's blocks without a first heading that is its title or its version, and gives
// the release what that heading says.
func takeOpening(b *draft.Builder, release *model.Release, statedVersion string) []markdown.Block {
	blocks := b.Input.Blocks
	if len(blocks) == 0 || blocks[0].Kind != markdown.Heading {
		return blocks
	}
	title := draft.Title(blocks[0])
	switch own := releaseUnder(b, blocks[0]); {
	case own != nil:
		if stated, ok := version.Parse(statedVersion, version.Semantic); ok && stated.Key() != own.Version.Key() {
			return blocks
		}
		release.Version, release.Date, release.Time, release.Yanked = own.Version, own.Date, own.Time, own.Yanked
		if release.Title != "" && own.Title != "" && own.Title != release.Title {
			return blocks
		}
		release.Title = cmp.Or(release.Title, own.Title)
	case title == release.Title, release.Title == "" && blocks[0].Level == 1:
		release.Title = title
	default:
		return blocks
	}
	release.Heading = title
	return blocks[1:]
}

// releaseUnder returns the release that a heading surely starts, or nil.
func releaseUnder(b *draft.Builder, block markdown.Block) *model.Release {
	blocks := []markdown.Block{block}
	starts := heading.Find(blocks, version.Semantic)
	if starts[0] == nil || !starts[0].Sure() {
		return nil
	}
	_, entries := starts.Cut(b, blocks)
	return entries[0].Release
}
