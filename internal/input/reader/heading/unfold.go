package heading

import (
	"regexp"
	"strings"

	"relnotes/internal/core/version"
	"relnotes/internal/input/markdown"
)

// Unfold turns the bullets of a file that has no release headings into such
// headings, where they start with a version and hold its notes.
func Unfold(blocks []markdown.Block) []markdown.Block {
	var unfolded []markdown.Block
	inLines := writesALineARelease(blocks)
	for _, block := range blocks {
		if block.Kind != markdown.Item {
			unfolded = append(unfolded, block)
			continue
		}
		heading := markdown.Block{Kind: markdown.Heading, Level: 2, Line: block.Line}
		if title, rest, nested := strings.Cut(block.Text, "\n"); nested && isSureTitle(title) {
			heading.Text = title
			unfolded = append(unfolded, heading)
			unfolded = append(unfolded, markdown.Cut(rest, block.Line+1)...)
			continue
		}
		if title, change, ok := CutChange(block.Text); ok && inLines {
			heading.Text, block.Text, block.Raw = title, change, "- "+change
			block.Children = markdown.Cut(change, block.Line)
			unfolded = append(unfolded, heading)
		}
		unfolded = append(unfolded, block)
	}
	return unfolded
}

// writesALineARelease reports whether most bullets are a release each. A few such are notes about versions.
func writesALineARelease(blocks []markdown.Block) bool {
	releases, others := 0, 0
	for _, block := range blocks {
		if block.Kind != markdown.Item {
			continue
		}
		if _, _, ok := CutChange(block.Text); ok {
			releases++
		} else {
			others++
		}
	}
	return releases > max(1, others)
}

func isSureTitle(title string) bool {
	start, ok := parseShort(title)
	return ok && start.sure
}

func parseShort(title string) (Start, bool) {
	const maxTitleBytes = 100
	if len(title) >= maxTitleBytes {
		return Start{}, false
	}
	return Parse(markdown.Plain(title), version.Semantic)
}

var titleAndChange = regexp.MustCompile(`(?s)^(.{0,60}?\d\.\d.{0,40}?)(?::[*_]*| [-–—]) +(\pL.* \pL.*)$`)

// CutChange parts a line such as "1.2.0 (2024-01-31): Fixed the pump" into a release's heading and its only change.
func CutChange(text string) (title, change string, ok bool) {
	match := titleAndChange.FindStringSubmatch(text)
	if match == nil {
		return "", "", false
	}
	title = strings.ReplaceAll(match[1], "**", "")
	start, ok := parseShort(title)
	isBare := ok && start.sure && start.announced && start.title == "" && start.version.Numbered()
	return title, match[2], isBare && !HasDate(match[2])
}
