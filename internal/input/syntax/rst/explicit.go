package rst

import (
	"regexp"
	"strings"

	"relnotes/internal/input/markdown"
	"relnotes/internal/input/syntax"
	"relnotes/internal/input/syntax/sphinx"
)

var (
	directive = regexp.MustCompile(`^\.\. +([\w:+.-]+?) ?::(?: +|$)`)
	option    = regexp.MustCompile(`^:([\w -]+):(?: +(.*))?$`)
	footnote  = regexp.MustCompile(`^\.\. +\[[^\]\s]+\](?: |$)`)
)

// isExplicit reports whether a line starts a directive, a footnote, a target or a comment.
func isExplicit(text string) bool {
	return text == ".." || strings.HasPrefix(text, ".. ") || strings.HasPrefix(text, "__ ")
}

func explicitEnd(lines []syntax.Line) int {
	if lines[0].Text == ".." && syntax.At(lines, 1).Blank() { // An empty comment takes no block with it.
		return 1
	}
	return syntax.Deeper(lines, 1, lines[0].Indent)
}

// call is one use of a directive.
type call struct {
	line           int
	name, argument string
	options        map[string]string
	content        []syntax.Line
}

func (p *parser) explicit(lines []syntax.Line, depth int) []markdown.Block {
	first := lines[0]
	if footnote.MatchString(first.Text) {
		lines[0] = first.After(len(".."))
		return p.blocks(lines, depth+1)
	}
	match := directive.FindStringSubmatch(first.Text)
	if match == nil {
		return nil // The inliner has the targets and substitutions, and the rest are comments.
	}
	c := call{line: first.Number, name: strings.ToLower(match[1]), argument: first.Text[len(match[0]):]}
	c.options, c.content = cutOptions(lines[1:])
	p.roles.Note(c.name, c.argument)
	if sphinx.IsHidden(c.name, c.argument, c.options) {
		return nil
	}
	if kind := sphinx.Admonition(c.name); kind != "" && c.name != "admonition" {
		// The text of a note may start on the directive's own line.
		if len(c.options) == 0 {
			lines[0] = first.After(len(match[0]))
			lines[0].Indent, c.content, c.argument = first.Indent+len(".. "), lines, ""
		}
		return []markdown.Block{syntax.Alert(c.line, kind, p.inline(c.argument), p.blocks(c.content, depth+1))}
	}
	return p.directive(c, depth+1)
}

func cutOptions(lines []syntax.Line) (map[string]string, []syntax.Line) {
	options := map[string]string{}
	for len(lines) > 0 {
		match := option.FindStringSubmatch(lines[0].Text)
		if match == nil {
			break
		}
		options[match[1]], lines = match[2], lines[1:]
	}
	return options, lines
}

func (p *parser) directive(c call, depth int) []markdown.Block {
	switch {
	case c.name == "raw":
		return []markdown.Block{syntax.HTML(c.content)}
	case sphinx.IsCode(c.name):
		return []markdown.Block{syntax.Code(c.line, c.argument, syntax.Verbatim(c.content))}
	case sphinx.IsInclude(c.name):
		p.problems = append(p.problems, syntax.NotIncluded(c.line))
		return nil
	}
	content := p.blocks(c.content, depth)
	title := p.inline(c.argument)
	switch {
	case c.name == "admonition":
		return []markdown.Block{syntax.Alert(c.line, "note", title, content)}
	case c.name == "changelog":
		return append(changelogHeading(c), content...)
	case c.name == "change":
		return []markdown.Block{p.change(c, content)}
	case c.name == "list-table":
		return append([]markdown.Block{syntax.Paragraph(c.line, title)}, listTable(content)...)
	case c.name == "rubric":
		return append([]markdown.Block{syntax.Label(c.line, title)}, content...)
	case c.name == "image", c.name == "figure":
		title = "!" + syntax.Link(c.options["alt"], c.argument)
	case sphinx.IsWrapper(c.name):
		title = ""
	case title != "":
		title = "*" + syntax.Escape(c.name) + ":* " + title
	}
	return append([]markdown.Block{syntax.Paragraph(c.line, title)}, content...)
}
