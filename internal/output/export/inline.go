package export

import (
	"html"
	"regexp"
	"strings"

	"relnotes/internal/core/model"
)

// The browser has the twins of literal and codeSpan. Both run testdata/literal.json.

var (
	// markup matches what could be read as Markdown, HTML or an entity. An underscore inside a word cannot.
	markup      = regexp.MustCompile("[\\\\`*<\\[\\]~|$]|&#?\\w+;|\\b_+|_+\\b")
	blockOpener = regexp.MustCompile(`^(\d*)(>|##|[-+#=.)](?: |$))`)
	backticks   = regexp.MustCompile("`+")
)

// literal keeps plain text from turning into markup wherever the Markdown is pasted.
func literal(text string) string {
	if !strings.ContainsAny(text, "\\`*<[]~|$&_") {
		return text
	}
	return markup.ReplaceAllStringFunc(text, func(found string) string {
		if found[0] == '_' {
			return strings.ReplaceAll(found, "_", `\_`)
		}
		return `\` + found
	})
}

// atLineStart keeps an escaped text from opening a heading, a quotation or a list.
func atLineStart(text string) string { return blockOpener.ReplaceAllString(text, `${1}\${2}`) }

func codeSpan(text string) string {
	text = strings.Join(strings.Fields(text), " ")
	fence := "`"
	for _, run := range backticks.FindAllString(text, -1) {
		if len(run) >= len(fence) {
			fence = run + "`"
		}
	}
	if fence != "`" {
		text = " " + text + " "
	}
	return fence + text + fence
}

var (
	// tag can only match a tag, because the renderer has escaped every other angle bracket.
	tag = regexp.MustCompile(`<(/?)(\w+)[^>]*>`)
	// openEnd is the end of a paragraph with no closing sign, such as a title, that another block follows.
	openEnd    = regexp.MustCompile(`([^.,:;!?。：>\s](?:</\w+>)*)(</p>\s*<(?:p|pre)\b)`)
	inlineTags = regexp.MustCompile(`^(?:a|b|i|u|s|em|strong|del|ins|span|kbd|sub|sup|mark|small)$`)
)

// listTag matches the tags that a list is made of.
var listTag = regexp.MustCompile(`<(/?)(ul|ol|li)\b[^>]*>`)

// outline returns a text as one line of Markdown, and the items of its lists as the lines of a list below that.
func outline(text model.Text) (line string, nested []string) {
	type item struct {
		depth int
		html  string
	}
	items, open, done := []item{{}}, []int{0}, 0
	for _, span := range listTag.FindAllStringSubmatchIndex(text.HTML, -1) {
		items[open[len(open)-1]].html += text.HTML[done:span[0]] + " "
		done = span[1]
		switch closes := span[3] > span[2]; {
		case text.HTML[span[4]:span[5]] != "li":
		case !closes:
			items, open = append(items, item{depth: len(open)}), append(open, len(items))
		case len(open) > 1:
			open = open[:len(open)-1]
		}
	}
	for _, it := range items[1:] {
		nested = append(nested, strings.Repeat("  ", it.depth)+"- "+oneLine(model.Text{HTML: it.html}))
	}
	return oneLine(model.Text{HTML: items[0].html + text.HTML[done:]}), nested
}

// oneLine returns a text as one line of Markdown that keeps its code spans, and has no other markup.
func oneLine(text model.Text) string {
	var out, pending strings.Builder
	flush := func(write func(string) string) {
		if plain := html.UnescapeString(pending.String()); strings.TrimSpace(plain) != "" {
			out.WriteString(write(plain))
		} else {
			out.WriteString(plain)
		}
		pending.Reset()
	}
	source, done := openEnd.ReplaceAllString(text.HTML, "$1:$2"), 0
	for _, span := range tag.FindAllStringSubmatchIndex(source, -1) {
		pending.WriteString(source[done:span[0]])
		done = span[1]
		closes, name := span[3] > span[2], source[span[4]:span[5]]
		switch {
		case name == "code" && closes:
			flush(codeSpan)
		case name == "code":
			flush(literal)
		case !inlineTags.MatchString(name):
			pending.WriteString(" ")
		}
	}
	pending.WriteString(source[done:])
	flush(literal)
	return atLineStart(strings.Join(strings.Fields(out.String()), " "))
}

// linkTo returns a link, or its label alone if the address is unknown or cannot stand in Markdown.
func linkTo(label, address string) string {
	if address == "" || strings.ContainsAny(address, " ()<>\\") {
		return literal(label)
	}
	return "[" + literal(label) + "](" + address + ")"
}
