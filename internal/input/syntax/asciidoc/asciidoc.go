// Package asciidoc reads the parts of AsciiDoc that changelogs use.
package asciidoc

import (
	"regexp"
	"slices"
	"strings"

	"relnotes/internal/input/markdown"
	"relnotes/internal/input/syntax"
	"relnotes/internal/input/syntax/sphinx"
)

// Syntax claims a file by its ending, or by a title with an equals sign and markup that RDoc lacks.
var Syntax = syntax.Syntax{Claims: claims, Cut: cut}

var ownMarkup = regexp.MustCompile(
	`(?m)^(?::[\w-]+:(?: .*)?|\[(?:source\b.*|comment)\]|(?:ifn?def|ifeval|endif)::.*|////|\[\[[\w.-]+\]\])$|https?://[^\s\[]+\[[^\]]+\]`)

func claims(document syntax.Document) bool {
	if document.HasEnding(".adoc", ".asciidoc", ".asc") {
		return true
	}
	const fewestSigns = 2
	return !document.NamedMarkdown() && strings.Contains(document.Text, "\n== ") &&
		len(ownMarkup.FindAllStringIndex(document.Text, fewestSigns)) == fewestSigns
}

var (
	// unseen is an anchor or a macro that shows nothing.
	unseen     = regexp.MustCompile(`^(?:\[\[[^\]]*\]\]|toc::.*\]|<<<|'''+)$`)
	styleLine  = regexp.MustCompile(`^\[([^\[\]]*)\]$`)
	title      = regexp.MustCompile(`^(={1,6}|#{1,6}) +(.*?)(?: +=+)?$`)
	blockTitle = regexp.MustCompile(`^\.[^\s.]`)
	marker     = regexp.MustCompile(`^(\*{1,5}|-|\.{1,5}|\d{1,3}\.) +`)
	term       = regexp.MustCompile(`^(.*[^:\s])::$`)
	admonition = regexp.MustCompile(`^(NOTE|TIP|IMPORTANT|WARNING|CAUTION): +`)
	delimiter  = regexp.MustCompile("^(?:-{4,}|\\.{4,}|={4,}|\\*{4,}|_{4,}|\\+{4,}|/{4,}|--|\\|={3,}|```\\w*)$")
)

type parser struct {
	*inliner
	problems []markdown.Problem
}

func cut(document syntax.Document) ([]markdown.Block, []markdown.Problem) {
	p := &parser{inliner: newInliner()}
	blocks := p.blocks(p.published(syntax.Lines(document.Text)), 0)
	return syntax.Blocks(document.Text, blocks), p.problems
}

func (p *parser) blocks(lines []syntax.Line, depth int) []markdown.Block {
	if depth > markdown.MaxDepth && len(lines) > 0 {
		return []markdown.Block{syntax.Code(lines[0].Number, "", syntax.Verbatim(lines))}
	}
	var nodes []markdown.Block
	for i := syntax.SkipBlank(lines, 0); i < len(lines); i = syntax.SkipBlank(lines, i) {
		found, length := p.block(lines[i:], nil, depth)
		nodes = append(nodes, found...)
		i += length
	}
	return nodes
}

// block reads the block that lines start with, with the lines before it that give its style.
// outer holds the markers of the lists that it stands in.
func (p *parser) block(lines []syntax.Line, outer []string, depth int) ([]markdown.Block, int) {
	style, start := p.preamble(lines)
	if syntax.At(lines, start).Blank() {
		return nil, max(start, 1)
	}
	if style[0] == "comment" {
		return nil, start + commentLength(lines[start:])
	}
	nodes, length := p.styled(lines[start:], style, outer, depth)
	if kind := sphinx.Admonition(strings.ToLower(style[0])); kind != "" {
		nodes = []markdown.Block{syntax.Alert(lines[0].Number, kind, "", nodes)}
	}
	return nodes, start + length
}

// commentLength returns the number of lines of a block in the style "comment": up to its closer or a blank line.
func commentLength(lines []syntax.Line) int {
	if isDelimiter(lines[0]) {
		_, length := delimitedBy(lines)
		return length
	}
	end := 1
	for !syntax.At(lines, end).Blank() {
		end++
	}
	return end
}

// preamble passes the lines that show nothing. It returns the attributes in brackets among them, at least one.
func (p *parser) preamble(lines []syntax.Line) (style []string, length int) {
	style = []string{""}
	for ; length < len(lines) && lines[length].Indent == 0; length++ {
		line := lines[length]
		if strings.HasPrefix(line.Text, "include::") {
			p.problems = append(p.problems, syntax.NotIncluded(line.Number))
		} else if match := styleLine.FindStringSubmatch(line.Text); match != nil {
			style = strings.Split(match[1], ",")
		} else if !p.take(line) && !unseen.MatchString(line.Text) && line.Text != "+" {
			break
		}
	}
	return style, length
}

var underlineLevels = map[byte]int{'=': 1, '-': 2, '~': 3, '^': 4, '+': 5}

func (p *parser) styled(lines []syntax.Line, style, outer []string, depth int) ([]markdown.Block, int) {
	first := lines[0]
	one := func(node markdown.Block) []markdown.Block { return []markdown.Block{node} }
	if match := title.FindStringSubmatch(first.Text); match != nil && first.Indent == 0 {
		heading := syntax.Heading(first.Number, len(match[1]), p.inline(match[2]))
		heading.Marker = match[1]
		return one(heading), 1
	}
	switch {
	case isDelimiter(first):
		return p.delimited(lines, style, depth)
	case marker.MatchString(first.Text):
		return p.item(lines, outer, depth)
	case isUnderlined(lines):
		heading := syntax.Heading(first.Number, underlineLevels[lines[1].Text[0]], p.inline(first.Text))
		heading.Underline = lines[1].Text[0]
		return one(heading), 2
	case blockTitle.MatchString(first.Text):
		return one(syntax.Label(first.Number, p.inline(first.Text[1:]))), 1
	case term.MatchString(first.Text):
		return one(syntax.Label(first.Number, p.inline(strings.TrimSuffix(first.Text, "::")))), 1
	}
	end := paragraphEnd(lines)
	if style[0] == "source" || first.Indent > 0 && strings.HasPrefix(first.Text, "$") {
		return one(syntax.Code(first.Number, language(style), syntax.Verbatim(lines[:end]))), end
	}
	text := syntax.Join(lines[:end])
	if match := admonition.FindStringSubmatch(text); match != nil {
		body := syntax.Paragraph(first.Number, p.inline(text[len(match[0]):]))
		return one(syntax.Alert(first.Number, match[1], "", one(body))), end
	}
	return one(syntax.Paragraph(first.Number, p.inline(text))), end
}

// isUnderlined reports whether lines start with a title of the older style, whose underline is about as long as it.
func isUnderlined(lines []syntax.Line) bool {
	const slack = 2
	first, second := lines[0], syntax.At(lines, 1)
	return syntax.IsRule(second.Text, slack) && underlineLevels[second.Text[0]] > 0 &&
		max(second.End()-first.End(), first.End()-second.End()) <= slack
}

func language(style []string) string {
	if len(style) < 2 {
		return ""
	}
	return strings.TrimSpace(style[1])
}

func paragraphEnd(lines []syntax.Line) int {
	end := 1
	for end < len(lines) && !lines[end].Blank() && !endsParagraph(lines[end].Text) {
		end++
	}
	return end
}

func endsParagraph(text string) bool {
	return text == "+" || marker.MatchString(text) || delimiter.MatchString(text) || unseen.MatchString(text) ||
		title.MatchString(text) || term.MatchString(text) || strings.HasPrefix(text, "[source") || text == "[comment]"
}

func isDelimiter(line syntax.Line) bool { return delimiter.MatchString(line.Text) }

func holdsCode(delimiter string) bool {
	return delimiter != "--" && strings.ContainsAny(delimiter[:1], "-.`")
}

// delimitedBy returns what stands between the first of lines and its closer, and how many lines all that takes.
// Without a closer, a block runs to the next release. A comment may hide whole releases, and code does not.
func delimitedBy(lines []syntax.Line) (content []syntax.Line, length int) {
	closer := strings.TrimRightFunc(lines[0].Text, syntax.IsWordRune)
	end := slices.IndexFunc(lines[1:], func(line syntax.Line) bool {
		return line.Text == closer || holdsCode(closer) && versionTitle.MatchString(line.Text)
	})
	if end >= 0 && lines[1+end].Text == closer {
		return lines[1 : 1+end], end + 2
	}
	for length = 1; length < len(lines) && !versionTitle.MatchString(lines[length].Text); {
		length++
	}
	return lines[1:length], length
}

func (p *parser) delimited(lines []syntax.Line, style []string, depth int) ([]markdown.Block, int) {
	first := lines[0]
	if fenced, isFence := strings.CutPrefix(first.Text, "```"); isFence {
		style = []string{"source", fenced}
	}
	content, length := delimitedBy(lines)
	switch {
	case first.Text[0] == '|':
		return p.table(content), length
	case first.Text[0] == '+':
		return []markdown.Block{syntax.HTML(content)}, length
	case holdsCode(first.Text):
		return []markdown.Block{syntax.Code(first.Number, language(style), syntax.Verbatim(content))}, length
	}
	return p.blocks(content, depth+1), length
}

var versionTitle = regexp.MustCompile(`^={2,3} +\D{0,20}\d+\.\d`)

// table takes the number of columns from its first line, or else shows the table as it is typed.
func (p *parser) table(lines []syntax.Line) []markdown.Block {
	first := syntax.At(lines, syntax.SkipBlank(lines, 0))
	columns := strings.Count(first.Text, "|")
	if columns < 2 || first.Text[0] != '|' {
		return []markdown.Block{syntax.Code(first.Number, "", syntax.Verbatim(lines))}
	}
	cells := strings.Split(syntax.Join(lines), "|")[1:]
	for i, cell := range cells {
		cells[i] = p.inline(strings.TrimSpace(cell))
	}
	return []markdown.Block{syntax.Table(first.Number, slices.Collect(slices.Chunk(cells, columns)))}
}

// item reads a bullet, the blocks that a "+" joins to it, and the lists in it, which have other markers.
func (p *parser) item(lines []syntax.Line, outer []string, depth int) ([]markdown.Block, int) {
	first := lines[0]
	outer = append(slices.Clip(outer), markerOf(first))
	end := paragraphEnd(lines)
	text := syntax.Join(lines[:end])[len(marker.FindString(first.Text)):]
	children := []markdown.Block{syntax.Paragraph(first.Number, p.inline(text))}
	for depth < markdown.MaxDepth {
		next := syntax.SkipBlank(lines, end)
		sign := markerOf(syntax.At(lines, next))
		isNested := sign != "" && !slices.Contains(outer, sign)
		if !isNested && syntax.At(lines, end).Text != "+" {
			break
		}
		found, length := p.block(lines[next:], outer, depth+1)
		children, end = append(children, found...), next+length
	}
	sign := markerOf(first)
	if sign[0] == '.' {
		sign = "1."
	}
	return []markdown.Block{syntax.MarkedItem(first.Number, sign, children...)}, end
}

// markerOf returns a line's bullet, with a dot for any number, or nothing.
func markerOf(line syntax.Line) string {
	return strings.TrimLeft(strings.TrimSpace(marker.FindString(line.Text)), "0123456789")
}
