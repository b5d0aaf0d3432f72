package affect

import (
	"cmp"
	"regexp"
	"strings"
)

// node is a key with its value, an item of a list, or a line of other text.
type node struct {
	key, value string
	line       int
	children   []*node
	// indent is the column of a node in block style. Inside brackets it is inFlow.
	indent int
	isItem bool
}

const (
	inFlow = -2
	// maxDepth is far beyond any real file. It bounds the walk over one that is all opening brackets.
	maxDepth = 100
)

// treeReader reads the shape of YAML and JSON, and takes any other line as text. It is not a YAML library's
// work because it must never give up: Helm templates, fragments and pastes that mix flags with manifests
// are not valid YAML, and a ConfigMap's block of text often holds a config file that has to be read too.
type treeReader struct {
	open    []*node // from the document down to the node that is being filled
	anchors map[string]string
	// pending is the key inside brackets whose value has not come yet.
	pending *node
}

var (
	blockKey  = regexp.MustCompile(`^(?:"([^"]*)"|'([^']*)'|([\w./<-]+)) *:(?: +|$)`)
	itemMark  = regexp.MustCompile(`^-(?: +|$)`)
	separator = regexp.MustCompile(`^(?:---|\.\.\.)(?: +|$)`)
	// property is a tag or an anchor, which stands before a value.
	property  = regexp.MustCompile(`^(?:!\S*|&([\w-]+))(?: +|$)`)
	blockMark = regexp.MustCompile(`^[|>][-+\d]*$`)
	flowToken = regexp.MustCompile(`^ *(?:([{}\[\],:])|"((?:[^"\\]|\\.)*)"|'([^']*)'|` +
		`((?:[^{}\[\],:]|:[^\s{}\[\],"])+))`)
	quotedOrComment = regexp.MustCompile(`"(?:[^"\\]|\\.)*"|'[^']*'|((?:^| )#)`)
	escapes         = strings.NewReplacer(`\n`, "\n", `\t`, " ", `\"`, `"`, `\/`, "/", `\\`, `\`)
)

// readTree returns a node that holds each document of a text.
func readTree(text string) *node {
	root := &node{indent: -1}
	r := &treeReader{open: []*node{root}, anchors: map[string]string{}}
	r.startItem(-1, 1)
	for i, line := range strings.Split(text, "\n") {
		r.readLine(withoutComment(line), i+1)
	}
	return root
}

func withoutComment(line string) string {
	if strings.Contains(line, "#") {
		for _, span := range quotedOrComment.FindAllStringSubmatchIndex(line, -1) {
			if isComment := span[2] >= 0; isComment {
				line = line[:span[0]]
				break
			}
		}
	}
	return strings.TrimRight(line, " ")
}

func (r *treeReader) top() *node { return r.open[len(r.open)-1] }

func (r *treeReader) add(n *node) *node {
	r.top().children = append(r.top().children, n)
	return n
}

func (r *treeReader) enter(n *node) {
	if len(r.open) < maxDepth {
		r.open = append(r.open, n)
	}
}

func (r *treeReader) startItem(indent, line int) {
	r.enter(r.add(&node{indent: indent, line: line, isItem: true}))
}

// leave closes the nodes that cannot hold what starts at a column. A list may stand at its key's own column.
func (r *treeReader) leave(indent int, forItem bool) {
	for top := r.top(); top.indent != -1; top = r.top() {
		holds := top.indent < indent || top.indent == indent && forItem && !top.isItem
		if holds && top.indent != inFlow {
			return
		}
		r.open = r.open[:len(r.open)-1]
	}
}

func (r *treeReader) readLine(line string, number int) {
	rest := strings.TrimLeft(line, " ")
	indent := len(line) - len(rest)
	if mark := separator.FindString(rest); mark != "" {
		r.startDocument(indent, number)
		rest = rest[len(mark):]
	}
	if r.top().indent == inFlow {
		r.readFlow(rest, number)
		return
	}
	// A template's own lines stand at any column, and so say nothing of the shape.
	if rest == "" || strings.HasPrefix(rest, "{{") {
		r.add(&node{value: rest, line: number})
		return
	}
	for mark := itemMark.FindString(rest); mark != ""; mark = itemMark.FindString(rest) {
		r.leave(indent, true)
		r.startItem(indent, number)
		indent, rest = indent+len(mark), rest[len(mark):]
	}
	r.leave(indent, false)
	n := r.add(&node{indent: indent, line: number})
	if match := blockKey.FindStringSubmatch(rest); match != nil {
		n.key, rest = match[1]+match[2]+match[3], rest[len(match[0]):]
		r.enter(n)
	}
	r.readValue(n, rest)
}

// startDocument starts a document of the file or, where the mark is indented, one inside a block of text.
func (r *treeReader) startDocument(indent, number int) {
	r.leave(indent, false)
	if r.top().indent == -1 {
		r.open = r.open[:1]
		r.startItem(-1, number)
		return
	}
	// The new document takes the place of the key that holds the block.
	holder := r.top()
	r.open = r.open[:len(r.open)-1]
	r.enter(r.add(&node{indent: holder.indent, line: number}))
}

func (r *treeReader) readValue(n *node, text string) {
	anchor := ""
	for match := property.FindStringSubmatch(text); match != nil; match = property.FindStringSubmatch(text) {
		anchor, text = cmp.Or(match[1], anchor), text[len(match[0]):]
	}
	opensFlow := strings.HasPrefix(text, "[") || strings.HasPrefix(text, "{") && !strings.HasPrefix(text, "{{")
	switch alias, isAlias := r.anchors[strings.TrimPrefix(text, "*")]; {
	case opensFlow:
		r.readFlow(text, n.line)
	case isAlias && strings.HasPrefix(text, "*"):
		n.value = alias
	case !blockMark.MatchString(text):
		n.value = unquoted(text)
	}
	if anchor != "" {
		r.anchors[anchor] = n.value
	}
}

func unquoted(text string) string {
	if len(text) < 2 || text[0] != text[len(text)-1] || !strings.ContainsAny(text[:1], `"'`) {
		return text
	}
	return escapes.Replace(text[1 : len(text)-1])
}

// readFlow reads one line's worth of what stands inside brackets.
func (r *treeReader) readFlow(text string, number int) {
	var last *node
	for match := flowToken.FindStringSubmatch(text); match != nil; match = flowToken.FindStringSubmatch(text) {
		text = text[len(match[0]):]
		pending := r.pending
		r.pending = nil
		switch match[1] {
		case "{", "[":
			if pending == nil {
				pending = r.add(&node{line: number, isItem: true})
			}
			pending.indent = inFlow
			r.enter(pending)
		case "}", "]":
			if r.top().indent == inFlow {
				r.open = r.open[:len(r.open)-1]
			}
		case ":":
			if last != nil && last.key == "" {
				last.key, last.value, r.pending = last.value, "", last
			}
		case "":
			last = pending
			if last == nil {
				last = r.add(&node{line: number})
			}
			last.value = escapes.Replace(match[2]) + match[3] + strings.TrimSpace(match[4])
		}
	}
}
