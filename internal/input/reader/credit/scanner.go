package credit

import (
	"path"
	"slices"
	"strings"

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

const maxBracketDepth = 3

// scanner reads the parts of one attribution in the core forms. Anchors depend
// on what it takes, so a new form belongs in wideScanner and not here.
type scanner struct {
	Parser
	Credit
	depth    int    // of brackets
	previous string // the last filler or issue word, in lower case
}

// next consumes one part or filler from text, or reports false.
func (s *scanner) next(text string) (string, bool) {
	switch c := text[0]; {
	case strings.IndexByte(" \n\t,;&", c) >= 0, strings.HasPrefix(text, `\[`), strings.HasPrefix(text, `\]`):
		return text[1:], true
	case c == '[':
		label, address, rest, isLink := markdown.CutLink(text)
		if isLink && s.link(label, address) {
			return rest, true
		}
		return text[1:], s.open()
	case c == '(':
		return text[1:], s.open()
	case c == ')', c == ']':
		return text[1:], s.close()
	case strings.HasPrefix(text, "（"):
		return text[len("（"):], s.open()
	case strings.HasPrefix(text, "）"):
		return text[len("）"):], s.close()
	}
	word := firstWord(text)
	return text[len(word):], word != "" && s.word(word)
}

func (s *scanner) open() bool {
	s.depth++
	return s.depth <= maxBracketDepth
}

func (s *scanner) close() bool {
	s.depth--
	return s.depth >= 0
}

// firstWord returns text up to the first space or bracket, less the punctuation that ends a sentence.
func firstWord(text string) string {
	if end := strings.IndexAny(text, " \n\t,;()[]（）"); end >= 0 {
		text = text[:end]
	}
	return strings.TrimRight(text, ".:!")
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
	case word[0] == '@' && isHandle(word[1:]) && s.expectsAuthor():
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

// expectsAuthor reports whether a word with @ is a person here, rather than a decorator in a sentence.
func (s *scanner) expectsAuthor() bool {
	return s.depth > 0 || slices.Contains(byWords, s.previous) || !s.Empty()
}

// linkTo returns a link under its label without markup. It keeps only an address on the web.
func linkTo(label, address string) model.Link {
	link := model.Link{Label: strings.Trim(strings.ReplaceAll(label, `\`, ""), " \n`*")}
	if markdown.Web(address) {
		link.URL = address
	}
	return link
}

// link takes a Markdown link if it names a PR, an issue, a commit or a person.
func (s *scanner) link(label, address string) bool {
	link := linkTo(label, address)
	label = link.Label
	target := parseTarget(address)
	switch {
	case strings.HasPrefix(label, "@") && !strings.ContainsAny(label, " /"):
		link.Label = label[1:]
		s.Authors = append(s.Authors, link)
		return true
	case isNumbered(label), target.labelledBy(label):
		link.Ref = s.ref(link, digits(label), target)
	case namesCommit(label, address):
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

func namesCommit(label, address string) bool {
	if isCommit(label) {
		return true
	}
	isCommitPage := strings.Contains(address, "/commit/")
	return isCommitPage && len(label) >= minCommitDigits && strings.HasPrefix(path.Base(address), label)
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
		if len(target.number) > len(number) { // The usual slip is a dropped digit.
			number = target.number
		}
	}
	if !s.owns(target.repository) {
		return ""
	}
	return target.kind + "-" + number
}
