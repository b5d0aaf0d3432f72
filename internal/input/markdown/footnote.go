package markdown

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/yuin/goldmark/ast"
	extast "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
)

// footnoteParser refuses a definition inside another, as goldmark would lose both.
type footnoteParser struct{ parser.BlockParser }

func (p footnoteParser) Open(parent ast.Node, reader text.Reader, context parser.Context) (ast.Node, parser.State) {
	for above := parent; above != nil; above = above.Parent() {
		if above.Kind() == extast.KindFootnote {
			return nil, parser.NoChildren
		}
	}
	return p.BlockParser.Open(parent, reader, context)
}

// definedFootnotes returns the definitions of the text that a node is in.
func definedFootnotes(node ast.Node) []*extast.Footnote {
	var all []*extast.Footnote
	_ = ast.Walk(node.OwnerDocument(), func(node ast.Node, entering bool) (ast.WalkStatus, error) { // it never fails
		if footnote, ok := node.(*extast.Footnote); ok && entering {
			all = append(all, footnote)
		}
		return ast.WalkContinue, nil
	})
	return all
}

// footnoteState is what the renderer keeps of a text's footnotes.
type footnoteState struct {
	defined []*extast.Footnote
	marked  map[int]bool // by index: whether its first mark has been written
}

func (r *renderer) gatherFootnotes(node ast.Node) {
	if r.marked == nil {
		r.defined, r.marked = definedFootnotes(node), map[int]bool{}
	}
}

// numberOf returns the author's own number, if the label is one. Each text has its footnotes at its
// end, so counting alone would start again in each section of a post.
func numberOf(footnote *extast.Footnote) int {
	if number, err := strconv.Atoi(string(footnote.Ref)); err == nil && number > 0 {
		return number
	}
	return footnote.Index
}

func (r *renderer) footnoteID(index int) string { return "fn-" + r.ID + "-" + strconv.Itoa(index) }

func (r *renderer) footnoteMark(mark *extast.FootnoteLink) {
	r.gatherFootnotes(mark)
	number := mark.Index
	if at := slices.IndexFunc(r.defined, func(f *extast.Footnote) bool { return f.Index == mark.Index }); at >= 0 {
		number = numberOf(r.defined[at])
	}
	id := r.footnoteID(mark.Index)
	if r.marked[mark.Index] {
		r.html.WriteString("<sup>")
	} else {
		r.html.WriteString(`<sup id="` + id + `-mark">`)
	}
	r.marked[mark.Index] = true
	if r.inLink {
		fmt.Fprintf(&r.html, "[%d]</sup>", number)
	} else {
		fmt.Fprintf(&r.html, `<a href="#%s">[%d]</a></sup>`, id, number)
	}
}

// footnotes writes the definitions. One that nothing refers to is shown as typed, and not dropped.
func (r *renderer) footnotes() {
	var used []*extast.Footnote
	for _, footnote := range r.defined {
		if footnote.Index > 0 {
			used = append(used, footnote)
			continue
		}
		r.html.WriteString("<p>")
		r.literal("[^" + string(footnote.Ref) + "]: ")
		r.wrap("</p>", footnote, "")
	}
	if len(used) == 0 {
		return
	}
	slices.SortFunc(used, func(a, b *extast.Footnote) int { return a.Index - b.Index })
	r.html.WriteString(`<ol class="footnotes">`)
	for _, footnote := range used {
		id := r.footnoteID(footnote.Index)
		fmt.Fprintf(&r.html, `<li id="%s" value="%d">`, id, numberOf(footnote))
		r.children(footnote)
		fmt.Fprintf(&r.html, " <a href=\"#%s-mark\" aria-label=\"prose_back\">↩\ufe0e</a></li>", id)
	}
	r.html.WriteString("</ol>")
}

var (
	footnoteDefinition = regexp.MustCompile(`^ {0,3}\[\^([^\]\s]+)\]:`)
	footnoteUse        = regexp.MustCompile(`\[\^([^\]\s]+)\]`)
)

// Passage is a run of a text's lines: the definition of a footnote, or what stands between two.
type Passage struct {
	Footnote string // the label that it defines, if any
	Text     string
}

// Passages cuts a text at the definitions of its footnotes. Joined by line ends, they are the text again.
func Passages(markdown string) []Passage {
	lines := strings.Split(markdown, "\n")
	fenced := FencedLines(lines)
	var passages []Passage
	start, current := 0, ""
	cut := func(end int, next string) {
		if end > start {
			passages = append(passages, Passage{current, strings.Join(lines[start:end], "\n")})
		}
		start, current = end, next
	}
	for i, line := range lines {
		if match := footnoteDefinition.FindStringSubmatch(line); match != nil && !fenced[i] {
			cut(i, match[1])
		} else if current != "" && endsFootnote(lines[i-1], line) {
			cut(i, "")
		}
	}
	cut(len(lines), "")
	return passages
}

func endsFootnote(previous, line string) bool {
	startsBlock := isBlank(previous) || isItem(line) || fenceOf(line) != "" || containerCloser.MatchString(line)
	return !isBlank(line) && indentOf(line) < codeIndent && startsBlock
}

// FootnotesUsed returns the labels that a text refers to, each once.
func FootnotesUsed(markdown string) []string {
	var labels []string
	seen := map[string]bool{}
	for _, match := range footnoteUse.FindAllStringSubmatch(markdown, -1) {
		if !seen[match[1]] {
			labels = append(labels, match[1])
		}
		seen[match[1]] = true
	}
	return labels
}
