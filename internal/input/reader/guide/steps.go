package guide

import (
	"regexp"
	"slices"
	"strings"

	"relnotes/internal/input/markdown"
	"relnotes/internal/input/reader/draft"
	"relnotes/internal/input/syntax"
)

var (
	// contents matches the heading of a list of the guide's own headings, or an item of such a list.
	contents = regexp.MustCompile(`(?i)^(?:table of )?contents$|^\[[^\n]*\]\(#[^)]*\)(?:\n|$)`)
	// aside matches the heading of a part that asks nothing of the reader, or nothing yet.
	aside = regexp.MustCompile(`(?i)^\PL*(?:what['’]?s new|new\b|(?:bug ?)?fixes$|bugs fixed|features added|` +
		`benefits|why |thanks|` +
		`(?:(?:[\w-]+-friendly|notable|major|key|other) )?features$|deprecat|sunset|acknowledg|contributors|feedback|(?:getting|need) help|further reading|see also|conclusion)`)
	// demand matches the heading of a part that does ask something, though it may stand inside an aside.
	demand = regexp.MustCompile(`(?i)^\PL*(?:upgrad|migrat|breaking|requirements|version support)`)
)

// topic is a heading with what stands right under it, and the topics below that.
type topic struct {
	heading markdown.Block
	blocks  []markdown.Block
	below   []*topic
}

// under returns the chapter's steps below a heading that says what they are. Its asides follow, beside that heading.
func (c *chapter) under(title string) []markdown.Block {
	steps := &topic{heading: markdown.Block{Kind: markdown.Heading, Line: c.line, Text: title, Raw: "# " + title}}
	tops := []*topic{steps}
	open := []*topic{steps}
	for _, block := range c.blocks {
		switch {
		case contents.MatchString(block.Text):
		case block.Kind != markdown.Heading:
			last := open[len(open)-1]
			last.blocks = append(last.blocks, block)
		default:
			open = slices.DeleteFunc(open, func(t *topic) bool { return t.heading.Level >= block.Level })
			inAside := len(open) > 1 && slices.Contains(tops, open[1])
			if inAside && demand.MatchString(draft.Title(block)) {
				open = open[:1]
			}
			next, parent := &topic{heading: block}, open[len(open)-1]
			if parent == steps && aside.MatchString(draft.Title(block)) {
				tops = append(tops, next)
			} else {
				parent.below = append(parent.below, next)
			}
			open = append(open, next)
		}
	}
	if isAnnouncement(tops) {
		steps.blocks = asProse(steps.blocks)
	}
	var blocks []markdown.Block
	for _, top := range tops {
		blocks = append(blocks, top.flatten(1, top == steps)...)
	}
	return blocks
}

// isAnnouncement reports whether a chapter first tells what is new, and has its steps under a later heading.
// What it opens with is then an introduction. tops holds the steps, and after them the asides.
func isAnnouncement(tops []*topic) bool {
	steps := tops[0].below
	return len(tops) > 1 && len(steps) > 0 && tops[1].heading.Line < steps[0].heading.Line &&
		demand.MatchString(draft.Title(steps[0].heading))
}

// asProse returns blocks with each list's items as paragraphs, which keep their markers.
func asProse(blocks []markdown.Block) []markdown.Block {
	blocks = slices.Clone(blocks)
	for i, block := range blocks {
		if block.Kind == markdown.Item {
			blocks[i] = markdown.Block{Kind: markdown.Paragraph, Line: block.Line, Text: block.Raw, Raw: block.Raw}
		}
	}
	return blocks
}

// flatten returns the topic's blocks, with its heading at a level. Among steps, one that is explained is a note.
func (t *topic) flatten(level int, isSteps bool) []markdown.Block {
	const deepest = 6
	heading := t.heading
	heading.Level = min(level, deepest)
	blocks := append([]markdown.Block{heading}, t.blocks...)
	var sections []markdown.Block
	for _, inner := range t.below {
		if isSteps && inner.isOneStep() {
			lead := syntax.Paragraph(inner.heading.Line, "**"+strings.TrimSpace(inner.heading.Text)+"**")
			blocks = append(blocks, syntax.Item(lead.Line, slices.Insert(inner.blocks, 0, lead)...))
		} else {
			sections = append(sections, inner.flatten(level+1, isSteps)...)
		}
	}
	return append(blocks, sections...)
}

// isOneStep reports whether a heading states a change and paragraphs explain it, rather than heading a list of changes.
// A short list between two of its paragraphs is part of the explanation.
func (t *topic) isOneStep() bool {
	const fewestWords, mostItems = 3, 5
	isStatement := len(strings.Fields(t.heading.Text)) >= fewestWords || strings.Contains(t.heading.Text, "`")
	if !isStatement || len(t.below) > 0 || len(t.blocks) == 0 {
		return false
	}
	isText := func(block markdown.Block) bool { return block.Kind != markdown.Item }
	items := slices.DeleteFunc(slices.Clone(t.blocks), isText)
	return isText(t.blocks[0]) && isText(t.blocks[len(t.blocks)-1]) && len(items) <= mostItems
}
