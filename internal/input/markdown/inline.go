package markdown

import (
	"strings"
	"unicode"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
)

// emphasisParser leaves wildcards alone: the stars of */*, /livez/* and Class<*> open nothing.
type emphasisParser struct{ parser.InlineParser }

func (p emphasisParser) Parse(parent ast.Node, block text.Reader, context parser.Context) ast.Node {
	before := block.PrecendingCharacter()
	line, _ := block.PeekLine()
	node := p.InlineParser.Parse(parent, block, context)
	if run, ok := node.(*parser.Delimiter); ok && run.Char == '*' {
		inWord := before < unicode.MaxASCII && !unicode.IsSpace(before) && !strings.ContainsRune(`(["'*_~`, before)
		after := line[run.Length:]
		wildcard := len(after) > 0 && (after[0] == '/' ||
			run.Length == 1 && strings.IndexByte(`.>,)"'-=:]`, after[0]) >= 0)
		if inWord && (run.Length == 1 || before == '/') || wildcard {
			run.CanOpen = false
		}
	}
	return node
}

// strikeParser wants two tildes, so that "~1.2 to ~1.3" is not struck out.
type strikeParser struct{ parser.InlineParser }

func (p strikeParser) Parse(parent ast.Node, block text.Reader, context parser.Context) ast.Node {
	if line, _ := block.PeekLine(); len(line) < 2 || line[1] != '~' {
		return nil
	}
	return p.InlineParser.Parse(parent, block, context)
}
