package goapi

import (
	"regexp"
	"slices"
	"strings"
)

// line is one line of an API list.
type line struct {
	pkg, platform string
	name          string // F, T or T.Member
	declaration   string
	value         string // set on a constant's value line, which has no declaration
	deprecated    bool
	proposal      string
}

var keywords = []string{"const", "var", "func", "method", "type"}

// IsLine reports whether text starts as a line of an API list does.
func IsLine(text string) bool {
	rest, ok := strings.CutPrefix(text, "pkg ")
	head, rest, found := strings.Cut(rest, ", ")
	keyword, _, _ := strings.Cut(rest, " ")
	return ok && found && strings.Count(head, " ") <= 1 && slices.Contains(keywords, keyword)
}

// parseLine reports false for a line that is cut off or otherwise not understood.
func parseLine(text string) (line, bool) {
	if !IsLine(text) || strings.HasSuffix(text, "...") {
		return line{}, false
	}
	var l line
	head, rest, _ := strings.Cut(text[len("pkg "):], ", ")
	l.pkg, l.platform, _ = strings.Cut(head, " ")
	l.platform = platformOf(strings.Trim(l.platform, "()"))
	if i := strings.LastIndex(rest, " #"); i >= 0 && i+2 < len(rest) && strings.Trim(rest[i+2:], "0123456789") == "" {
		rest, l.proposal = rest[:i], rest[i+2:]
	}
	rest, l.deprecated = strings.CutSuffix(rest, " //deprecated")
	l.declaration = rest
	keyword, rest, _ := strings.Cut(rest, " ")
	l.name = identifier(rest)
	switch keyword {
	case "const":
		if value, ok := strings.CutPrefix(rest[len(l.name):], " = "); ok {
			l.declaration, l.value = "", value
			if !strings.HasPrefix(value, `"`) {
				l.value, _, _ = strings.Cut(value, "  //") // the exact fraction follows
			}
		}
	case "method":
		receiver, method, _ := strings.Cut(rest, ") ")
		l.name = identifier(strings.TrimLeft(receiver, "(*")) + "." + identifier(method)
	case "type":
		l.name += member(rest)
	}
	return l, l.name != "" && l.name[0] != '.' && !strings.HasSuffix(l.name, ".") && validPath(l.pkg)
}

// platformOf returns a platform as "linux-amd64". One that is written "GOARCH=amd64" is that on every system, and
// becomes "amd64".
func platformOf(written string) string {
	return strings.TrimPrefix(written, "GOARCH=")
}

// member returns ".Name" for a field or an interface's method, and nothing for the type itself.
func member(declaration string) string {
	_, rest, found := strings.Cut(declaration, " struct, ")
	if !found {
		_, rest, found = strings.Cut(declaration, " interface, ")
	}
	if !found || rest == "unexported methods" {
		return ""
	}
	if embedded, ok := strings.CutPrefix(rest, "embedded "); ok {
		embedded, _, _ = strings.Cut(embedded, "[")
		rest = strings.TrimPrefix(embedded[strings.LastIndexByte(embedded, '.')+1:], "*")
	}
	return "." + identifier(rest)
}

func identifier(text string) string {
	for i := range len(text) {
		if c := text[i]; c != '_' && c < 0x80 && (c < '0' || c > '9') && (c|0x20 < 'a' || c|0x20 > 'z') {
			return text[:i]
		}
	}
	return text
}

var pathElement = regexp.MustCompile(`^[\w-][\w.-]*$`)

const maxPathBytes = 200

// validPath admits only import paths that are safe as folders of the site.
func validPath(pkg string) bool {
	for element := range strings.SplitSeq(pkg, "/") {
		if !pathElement.MatchString(element) || strings.HasPrefix(element, "index.") {
			return false
		}
	}
	return len(pkg) < maxPathBytes
}
