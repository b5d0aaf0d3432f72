package asciidoc

import (
	"cmp"
	"regexp"
	"strings"

	"relnotes/internal/input/syntax"
)

// inliner turns a paragraph's markup into Markdown, with the attributes that the document has defined so far.
type inliner struct {
	attributes map[string]string
}

// newInliner starts with the attributes that Asciidoctor itself sets when it makes HTML.
func newInliner() *inliner {
	attributes := map[string]string{
		"nbsp": " ", "sp": " ", "plus": "+", "backend": "html5", "basebackend": "html", "filetype": "html",
		"doctype": "article", "outfilesuffix": ".html",
	}
	const flags = "empty zwsp asciidoctor backend-html5 basebackend-html filetype-html doctype-article"
	for name := range strings.FieldsSeq(flags) {
		attributes[name] = ""
	}
	return &inliner{attributes}
}

// maxAttributeBytes keeps a short name for a long text from multiplying the document.
const maxAttributeBytes = 500

var attribute = regexp.MustCompile(`^:(!?[\w-]+!?):(?: +(.*))?$`)

// take sets or unsets the attribute that a line names, and reports whether it names one.
func (in *inliner) take(line syntax.Line) bool {
	match := attribute.FindStringSubmatch(line.Text)
	if match == nil {
		return false
	}
	name, value := strings.ToLower(strings.Trim(match[1], "!")), in.expand(match[2])
	if strings.Contains(match[1], "!") {
		delete(in.attributes, name)
	} else if len(value) <= maxAttributeBytes {
		in.attributes[name] = value
	}
	return true
}

// reference is an attribute in braces. Projects that define theirs in another file link PRs as {pull}12[#12].
var reference = regexp.MustCompile(`\{([\w-]+)\}(?:[\w/]*\d\[(#\d+)\])?`)

func (in *inliner) expand(text string) string {
	return reference.ReplaceAllStringFunc(text, func(found string) string {
		match := reference.FindStringSubmatch(found)
		value, defined := in.attributes[strings.ToLower(match[1])]
		switch {
		case defined:
			return value + found[len(match[1])+len("{}"):]
		case match[2] != "" && strings.Contains(match[1], "issue"):
			return "issue " + match[2]
		}
		return cmp.Or(match[2], found)
	})
}

func (in *inliner) inline(text string) string {
	return syntax.Inline(strings.ReplaceAll(in.expand(text), " +\n", "\n"), spans)
}

var spans []syntax.Span

func init() { // Emphasis holds other spans, so the list refers to itself.
	nested := func(sign string) func([]string) string {
		return func(match []string) string { return sign + syntax.Inline(match[1], spans) + sign }
	}
	code := func(match []string) string { return syntax.CodeSpan(match[1]) }
	typed := func(match []string) string { return syntax.Escape(match[1]) }
	link := func(match []string) string {
		return syntax.Link(cmp.Or(strings.Trim(match[2], `^"`), match[1]), match[1])
	}
	spans = []syntax.Span{
		syntax.NewSpan("`", "`\\+(.+?)\\+`", code),
		syntax.NewSpan("`", "``(.+?)``", code).Anywhere(),
		syntax.NewSpan("`", "`([^`]+)`", code).Anywhere(),
		syntax.NewSpan("+", `\+{1,3}([^\s+](?:[^+]*[^\s+])?)\+{1,3}`, typed),
		syntax.NewSpan("p", `pass:\w*\[([^\]]*)\]`, typed),
		syntax.NewSpan("*", `\*\*?([^\s*](?:[^*]*[^\s*])?)\*\*?`, nested("**")),
		syntax.NewSpan("_", `_([^\s_](?:[^_]*[^\s_])?)_`, nested("*")),
		syntax.NewSpan("[", `\[\.?[\w.-]+\]##?([^\s#](?:[^#]|#\d)*?)##?`, nested("")), // The role is only a style.
		syntax.NewSpan("hl", `(?:link:)?(https?://[^\s\[\]]+)\[([^\]]*)\]`, link),
		syntax.NewSpan("l", `link:([^\s\[\]]+)\[([^\]]*)\]`, link),
		syntax.NewSpan("i", `image::?([^\s\[\]]+)\[([^\]]*)\]`,
			func(match []string) string { return "!" + link(match) }),
		syntax.NewSpan("x", `xref:[^\s\[\]]+\[([^\]]+)\]`, typed),
		syntax.NewSpan("<", `<<(?:[^\s,<>]+, *)?([^<>]+)>>`, typed),
		// An anchor and a concealed term of the index show nothing.
		syntax.NewSpan("[(i", `(?:\[\[[\w.-]+\]\]|\(\(\([^()]+\)\)\)|indexterm:\[[^\]]*\])`,
			func([]string) string { return "" }).Anywhere(),
	}
}
