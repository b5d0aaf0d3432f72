// Package rdoc reads RDoc, the markup of Ruby's History.rdoc and History.txt.
package rdoc

import (
	"regexp"
	"strings"

	"relnotes/internal/input/markdown"
	"relnotes/internal/input/syntax"
)

// Syntax claims a file by its ending, or by headings that start with equals signs and name versions.
var Syntax = syntax.Syntax{Claims: claims, Cut: cut}

var (
	versionHeading = regexp.MustCompile(`(?m)^={1,4} +[^=\s].{0,40}\d\.\d.*$|^={1,4} *v?\d+\.\d.*$`)
	opensWithTitle = regexp.MustCompile(`\A\s*={1,3} \pL[^=\n]*\n\n`)
	title          = regexp.MustCompile(`^(={1,6}) *([^=\s].*?)(?: +=+)?$`)
	marker         = regexp.MustCompile(`^(?:[-*]|\d{1,3}\.) +`)
)

func claims(document syntax.Document) bool {
	const fewestHeadings = 2
	if !strings.HasPrefix(document.Text, "=") && !strings.Contains(document.Text, "\n=") {
		return false
	}
	if opensWithTitle.MatchString(document.Text) && !document.NamedMarkdown() {
		return true
	}
	found := len(versionHeading.FindAllStringIndex(document.Text, -1))
	return document.HasEnding(".rdoc") || found >= fewestHeadings && found > strings.Count(document.Text, "\n#")
}

func cut(document syntax.Document) ([]markdown.Block, []markdown.Problem) {
	lines, problems := public(syntax.Lines(document.Text))
	return syntax.Blocks(document.Text, blocks(lines, 0, 0)), problems
}

// public drops the lines from "--" to "++", which are RDoc's comments.
func public(lines []syntax.Line) ([]syntax.Line, []markdown.Problem) {
	var problems []markdown.Problem
	var kept []syntax.Line
	last := 0
	for i, line := range lines {
		if strings.TrimPrefix(line.Text, "#") == "++" {
			last = i
		}
	}
	for i := 0; i < len(lines); i++ {
		line := lines[i]
		switch opens := strings.TrimPrefix(line.Text, "#") == "--"; {
		case opens && i < last:
			for strings.TrimPrefix(lines[i].Text, "#") != "++" {
				i++
			}
		case opens && line.Indent == 0:
			problems = append(problems, markdown.OpenComment(line.Number))
			for i+1 < len(lines) && !strings.HasPrefix(lines[i+1].Text, "=") {
				i++
			}
		default:
			kept = append(kept, line)
		}
	}
	return kept, problems
}

// blocks reads lines whose text starts at a margin. What starts to the right of that is code, unless it is a list.
func blocks(lines []syntax.Line, margin, depth int) []markdown.Block {
	var nodes []markdown.Block
	for i := syntax.SkipBlank(lines, 0); i < len(lines); i = syntax.SkipBlank(lines, i) {
		line, end := lines[i], i+1
		heading := title.FindStringSubmatch(line.Text)
		switch {
		case depth > markdown.MaxDepth:
			return []markdown.Block{syntax.Code(line.Number, "", syntax.Verbatim(lines))}
		case heading != nil && line.Indent == 0:
			nodes = append(nodes, syntax.Heading(line.Number, len(heading[1]), inline(heading[2])))
			nodes[len(nodes)-1].Marker = heading[1]
		case syntax.IsRule(line.Text, len("---")):
		case marker.MatchString(line.Text):
			end = syntax.Deeper(lines, paragraphEnd(lines, i), line.Indent)
			nodes = append(nodes, item(lines[i:end], depth))
		case line.Indent > margin+1:
			end = syntax.Deeper(lines, end, margin)
			nodes = append(nodes, syntax.Code(line.Number, "", syntax.Verbatim(lines[i:end])))
		default:
			end = paragraphEnd(lines, i)
			node := syntax.Paragraph(line.Number, inline(syntax.Join(lines[i:end])))
			next := syntax.At(lines, syntax.SkipBlank(lines, end))
			if depth == 0 && label.MatchString(node.Text) && marker.MatchString(next.Text) {
				node.Kind = markdown.Label
			}
			nodes = append(nodes, node)
		}
		i = end
	}
	return nodes
}

var label = regexp.MustCompile(`^\pL+(?: \pL+){0,3}:{0,2}$`)

func paragraphEnd(lines []syntax.Line, start int) int {
	end := start + 1
	for end < len(lines) && !lines[end].Blank() && !marker.MatchString(lines[end].Text) {
		if lines[end].Indent == 0 && title.MatchString(lines[end].Text) {
			break
		}
		end++
	}
	return end
}

func item(lines []syntax.Line, depth int) markdown.Block {
	first := lines[0]
	sign := marker.FindString(first.Text)
	lines[0] = first.After(len(sign))
	return syntax.MarkedItem(first.Number, strings.TrimSpace(sign), blocks(lines, lines[0].Indent, depth+1)...)
}

func code(match []string) string { return syntax.CodeSpan(match[1]) }

func wrap(sign string) func([]string) string {
	return func(match []string) string { return sign + syntax.Escape(match[1]) + sign }
}

func link(match []string) string { return syntax.Link(match[1], strings.TrimPrefix(match[2], "link:")) }

var spans = []syntax.Span{
	syntax.NewSpan("<", `<(?:tt|code)>(.+?)</(?:tt|code)>`, code).Anywhere(),
	syntax.NewSpan("<", `<(?:b|strong)>([^\s<][^<]*)</(?:b|strong)>`, wrap("**")),
	syntax.NewSpan("<", `<(?:i|em)>([^\s<][^<]*)</(?:i|em)>`, wrap("*")),
	syntax.NewSpan("+", `\+([^\s+]+)\+`, code),
	syntax.NewSpan("`", "`([^`']+)`", code),
	syntax.NewSpan("*", `\*(\w+)\*`, wrap("**")),
	syntax.NewSpan("_", `_([[:alnum:]]+)_`, wrap("*")),
	syntax.NewSpan("{", `\{([^{}]+)\}\[([^\s\[\]]+)\]`, link),
	syntax.NewSpan(syntax.Alphanumeric+"#", `([\w#.-]+)\[(https?:[^\s\[\]]+)\]`, link),
}

func inline(text string) string {
	if !strings.Contains(text, "[http") {
		return syntax.Inline(text, spans[:len(spans)-1]) // The last is tried at every word.
	}
	return syntax.Inline(text, spans)
}
