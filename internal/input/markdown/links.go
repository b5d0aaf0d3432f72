package markdown

import (
	"regexp"
	"strings"
)

var definitionLine = regexp.MustCompile(
	`^ *\[([^\]^][^\]]*)\]:[ \t]*<?([^\s<>]*[/#.][^\s<>]*)>?(?:\s+["'(].*["')])?\s*$`)

// definitions maps a link label to its address.
type definitions map[string]string

func labelKey(label string) string {
	return strings.ToLower(strings.Join(strings.Fields(label), " "))
}

// take records line and returns nothing if it is a link definition; any other line it returns as it is.
func (d definitions) take(line string) string {
	if !strings.HasPrefix(strings.TrimLeft(line, " "), "[") || !strings.Contains(line, "]:") {
		return line
	}
	match := definitionLine.FindStringSubmatch(line)
	if match == nil {
		return line
	}
	if key := labelKey(match[1]); d[key] == "" {
		d[key] = match[2]
	}
	return ""
}

func (d definitions) inlineAll(blocks []Block) {
	for i := range blocks {
		if block := &blocks[i]; block.Kind != Code {
			block.Text, block.Raw = d.inline(block.Text), d.inline(block.Raw)
			d.inlineAll(block.Children)
		}
	}
}

// inline rewrites [text][label], [label][] and [label] as [text](address).
func (d definitions) inline(text string) string {
	var out strings.Builder
	done := 0
	for i := 0; i < len(text); i++ {
		switch text[i] {
		case '\\':
			i++
		case '`':
			i = skipCode(text, i) - 1
		case '[':
			label, end := bracketed(text, i, '[', ']')
			if end < 0 || strings.HasPrefix(text[end:], "(") {
				continue
			}
			key, next := label, end
			if named, stop := bracketed(text, end, '[', ']'); stop >= 0 {
				next = stop
				if named != "" {
					key = named
				}
			}
			// The cap keeps a short label for a long address from multiplying the document.
			if address := d[labelKey(key)]; address != "" && out.Len() < 20*len(text)+2000 {
				out.WriteString(text[done:end] + "(" + address + ")")
				done, i = next, next-1
			}
		}
	}
	if done == 0 {
		return text
	}
	return out.String() + text[done:]
}

// bracketed returns what stands between the bracket at start and its partner, and the offset after that, or -1.
func bracketed(text string, start int, opener, closer byte) (string, int) {
	const reach, maxDepth = 1000, 8
	if start >= len(text) || text[start] != opener {
		return "", -1
	}
	depth := 0
	for i := start; i < min(len(text), start+reach); i++ {
		switch text[i] {
		case '\\':
			i++
		case opener:
			depth++
			if depth > maxDepth {
				return "", -1
			}
		case closer:
			depth--
			if depth == 0 {
				return text[start+1 : i], i + 1
			}
		}
	}
	return "", -1
}

// CutLink reads the inline link that text starts with.
func CutLink(text string) (label, address, rest string, ok bool) {
	label, end := bracketed(text, 0, '[', ']')
	if end < 0 {
		return "", "", text, false
	}
	address, end = bracketed(text, end, '(', ')')
	if end < 0 {
		return "", "", text, false
	}
	address, _, _ = strings.Cut(strings.TrimSpace(address), " ") // a title may follow
	return label, strings.Trim(address, "<>"), text[end:], true
}

// Web reports whether an address is an http or https URL with a host.
func Web(address string) bool {
	scheme, rest, _ := strings.Cut(address[:min(len(address), len("https://x"))], "://")
	isWeb := strings.EqualFold(scheme, "https") || strings.EqualFold(scheme, "http")
	return isWeb && rest != "" && strings.IndexByte("/?#", rest[0]) < 0
}
