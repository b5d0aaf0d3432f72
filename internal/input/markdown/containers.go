package markdown

import (
	"regexp"
	"slices"
	"strings"
)

var (
	foldEdge    = regexp.MustCompile(`(?i)^(?:\s*</?details[^>]*>)+\s*`)
	foldSummary = regexp.MustCompile(`(?i)^\s*<summary>(.*)</summary>\s*$`)
	foldOpener  = regexp.MustCompile(`(?i)^\s*<details[\s>]`)
	foldCloser  = regexp.MustCompile(`(?i)</details>\s*$`)
)

// container is the lines from ":::tip" to ":::", or from <details> to </details>.
type container struct {
	first, last int
	fold        bool
	// These count the lines inside it that would start a note or a section, were it not there.
	items, headings int
}

// isProse reports whether a container can stay whole. A fold around bullets only wraps notes, and no
// container may hide a heading, which may be a release's.
func (c container) isProse() bool { return c.headings == 0 && (!c.fold || c.items == 0) }

// outlineContainers is like outline, but keeps each container of prose as one block. It unwraps the other folds.
func outlineContainers(lines []string) []Block {
	if !slices.ContainsFunc(lines, mayBeContainerEdge) {
		return outline(lines, 1)
	}
	fenced := FencedLines(lines)
	containers := findContainers(lines, fenced)
	kept := make([]bool, len(lines))
	for _, c := range containers {
		if c.isProse() {
			kept[c.first], kept[c.last] = true, true
			keepSummary(lines, c, kept)
		}
	}
	for _, c := range containers {
		if !c.isProse() && containerCloser.MatchString(lines[c.last]) {
			lines[c.first], lines[c.last] = containerTitle(lines[c.first]), ""
		}
	}
	for i, line := range lines {
		if !kept[i] && !fenced[i] {
			lines[i] = unwrapFold(line)
		}
	}
	return outlineAround(lines, containers)
}

func mayBeContainerEdge(line string) bool {
	line = strings.TrimLeft(line, " ")
	return strings.HasPrefix(line, ":::") || strings.HasPrefix(line, "<")
}

func keepSummary(lines []string, c container, kept []bool) {
	for i := c.first + 1; i < c.last; i++ {
		if !isBlank(lines[i]) {
			kept[i] = foldSummary.MatchString(lines[i]) || kept[i]
			return
		}
	}
}

// containerTitle returns the label that stands for an unwrapped ":::warning".
func containerTitle(opener string) string {
	match := containerOpener.FindStringSubmatch(opener)
	title := match[2] + match[3]
	if title == "" {
		title = strings.ToUpper(match[1][:1]) + match[1][1:]
	}
	return opener[:indentOf(opener)] + "**" + title + "**"
}

// unwrapFold drops the <details> tags that open a line, and turns a <summary> into a label.
func unwrapFold(line string) string {
	if !strings.HasPrefix(strings.TrimLeft(line, " "), "<") {
		return line
	}
	line = foldEdge.ReplaceAllString(line, "")
	if match := foldSummary.FindStringSubmatch(line); match != nil {
		return line[:indentOf(line)] + "**" + strings.TrimSpace(match[1]) + "**"
	}
	return line
}

// withoutFolds unwraps the folds that follow a text's first line.
func withoutFolds(markdown string) string {
	if !strings.Contains(markdown, "\n") || !strings.Contains(markdown, "<") {
		return markdown
	}
	lines := strings.Split(markdown, "\n")
	fenced := FencedLines(lines)
	for i := 1; i < len(lines); i++ {
		if !fenced[i] {
			lines[i] = unwrapFold(lines[i])
		}
	}
	return strings.Join(lines, "\n")
}

// findContainers returns the containers that are closed, in the order of their first lines.
func findContainers(lines []string, fenced []bool) []container {
	var found, open []container
	items, headings := 0, 0
	for i, line := range lines {
		if fenced[i] {
			continue
		}
		if opens, fold := opensContainer(line); opens {
			open = append(open, container{first: i, fold: fold, items: items, headings: headings})
		} else if startsItem(line, open, lines) {
			items++
		} else if startsSection(lines, i) {
			headings++
		}
		if top := len(open) - 1; top >= 0 && closes(line, lines[open[top].first]) {
			c := open[top]
			c.last, c.items, c.headings = i, items-c.items, headings-c.headings
			found, open = append(found, c), open[:top]
		}
	}
	slices.SortFunc(found, func(a, b container) int { return a.first - b.first })
	return found
}

func opensContainer(line string) (opens, fold bool) {
	if !mayBeContainerEdge(line) {
		return false, false
	}
	if match := containerOpener.FindStringSubmatch(line); match != nil {
		found, known := alertTypes[strings.ToLower(match[1])]
		return known, found == foldType
	}
	return foldOpener.MatchString(line), true
}

func closes(line, opener string) bool {
	if strings.HasPrefix(strings.TrimLeft(opener, " "), ":") {
		return containerCloser.MatchString(line)
	}
	return strings.Contains(line, "</") && foldCloser.MatchString(line)
}

// startsItem leaves out a list inside an indented container, which belongs to the note around that.
func startsItem(line string, open []container, lines []string) bool {
	if len(open) == 0 || markerWidth(line) == 0 {
		return false
	}
	around := indentOf(lines[open[len(open)-1].first])
	return around == 0 || indentOf(line) < around
}

func startsSection(lines []string, i int) bool {
	return strings.HasPrefix(lines[i], "#") || underlinesTitle(lines, i)
}

// outlineAround outlines the lines between the outermost containers of prose that are not part of a bullet.
func outlineAround(lines []string, containers []container) []Block {
	var blocks []Block
	done := 0
	for _, c := range containers {
		if c.first < done || !c.isProse() || indentOf(lines[c.first]) > 0 {
			continue
		}
		if c.first > done {
			blocks = append(blocks, outline(lines[done:c.first], done+1)...)
		}
		raw := strings.Join(lines[c.first:c.last+1], "\n")
		blocks = append(blocks, Block{Kind: Paragraph, Line: c.first + 1, Text: raw, Raw: raw})
		done = c.last + 1
	}
	if done < len(lines) {
		blocks = append(blocks, outline(lines[done:], done+1)...)
	}
	return blocks
}
