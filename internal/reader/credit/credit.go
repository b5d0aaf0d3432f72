// Package credit reads attributions: the PRs, issues, commits and authors
// that a changelog writes before or after a note's text.
package credit

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"relnotes/internal/markdown"
	"relnotes/internal/model"
)

// Credit is one attribution.
type Credit struct {
	Links, Authors []model.Link
	// Mismatches lists the links whose label and address give different numbers.
	Mismatches []model.Link
}

// Empty reports whether nothing was credited.
func (c *Credit) Empty() bool { return len(c.Links)+len(c.Authors) == 0 }

// Add appends another attribution.
func (c *Credit) Add(other Credit) {
	c.Links = append(c.Links, other.Links...)
	c.Authors = append(c.Authors, other.Authors...)
	c.Mismatches = append(c.Mismatches, other.Mismatches...)
}

// Give puts the attribution on a note, and passes each mismatch to warn.
func (c *Credit) Give(note *model.Note, line int, warn func(line int, code, format string, args ...any)) {
	for _, link := range c.Links {
		note.AddLink(link)
	}
	for _, author := range c.Authors {
		note.AddAuthor(author)
	}
	for _, link := range c.Mismatches { // either side may be the wrong one, so the note answers to both
		if target := parseTarget(link.URL); len(note.Refs) > 0 {
			note.AddRef(target.kind + "-" + target.number)
			note.AddRef(target.kind + "-" + digits(link.Label))
		}
		warn(line, "label-mismatch", "the label %s disagrees with its link %s; both are kept as written", link.Label, link.URL)
	}
}

// Parser reads the attributions of one document.
type Parser struct {
	// Repository is the document's own; a number in another one is no ref.
	Repository string
}

var (
	// fillers may stand between the parts of an attribution.
	fillers = []string{"and", "by", "in", "via", "thanks", "thank", "you", "to", "pr", "prs", "contributed", "from"}
	// issueWords make the number after them an issue.
	issueWords = []string{"closes", "close", "closed", "fixes", "fix", "resolves", "issue", "issues", "refs", "ref"}
	byWords    = []string{"by", "thanks", "to", "you"}

	trackerID = regexp.MustCompile(`^(?:[A-Z][A-Z0-9]{1,11}-|b/)\d{1,12}$`)
)

// scanner reads the parts of one attribution.
type scanner struct {
	Parser
	Credit
	depth    int // of brackets
	previous string
}

// next consumes one part or filler from text, or reports false.
func (s *scanner) next(text string) (string, bool) {
	switch c := text[0]; {
	case c == ' ', c == '\n', c == '\t', c == ',', c == ';', c == '&', strings.HasPrefix(text, `\[`), strings.HasPrefix(text, `\]`):
		return text[1:], true
	case c == '[':
		if label, address, rest, ok := markdown.CutLink(text); ok && s.link(label, address) {
			return rest, true
		}
		fallthrough
	case c == '(':
		s.depth++
		return text[1:], s.depth <= 3
	case c == ')', c == ']':
		s.depth--
		return text[1:], s.depth >= 0
	case strings.HasPrefix(text, "（"), strings.HasPrefix(text, "）"):
		_, ok := s.next(norm.NFKC.String(text[:len("（")])) // its ASCII twin
		return text[len("（"):], ok
	}
	end := strings.IndexAny(text, " \n\t,;()[]（）")
	if end < 0 {
		end = len(text)
	}
	word := strings.TrimRight(text[:end], ".:!")
	return text[len(word):], word != "" && s.word(word)
}

func (s *scanner) word(word string) bool {
	lower := strings.ToLower(word)
	plain := strings.Trim(word, "`\\<>")
	switch {
	case slices.Contains(fillers, lower), slices.Contains(issueWords, lower), word == "-", word == "/":
		s.previous = lower
	case isNumbered(plain):
		kind := "pr-"
		if slices.Contains(issueWords, s.previous) {
			kind = "issue-"
		}
		s.Links = append(s.Links, model.Link{Label: plain, Ref: kind + digits(plain)})
	case word[0] == '@' && isHandle(word[1:]) && (s.depth > 0 || slices.Contains(byWords, s.previous) || len(s.Links)+len(s.Authors) > 0):
		s.Authors = append(s.Authors, model.Link{Label: word[1:]})
	case markdown.Web(plain):
		target := parseTarget(plain)
		return target.kind != "" && s.link("#"+target.number, plain)
	case isCommit(plain) && s.depth > 0:
		s.Links = append(s.Links, model.Link{Label: plain})
	default:
		return false
	}
	return true
}

// link takes a Markdown link if it names a PR, an issue, a commit or a person.
func (s *scanner) link(label, address string) bool {
	label = strings.Trim(strings.ReplaceAll(label, `\`, ""), " \n`*")
	target := parseTarget(address)
	link := model.Link{Label: label}
	if markdown.Web(address) {
		link.URL = address
	}
	number := digits(label)
	switch {
	case strings.HasPrefix(label, "@") && !strings.ContainsAny(label, " /"):
		link.Label = label[1:]
		s.Authors = append(s.Authors, link)
		return true
	case number != "" && (isNumbered(label) || target.kind != "" && len(strings.Fields(label)) <= 2 && number == target.number):
		link.Ref = s.ref(link, number, target)
	case isCommit(label) || strings.Contains(address, "/commit/") && len(label) >= 7 && strings.HasPrefix(path.Base(address), label):
	case IsTrackerID(label):
		link.Ref = TrackerRef(label)
	case isProfile(label, address) && (s.depth > 0 || s.previous != ""):
		s.Authors = append(s.Authors, link)
		return true
	default:
		return false
	}
	s.Links = append(s.Links, link)
	return true
}

func (s *scanner) ref(link model.Link, number string, target target) string {
	if target.kind == "" {
		if strings.Contains(link.URL, "issue") || strings.Contains(link.URL, "bug") {
			return "issue-" + number
		}
		return "pr-" + number
	}
	if target.number != number {
		s.Mismatches = append(s.Mismatches, link)
		if len(target.number) > len(number) { // the usual slip is a dropped digit
			number = target.number
		}
	}
	if s.Repository != "" && !strings.EqualFold(path.Base(s.Repository), path.Base(target.repository)) {
		return ""
	}
	return target.kind + "-" + number
}

// IsTrackerID reports whether label is an id such as KT-61914.
func IsTrackerID(label string) bool {
	return len(label) < 26 && trackerID.MatchString(label) && !strings.HasPrefix(label, "UTF-") && !strings.HasPrefix(label, "SHA-")
}

// TrackerRef returns the ref for an id such as KT-61914.
func TrackerRef(label string) string { return strings.ToLower(strings.ReplaceAll(label, "/", "-")) }

// digits returns the number that text ends with.
func digits(text string) string { return text[len(strings.TrimRight(text, "0123456789")):] }

func isNumbered(word string) bool {
	number := digits(word)
	prefix := word[:len(word)-len(number)]
	return number != "" && len(number) <= 9 && number[0] != '0' && (prefix == "#" || prefix == "!" || prefix == "GH-" || prefix == "PR#")
}

func isCommit(word string) bool {
	return len(word) >= 7 && len(word) <= 40 && strings.Trim(word, "0123456789abcdef") == "" && strings.ContainsAny(word, "abcdef") && strings.ContainsAny(word, "0123456789")
}

func isHandle(name string) bool {
	return name != "" && !strings.ContainsFunc(name, func(r rune) bool {
		return r != '-' && r != '_' && r != '.' && (r < '0' || r > '9') && (r|0x20 < 'a' || r|0x20 > 'z')
	})
}

func isProfile(label, address string) bool {
	name := strings.TrimSuffix(label, "[bot]")
	address = strings.Replace(strings.TrimSuffix(address, "/"), "/apps/", "/", 1)
	return isHandle(name) && strings.Count(address, "/") == 3 && strings.EqualFold(path.Base(address), name)
}

// Bracket reads the attribution in parentheses that text starts with, and returns its length.
func (p Parser) Bracket(text string) (Credit, int) {
	s := scanner{Parser: p}
	for rest := text; rest != ""; {
		var ok bool
		if rest, ok = s.next(rest); !ok {
			break
		}
		if s.depth == 0 {
			if s.Empty() {
				break
			}
			return s.Credit, len(text) - len(rest)
		}
		if rest == "" && len(s.Authors) > 0 { // the closing bracket was lost
			return s.Credit, len(text)
		}
	}
	return Credit{}, 0
}

// Run reads as much attribution as text starts with, and returns its length.
func (p Parser) Run(text string) (Credit, int) {
	s := scanner{Parser: p}
	var whole Credit
	length, parts := 0, 0
	for rest := text; rest != ""; {
		var ok bool
		if rest, ok = s.next(rest); !ok {
			break
		}
		if count := len(s.Links) + len(s.Authors); s.depth == 0 && count > parts {
			whole, length, parts = s.Credit, len(text)-len(rest), count
		}
	}
	return whole, length
}
