// Package mdx reads Markdown that has components, such as <Update> or <Tabs>, around its text.
package mdx

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"relnotes/internal/input/markdown"
	"relnotes/internal/input/syntax"
)

// Syntax claims a file by its ending, or by a line outside code that only MDX has.
var Syntax = syntax.Syntax{Claims: claims, Cut: cut}

// tag has three groups: the slash of a closer, the component's name and its properties.
// A property's value is a string, or an expression that may have braces in it.
const tag = `<(/?)([A-Z][\w.]*)((?:[\s/](?:"[^"]*"|'[^']*'|\{(?:[^{}]|\{[^{}]*\})*\}|[^<>"'{}])*)?)>`

var (
	ownLine = regexp.MustCompile(`^ *` + tag + ` *(?:\n|$)`)
	// codeOrTag matches code too, so that a tag shown in code is passed over.
	codeOrTag = regexp.MustCompile("``.*?``|`[^`]*`|\\\\<|" + tag)
	property  = regexp.MustCompile(`(\w+)=(?:"([^"]*)"|'([^']*)')`)
	statement = regexp.MustCompile(`^(?:import .*["'{]|export (?:const|default|function|let|\{))`)
	sign      = regexp.MustCompile(`(?m)^(?:</[A-Z][\w.]*> *$|import .* from ["']@(?:theme|site)/)`)
)

func claims(document syntax.Document) bool {
	if document.HasEnding(".mdx") {
		return true
	}
	return document.NamedMarkdown() && slices.ContainsFunc(document.Markdown, hasSign)
}

func hasSign(block markdown.Block) bool {
	mayHave := strings.Contains(block.Text, "</") || strings.Contains(block.Text, "import ")
	return mayHave && block.Kind != markdown.Code && !strings.Contains(block.Text, "```") && sign.MatchString(block.Text)
}

// wrapper is a component whose closer has not come yet.
type wrapper struct {
	// shift is by how much the lines in it move left. MDX has no indented code, so authors indent them freely.
	shift int
	isBox bool
}

type unwrapper struct {
	texts []string
	lines []syntax.Line
	open  []wrapper
	// closed has the components that the document closes. A name in angle brackets that it never closes is text.
	closed map[string]bool
}

func cut(document syntax.Document) ([]markdown.Block, []markdown.Problem) {
	u := unwrapper{texts: strings.Split(document.Text, "\n"), lines: syntax.Lines(document.Text)}
	u.closed = map[string]bool{}
	for _, match := range codeOrTag.FindAllStringSubmatch(document.Text, -1) {
		u.closed[match[2]] = u.closed[match[2]] || match[1] != ""
	}
	fenced := markdown.FencedLines(u.texts)
	for i := 0; i < len(u.texts); i++ {
		spaces := len(u.texts[i]) - len(strings.TrimLeft(u.texts[i], " "))
		u.texts[i] = u.texts[i][min(spaces, u.inner().shift):]
		switch {
		case fenced[i]:
		case syntax.At(u.lines, i-1).Blank() && len(u.open) == 0 && statement.MatchString(u.texts[i]):
			for ; !syntax.At(u.lines, i).Blank(); i++ {
				u.texts[i] = ""
			}
		case strings.Contains(u.texts[i], "<"):
			i = u.unwrap(i)
		}
	}
	return markdown.Outline(strings.Join(u.texts, "\n"))
}

func (u *unwrapper) inner() wrapper {
	if len(u.open) == 0 {
		return wrapper{}
	}
	return u.open[len(u.open)-1]
}

func (u *unwrapper) isComponent(tag []string) bool {
	return tag != nil && tag[2] != "" && (u.closed[tag[2]] || strings.HasSuffix(tag[3], "/"))
}

// unwrap takes the tags out of a line, and returns the index of the last line that they take.
func (u *unwrapper) unwrap(i int) int {
	const longestTag = 20 // in lines
	match := ownLine.FindStringSubmatch(strings.Join(u.texts[i:min(len(u.texts), i+longestTag)], "\n"))
	if !u.isComponent(match) {
		u.texts[i] = codeOrTag.ReplaceAllStringFunc(u.texts[i], func(found string) string {
			if inline := codeOrTag.FindStringSubmatch(found); u.isComponent(inline) {
				return titleOf(propertiesOf(inline))
			}
			return found
		})
		return i
	}
	last := i + strings.Count(strings.TrimSpace(match[0]), "\n")
	margin := match[0][:strings.IndexByte(match[0], '<')]
	clear(u.texts[i : last+1])
	if match[1] != "" {
		if u.inner().isBox {
			u.texts[i] = margin + ":::"
		}
		u.open = u.open[:max(0, len(u.open)-1)]
		return last
	}
	properties := propertiesOf(match)
	kind := strings.ToLower(cmp.Or(properties["type"], properties["variant"], match[2]))
	opened := wrapper{isBox: markdown.IsAlertType(kind) && !strings.HasSuffix(match[3], "/")}
	switch {
	case opened.isBox:
		u.texts[i] = margin + ":::" + kind + " " + properties["title"]
	case match[2] == "Update" && properties["label"] != "":
		u.release(i, properties)
	default:
		u.texts[i] = margin + titleOf(properties)
	}
	if !strings.HasSuffix(match[3], "/") {
		opened.shift = max(0, syntax.At(u.lines, syntax.SkipBlank(u.lines, last+1)).Indent-len(margin))
		u.open = append(u.open, opened)
	}
	return last
}

func propertiesOf(tag []string) map[string]string {
	properties := map[string]string{}
	for _, match := range property.FindAllStringSubmatch(strings.Join(strings.Fields(tag[3]), " "), -1) {
		properties[match[1]] = match[2] + match[3]
	}
	return properties
}

// titleOf returns what a component shows of its own properties: a picture, a link or a title.
func titleOf(properties map[string]string) string {
	title := cmp.Or(properties["title"], properties["label"], properties["text"])
	switch {
	case properties["src"] != "":
		return "!" + syntax.Link(cmp.Or(properties["alt"], title), properties["src"])
	case properties["href"] != "" && title != "":
		return syntax.Link(title, properties["href"])
	case title != "":
		return "**" + syntax.Escape(title) + "** "
	}
	return ""
}

// release makes a heading of Mintlify's <Update>, or adds to the heading above it that has its label.
func (u *unwrapper) release(i int, properties map[string]string) {
	above := i - 1
	for above >= 0 && u.lines[above].Blank() {
		above--
	}
	title := syntax.At(u.lines, above).Text
	if strings.HasPrefix(title, "#") && strings.Contains(title, properties["label"]) {
		i = above
	} else {
		u.texts[i] = "## " + syntax.Escape(properties["label"])
	}
	if description := properties["description"]; !strings.Contains(u.texts[i], description) {
		u.texts[i] += " - " + syntax.Escape(description)
	}
}
