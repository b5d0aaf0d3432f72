package rst

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"relnotes/internal/input/syntax"
	"relnotes/internal/input/syntax/sphinx"
)

// inliner turns a paragraph's markup into Markdown, with what the whole document defines.
type inliner struct {
	roles         sphinx.Roles
	targets       map[string]string
	substitutions map[string]string
	// anonymous holds the addresses that the links ending in two underscores take, in order.
	anonymous []string
	spans     []syntax.Span
}

var (
	target          = regexp.MustCompile("^\\.\\. +_(?:`([^`]+)`|((?:[^:\\\\]|\\\\.)+)):(?: +(.*))?$")
	anonymousTarget = regexp.MustCompile(`^(?:\.\. +__:|__) +(.*)$`)
	substitution    = regexp.MustCompile(`^\.\. +\|([^|]+)\| +replace:: +(.*)$`)
	embedded        = regexp.MustCompile(`(?s)^(.*?)\s*<([^<>]+)>$`)
)

// maxDefinitionBytes keeps a short name for a long text from multiplying the document.
const maxDefinitionBytes = 500

func newInliner(lines []syntax.Line) *inliner {
	in := &inliner{targets: map[string]string{}, substitutions: map[string]string{}}
	for i, line := range lines {
		if !isExplicit(line.Text) {
			continue
		}
		text := line.Text
		if next := syntax.At(lines, i+1); next.Indent > line.Indent && strings.HasSuffix(text, ":") {
			text += " " + next.Text
		}
		if len(text) <= maxDefinitionBytes {
			in.define(text)
		}
	}
	in.spans = in.markup()
	return in
}

func (in *inliner) define(text string) {
	if match := anonymousTarget.FindStringSubmatch(text); match != nil {
		in.anonymous = append(in.anonymous, match[1])
	} else if match := target.FindStringSubmatch(text); match != nil {
		in.targets[nameKey(match[1]+strings.ReplaceAll(match[2], `\`, ""))] = match[3]
	} else if match := substitution.FindStringSubmatch(text); match != nil {
		in.substitutions[nameKey(match[1])] = match[2]
	}
}

func nameKey(name string) string { return strings.ToLower(strings.Join(strings.Fields(name), " ")) }

const (
	roleName    = `([A-Za-z][\w+.-]*(?::[A-Za-z][\w+.-]*)*)`
	interpreted = "`((?:[^`\\\\]|\\\\.)+)`"
)

// fixedSpans are the markup that needs nothing from the rest of the document.
var fixedSpans = []syntax.Span{
	syntax.NewSpan("`", "``(.+?`*)``", func(m []string) string { return syntax.CodeSpan(m[1]) }).Anywhere(),
	syntax.NewSpan(`\`, `\\(?:\s|([[:punct:]]))`, func(m []string) string { return syntax.Escape(m[1]) }).Anywhere(),
	syntax.NewSpan("[", `(\[[\w#*.-]+\])_`, func(m []string) string { return syntax.Escape(m[1]) }),
	syntax.NewSpan("_", "_"+interpreted, func(m []string) string { return syntax.Escape(m[1]) }),
}

func (in *inliner) markup() []syntax.Span {
	link := func(m []string) string { return in.reference(m[1], m[2]) }
	emphasis := func(m []string) string { return m[1] + syntax.Inline(m[2], in.spans) + m[1] }
	leadingRole := func(m []string) string { return in.role(m[1], m[2]) }
	return append(slices.Clip(fixedSpans),
		syntax.NewSpan(":", ":"+roleName+":`?"+interpreted+"`?", leadingRole).Anywhere(),
		syntax.NewSpan("`", interpreted+":"+roleName+":", func(m []string) string { return in.role(m[2], m[1]) }),
		syntax.NewSpan("`", interpreted+"(__?)", link).Anywhere(),
		syntax.NewSpan("`", interpreted, func(m []string) string { return in.role("", m[1]) }),
		syntax.NewSpan("*", `(\*\*)([^\s*](?:[^*]*[^\s*\\])?)\*\*`, emphasis),
		syntax.NewSpan("*", `(\*)([^\s*](?:[^*]*[^\s*\\])?)\*`, emphasis),
		syntax.NewSpan("|", `\|([^\s|][^|]*)\|(_{0,2})`, in.substitute),
		syntax.NewSpan(syntax.Alphanumeric, `([A-Za-z0-9]+(?:[-._+][A-Za-z0-9]+)*)(__?)`, in.wordReference),
	)
}

var escapedSign = regexp.MustCompile(`\\([[:punct:]])`)

func (in *inliner) role(name, content string) string {
	return in.roles.Read(name, escapedSign.ReplaceAllString(content, "$1"))
}

func (in *inliner) inline(text string) string {
	spans := in.spans
	if !strings.Contains(text, "_") {
		spans = spans[:len(spans)-1] // The last is tried at every word, and needs an underscore.
	}
	converted := syntax.Inline(text, spans)
	if strings.Contains(text, ":`") {
		return sphinx.Tidy(converted)
	}
	return converted
}

// reference reads `text <address>`_ and `name`_. One that leads to a place in the document is only its text.
func (in *inliner) reference(content, underscores string) string {
	label, address := content, ""
	match := embedded.FindStringSubmatch(content)
	switch {
	case match != nil:
		label, address = cmp.Or(match[1], match[2]), match[2]
		if underscores == "_" && len(content) <= maxDefinitionBytes {
			in.targets[nameKey(label)] = cmp.Or(in.targets[nameKey(label)], address)
		}
	case underscores == "_":
		address = in.targets[nameKey(content)]
	case len(in.anonymous) > 0:
		address, in.anonymous = in.anonymous[0], in.anonymous[1:]
	}
	if name, isAlias := strings.CutSuffix(address, "_"); isAlias && !strings.Contains(name, "/") {
		address = in.targets[nameKey(strings.Trim(name, "`"))]
	}
	label = escapedSign.ReplaceAllString(label, "$1")
	if address == "" {
		return syntax.Escape(label)
	}
	return syntax.Link(label, address)
}

// wordReference reads name_ as a link only if the name is defined, since an identifier may end that way too.
func (in *inliner) wordReference(match []string) string {
	_, defined := in.targets[nameKey(match[1])]
	if match[2] == "_" && !defined || match[2] == "__" && len(in.anonymous) == 0 {
		return syntax.Escape(match[0])
	}
	return in.reference(match[1], match[2])
}

func (in *inliner) substitute(match []string) string {
	text, defined := in.substitutions[nameKey(match[1])]
	switch {
	case !defined:
		return "|" + syntax.Inline(match[1], in.spans) + "|"
	case match[2] == "_" && in.targets[nameKey(match[1])] != "":
		return syntax.Link(strings.Trim(text, "`*"), in.targets[nameKey(match[1])])
	}
	return syntax.Inline(strings.ReplaceAll(text, "|", `\|`), in.spans) // A definition cannot use itself.
}
