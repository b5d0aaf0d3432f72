package heading

import (
	"regexp"
	"slices"
	"strings"

	"relnotes/internal/core/version"
	"relnotes/internal/input/markdown"
	"relnotes/internal/input/reader/draft"
)

// maxLineBytes is the length up to which a line that is no heading may start a release.
const maxLineBytes = 200

// candidates returns the blocks whose first line can be read as the start of a release, with their surroundings.
func candidates(blocks []markdown.Block, evidence Evidence) []*Start {
	tagged := map[string]bool{}
	for _, v := range evidence.Tagged {
		tagged[v.Key()] = true
	}
	var starts []*Start
	latest := map[layout]*Start{}
	topics := map[string]bool{} // Most headings repeat, and need to be read only once.
	for i, block := range blocks {
		if block.Kind == markdown.Code || evidence.OnlyHeadings && block.Kind != markdown.Heading || topics[block.Text] {
			continue
		}
		start := readBlock(block, blockAt(blocks, i+1), evidence.Scheme)
		if start == nil {
			if block.Kind == markdown.Heading {
				topics[block.Text] = true
			}
			continue
		}
		start.index, start.block, start.next = i, block, blockAt(blocks, i+1)
		start.tagged = tagged[start.version.Key()]
		start.offLine = evidence.Named.Valid() && start.isNumbered() && start.version.Line() != evidence.Named.Line()
		if last := len(starts) - 1; last >= 0 && starts[last].index == i-1 {
			starts[last].over = start
		}
		start.takeDateAbove(blockAt(blocks, i-1), latest[start.layout()])
		if start.isNumbered() && !start.byDate && !start.pending {
			latest[start.layout()] = start
		}
		starts = append(starts, start)
	}
	return starts
}

// blockAt returns a block, or an end of a section past either end.
func blockAt(blocks []markdown.Block, index int) markdown.Block {
	if index < 0 || index >= len(blocks) {
		return markdown.Block{Kind: markdown.SectionEnd}
	}
	return blocks[index]
}

func isItem(block markdown.Block) bool { return block.Kind == markdown.Item }

// readBlock reads a block's first line, and keeps the rest of the block as the first of what the release holds.
func readBlock(block, next markdown.Block, scheme version.Scheme) *Start {
	if block.Declared == markdown.ADebianRelease {
		return parseDebian(draft.Title(block))
	}
	own := []markdown.Block{block}
	if isItem(block) && len(block.Children) > 0 {
		own = block.Children
	}
	isHeading := block.Kind == markdown.Heading
	line, rest, _ := strings.Cut(own[0].Text, "\n")
	if !isHeading && !mayNameRelease(line) {
		return nil
	}
	if !isHeading && len(own) == 1 && (rest != "" || !standsUnder(next, block)) {
		if start := cutChange(own[0], scheme); start != nil && !IsSignature(next.Text) {
			return start
		}
	}
	if !isHeading && len(line) > maxLineBytes {
		return nil
	}
	plain := draft.Title(markdown.Block{Text: line})
	start := parse(plain, scheme)
	if start == nil {
		start = parseDated(plain)
	}
	if start == nil || !isHeading && (start.byDate && start.title != "" || start.isLogEntry(plain)) {
		return nil
	}
	start.wraps, start.held = rest != "", own[1:]
	if start.wraps {
		start.held = slices.Concat(markdown.Cut(rest, block.Line+1), start.held)
	}
	return start
}

// isLogEntry reports whether a line opens an entry of a log of commits, whose number is its date or its revision.
func (s *Start) isLogEntry(line string) bool {
	isSigned := strings.Contains(line, "@") && IsSignature(line) || strings.Count(line, " | ") > 1
	return isSigned && (s.whole || HasDate(s.version.String()))
}

// mayNameRelease spares most notes the cost of being read as a heading: a version has to come early in the line.
func mayNameRelease(line string) bool {
	const fewWords, opening = 3, 100
	line = line[:min(len(line), opening)]
	if strings.HasPrefix(line, "|") || strings.Contains(line, "](#") {
		return false
	}
	line = withoutLastRef(line)
	if !strings.ContainsAny(line, "0123456789?") {
		return strings.Count(line, " ") <= fewWords
	}
	return hasNumber.MatchString(line) && !numberedSection.MatchString(line)
}

// withoutLastRef drops the "(#12)" that ends so many notes, whose number is no version.
func withoutLastRef(line string) string {
	if rest, isRef := strings.CutSuffix(strings.TrimRight(line, "0123456789)]. "), "#"); isRef {
		return strings.TrimRight(rest, "([ ")
	}
	return line
}

var (
	hasNumber       = regexp.MustCompile(`[\d?]\.[\d?]|\b(?:19|20)\d\d\b|\d/\d|^\W*(?:\pL+ |\pL*[vVr])?\d|\d\W*$`)
	numberedSection = regexp.MustCompile(`^\d\d?(?:\.\d\d?)*\\?\. +\pL\D*$`)
	titleAndChange  = regexp.MustCompile(`(?s)^(.{0,60}?\d\.\d.{0,40}?)(?::[*_]*| \\?[-–—]) +(\pL.* \pL.*)$`)
)

// standsUnder reports whether a block may belong to the line before it, and is not simply another of its sort.
func standsUnder(block, line markdown.Block) bool {
	isSibling := block.Kind == line.Kind && block.Marker == line.Marker && block.Indent <= line.Indent
	return !isSibling && block.Kind != markdown.SectionEnd && (block.Kind != markdown.Heading || !isItem(line))
}

// cutChange reads a text such as "1.2.0 (2024-01-31): Fixed the pump" as a release with its only change.
func cutChange(text markdown.Block, scheme version.Scheme) *Start {
	match := titleAndChange.FindStringSubmatch(text.Text)
	if match == nil || HasDate(match[2]) {
		return nil
	}
	start := parse(markdown.Plain(strings.ReplaceAll(match[1], "**", "")), scheme)
	if start == nil || !start.clear || start.title != "" || !start.isNumbered() {
		return nil
	}
	text.Kind, text.Text, text.Raw = markdown.Paragraph, match[2], match[2]
	start.held = []markdown.Block{text}
	return start
}
