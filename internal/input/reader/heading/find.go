package heading

import (
	"strings"

	"relnotes/internal/core/version"
	"relnotes/internal/input/markdown"
	"relnotes/internal/input/reader/draft"
)

// Starts maps the index of a block to the release that it starts.
type Starts map[int]*Start

// Find returns the release headings among blocks, at whatever levels they
// stand. A file with none may use lines of text, or dates, as its headings.
func Find(blocks []markdown.Block, scheme version.Scheme) Starts {
	starts := candidates(blocks, scheme, func(b markdown.Block) bool { return b.Kind == markdown.Heading })
	starts.dropTopics(blocks)
	if !starts.numbered() {
		for i, start := range candidates(blocks, scheme, isLine) {
			if start.sure {
				starts[i] = start
			}
		}
	}
	if !starts.numbered() {
		starts.addDated(blocks)
	}
	return starts
}

func isLine(block markdown.Block) bool {
	return block.Kind == markdown.Label || block.Kind == markdown.Paragraph && len(block.Text) < 200 && !strings.Contains(block.Text, "\n")
}

func candidates(blocks []markdown.Block, scheme version.Scheme, eligible func(markdown.Block) bool) Starts {
	starts := Starts{}
	known := map[string]bool{} // headings seen not to be versions; most repeat
	for i, block := range blocks {
		if !eligible(block) || known[block.Text] {
			continue
		}
		if start, ok := parse(draft.Title(block), scheme); ok {
			starts[i] = &start
		} else {
			known[block.Text] = true
		}
	}
	return starts
}

func (s Starts) numbered() bool {
	for _, start := range s {
		if start.version.Numbered() {
			return true
		}
	}
	return false
}

// dropTopics keeps a doubtful heading only where the file puts its releases,
// and drops the file's title.
func (s Starts) dropTopics(blocks []markdown.Block) {
	sureAt := map[int]int{}
	alike := map[string]int{}
	top := draft.LabelLevel
	for i, start := range s {
		if start.sure && start.version.Numbered() {
			sureAt[blocks[i].Level]++
		}
		alike[start.prefix]++
		top = min(top, blocks[i].Level)
	}
	current := 0 // the level of the release that we are in
	for i, block := range blocks {
		start := s[i]
		if start == nil {
			continue
		}
		keep := start.sure
		switch {
		case i == 0 && len(s) > 1 && block.Level == 1 && !start.date.found() && start.prefix != "" && sureAt[1] <= 1 && start.version.Numbered() && strings.Count(start.version.String(), ".") < 2:
			keep = false // "# Changelog 1.4"
		case !start.version.Numbered():
			keep = current == 0 || block.Level <= current
		case !keep && len(sureAt) == 0:
			keep = block.Level == top || alike[start.prefix] > 1 && (current == 0 || block.Level <= current)
		case !keep:
			ours := releaseWords.MatchString(start.prefix) && !topicWords.MatchString(start.title) || alike[start.prefix] > 1 && start.title == ""
			keep = sureAt[block.Level] > 0 && (ours || start.prefix == "" && block.Level <= current)
		}
		if keep {
			current = block.Level
		} else {
			delete(s, i)
		}
	}
}

// addDated makes releases of headings that are only a date.
func (s Starts) addDated(blocks []markdown.Block) {
	for i, block := range blocks {
		if block.Kind != markdown.Heading {
			continue
		}
		plain := draft.Title(block)
		when, rest := cutDate(plain)
		if iso, ok := when.resolve(""); ok {
			named, _ := version.Parse(iso, version.Semantic) // every ISO date is a version
			s[i] = &Start{version: named, plain: plain, title: words(rest), date: when, sure: true}
		}
	}
}

// Unfold turns the bullets of a file that has no release headings into such
// headings, where they start with a version and hold its notes.
func Unfold(blocks []markdown.Block) []markdown.Block {
	var unfolded []markdown.Block
	for _, block := range blocks {
		title, rest, nested := strings.Cut(block.Text, "\n")
		if block.Kind == markdown.Item && nested && len(title) < 100 {
			if start, ok := parse(markdown.Plain(title), version.Semantic); ok && start.sure {
				unfolded = append(unfolded, markdown.Block{Kind: markdown.Heading, Level: 2, Line: block.Line, Text: title})
				unfolded = append(unfolded, markdown.Block{Line: block.Line + 1, Text: rest}.Children()...)
				continue
			}
		}
		unfolded = append(unfolded, block)
	}
	return unfolded
}
