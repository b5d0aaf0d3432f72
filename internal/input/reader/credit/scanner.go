package credit

import (
	"path"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"relnotes/internal/core/model"
	"relnotes/internal/input/markdown"
)

var (
	// fillers may stand between the parts of an attribution.
	fillers = []string{"and", "by", "in", "via", "thanks", "thank", "you", "to", "pr", "prs", "contributed", "from"}
	// issueWords make the number after them an issue.
	issueWords = []string{"closes", "close", "closed", "fixes", "fix", "resolves", "issue", "issues", "refs", "ref"}
	byWords    = []string{"by", "thanks", "to", "you"}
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
