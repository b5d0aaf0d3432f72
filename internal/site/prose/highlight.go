package prose

import (
	"html"
	"regexp"
	"strings"
	"sync"

	"github.com/alecthomas/chroma/v2"
	"github.com/alecthomas/chroma/v2/lexers"

	"relnotes/internal/input/markdown"
)

// maxCodeBytes is the size of the largest block that is highlighted. Some lexers are slow on long input.
const maxCodeBytes = 20_000

var codeBlock = regexp.MustCompile(`<pre><code class="language-([^"]+)">([^<]*)</code></pre>`)

// lexersByName holds a chroma.Lexer, or nil, for each language so far. Chroma is slow to find that it lacks one.
var lexersByName sync.Map

func highlight(text string) string {
	if !strings.Contains(text, `<code class="language-`) {
		return text
	}
	return codeBlock.ReplaceAllStringFunc(text, func(block string) string {
		match := codeBlock.FindStringSubmatch(block)
		coloured, ok := colour(lexerFor(match[1]), html.UnescapeString(match[2]))
		if !ok {
			return block
		}
		return `<pre><code class="chroma language-` + match[1] + `">` + coloured + "</code></pre>"
	})
}

// lexerAliases gives Chroma's name for the languages that GitHub knows by another.
var lexerAliases = map[string]string{
	"jsonc": "json", "json5": "javascript", "mjs": "javascript", "cjs": "javascript", "pycon": "python",
}

func lexerFor(language string) chroma.Lexer {
	known, ok := lexersByName.Load(language)
	if !ok {
		name := language
		if alias := lexerAliases[language]; alias != "" {
			name = alias
		}
		known, _ = lexersByName.LoadOrStore(language, lexers.Get(name))
	}
	lexer, _ := known.(chroma.Lexer)
	return lexer
}

// colour returns code with a span for each token that has a colour. Chroma's own formatter gives every
// name and bracket one, which makes a page several times as large.
func colour(lexer chroma.Lexer, code string) (string, bool) {
	if lexer == nil || len(code) > maxCodeBytes {
		return "", false
	}
	// Many lexers see the end of a comment only in a line end.
	tokens, err := chroma.Coalesce(lexer).Tokenise(nil, code+"\n")
	if err != nil {
		return "", false
	}
	var out strings.Builder
	rest := code
	for token := tokens(); token != chroma.EOF && rest != ""; token = tokens() {
		value := token.Value[:min(len(token.Value), len(rest))]
		if !strings.HasPrefix(rest, value) {
			return "", false
		}
		rest = rest[len(value):]
		if class := classOf(token.Type); class != "" {
			out.WriteString(`<span class="` + class + `">` + markdown.Escape(value) + "</span>")
		} else {
			out.WriteString(markdown.Escape(value))
		}
	}
	return out.String(), rest == ""
}

// colouredTypes are the tokens, and the families of them, to which prose.css gives a colour.
var colouredTypes = map[chroma.TokenType]bool{
	chroma.Keyword: true, chroma.OperatorWord: true, chroma.Comment: true,
	chroma.LiteralString: true, chroma.LiteralNumber: true,
	chroma.NameFunction: true, chroma.NameClass: true, chroma.NameDecorator: true, chroma.NameBuiltin: true,
	chroma.NameTag: true, chroma.NameAttribute: true, chroma.NameVariable: true,
	chroma.GenericInserted: true, chroma.GenericDeleted: true, chroma.GenericPrompt: true,
	chroma.GenericHeading: true, chroma.GenericSubheading: true,
}

func classOf(token chroma.TokenType) string {
	for _, family := range []chroma.TokenType{token, token.SubCategory(), token.Category()} {
		if colouredTypes[family] {
			return chroma.StandardTypes[family]
		}
	}
	return ""
}
