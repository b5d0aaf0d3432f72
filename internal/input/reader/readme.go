package reader

import (
	"regexp"

	"relnotes/internal/input/layout"
	"relnotes/internal/input/markdown"
	"relnotes/internal/input/reader/draft"
)

// headsRelease matches the text of a heading that goes on with a changelog, whatever its level.
var headsRelease = regexp.MustCompile(`(?i)\d\.\d|\d{4}-\d\d|unreleased`)

// changelogIn returns the blocks of a README that stand under a heading such as "Change log".
// Without such a heading, it is a changelog as a whole only if the user has named it.
func changelogIn(readme *draft.Input) []markdown.Block {
	var kept []markdown.Block
	level := 0 // of the changelog's heading, or 0 outside the changelog
	for _, block := range readme.Blocks {
		isHeading := block.Kind == markdown.Heading
		if isHeading && block.Level <= level && !headsRelease.MatchString(block.Text) {
			level = 0
		}
		switch {
		case level > 0:
			kept = append(kept, block)
		case isHeading && layout.ChangelogTitle.MatchString(block.Text):
			level = block.Level
		}
	}
	if len(kept) == 0 && readme.Searched == "" && !readme.AtTags {
		return readme.Blocks
	}
	return kept
}
