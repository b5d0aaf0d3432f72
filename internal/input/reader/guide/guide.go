// Package guide reads an upgrade guide or a file of breaking changes. It tells
// of releases that have their notes elsewhere, and becomes a section of each.
package guide

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"relnotes/internal/core/model"
	"relnotes/internal/core/version"
	"relnotes/internal/input/layout"
	"relnotes/internal/input/markdown"
	"relnotes/internal/input/reader/draft"
	"relnotes/internal/input/reader/general"
)

// Format is a file that is named as a guide, and says to which releases it leads.
// Its blocks must be those of its syntax.
var Format = draft.Format{Claims: claims, Read: draft.Separately(read)}

func claims(input *draft.Input) bool {
	return layout.GuideName.MatchString(input.File.Name) && len(chapters(input)) > 0
}

// chapter is what a guide says of one release.
type chapter struct {
	version version.Version
	line    int
	level   int // of its heading, or 0 if it is the whole file
	blocks  []markdown.Block
}

// chapters cuts a guide at the headings that name releases. A file that is named after a release is one chapter.
func chapters(input *draft.Input) []*chapter {
	names := token.FindAllString(strings.ToLower(input.Folder+" "+path.Base(input.Repository)+" "+input.Manifest.Name), -1)
	if named, ok := target(ending.ReplaceAllString(input.File.Name, ""), names); ok {
		return []*chapter{{version: named, line: 1, blocks: withoutTitle(input.Blocks)}}
	}
	var all []*chapter
	var current *chapter
	if title := titleField.FindStringSubmatch(input.FrontMatter); title != nil {
		if titled, ok := target(title[1], names); ok {
			current = &chapter{version: titled, line: 1}
			all = append(all, current)
		}
	}
	for _, block := range input.Blocks {
		if block.Kind == markdown.Heading {
			if next, ok := target(draft.Title(block), names); ok {
				current = &chapter{version: next, line: block.Line, level: block.Level}
				all = append(all, current)
				continue
			}
			if current != nil && block.Level < current.level {
				current = nil
			}
		}
		if current != nil {
			current.blocks = append(current.blocks, block)
		}
	}
	return slices.DeleteFunc(all, func(c *chapter) bool { return len(c.blocks) == 0 })
}

var (
	ending = regexp.MustCompile(`\.[A-Za-z]{2,}$`)
	// titleField matches the title in front matter, which stands for a heading above all others.
	titleField = regexp.MustCompile(`(?m)^title *[:=](.*)`)
)

func withoutTitle(blocks []markdown.Block) []markdown.Block {
	if len(blocks) > 0 && blocks[0].Kind == markdown.Heading && blocks[0].Level == 1 {
		return blocks[1:]
	}
	return blocks
}

func read(input *draft.Input) (*draft.Part, error) {
	title, label := "Upgrade guide", "section_upgrade_guide"
	if strings.Contains(strings.ToLower(input.File.Name), "breaking") {
		title, label = "Breaking changes", "section_breaking_changes"
	}
	b := draft.NewBuilder(input, model.General)
	b.IsGuide = true
	for _, c := range chapters(input) {
		b.Start(&model.Release{Version: c.version, Source: b.At(c.line)})
		general.Fill(b, c.under(title))
	}
	part := b.Finish()
	for _, release := range part.Releases {
		for _, section := range release.Sections {
			if section.Title == title {
				section.Label = label
			}
		}
	}
	return part, nil
}
