package history

import (
	"cmp"
	"regexp"
	"strings"

	"relnotes/internal/input/charset"
)

// message is what a commit's message says.
type message struct {
	// title is the subject or, for a merged PR, its title. It is empty if the merge does not give one.
	title string
	// request is a merged PR as a note would cite it, such as #12 or !31.
	request string
	// author is the owner of the fork that a merged PR came from.
	author string
	// wholeBranch is set for a merged PR whose commits are notes of their own.
	wholeBranch bool
	// breaking holds the paragraphs that announce a breaking change, and closes the issues that it closes.
	breaking, closes []string
}

// merges lists how forges and bots word the message of a merged PR, and the sign that its number takes.
var merges = []struct {
	pattern *regexp.Regexp
	sign    string
}{
	{regexp.MustCompile(`^Merge pull request #(?P<number>\d+)(?: from (?P<author>[\w-]+)/\S+| .*)?\s*(?P<title>.*)`), "#"},
	{regexp.MustCompile(`^Merge pull request '(?P<title>.*)' \(#(?P<number>\d+)\)`), "#"},
	{regexp.MustCompile(`^Merge .*\s+(?P<title>.*)(?s:.*)\nSee merge request \S*!(?P<number>\d+)`), "!"},
	{regexp.MustCompile(`^Merge (?s:.*)\nSee merge request \S*!(?P<number>\d+)`), "!"},
	{regexp.MustCompile(`^Merged in \S+ \(pull request #(?P<number>\d+)\)\s*(?P<title>.*)`), "#"},
	{regexp.MustCompile(`^Merged PR (?P<number>\d+): (?P<title>.*)`), "#"},
	{regexp.MustCompile(`^(?:Auto|Rollup) merge of #(?P<number>\d+) - (?P<author>[\w-]+):.*\s*(?P<title>.*)`), "#"},
	{regexp.MustCompile(`^Merge #(?P<number>\d+)\s+\d+: (?P<title>.*?)(?: r=\S+ a=(?P<author>[\w-]+))?(?:\n|$)`), "#"},
	{regexp.MustCompile(`^Merge (?:PR )?#(?P<number>\d+):? (?P<title>.*)`), "#"},
	{regexp.MustCompile(`^(?P<title>.*) \(#(?P<number>\d+)\)(?:\n|$)`), "#"},
}

var (
	breakingFooter = regexp.MustCompile(`(?m)^BREAKING[ -]CHANGES?:\s*\S.*(?:\n.*\S.*)*`)
	closingLine    = regexp.MustCompile(`(?im)^(?:close[sd]?|fix(?:e[sd])?|resolve[sd]?):? +(#\d+)\.?\s*$`)
	trailer        = regexp.MustCompile(`(?im)^[a-z]+(?:-[a-z]+)*-(?:by|to|id|on):.*$`)
	// address matches an email address, but not a package with its version, such as react@18.2.0 or x@latest.
	address = regexp.MustCompile(`<?(?:mailto:)?[\pL\d._%+\[\]-]+@(?:[\pL\d-]+\.)+\pL{2,}\b>?|<[^<>@\s]+@[^<>@\s]+>`)
)

// withheld stands where an email address did.
const withheld = "(address withheld)"

// publishable returns a text from Git without its trailers, email addresses and control characters.
func publishable(text string) string {
	text = charset.Clean(strings.ReplaceAll(text, "\r\n", "\n"))
	if strings.Contains(text, "@") {
		text = address.ReplaceAllString(text, withheld)
	}
	subject, body, _ := strings.Cut(strings.TrimSpace(text), "\n")
	if strings.Contains(body, "-") {
		body = trailer.ReplaceAllString(body, "")
	}
	return strings.TrimSpace(subject + "\n" + body)
}

func parse(written string) message {
	text := publishable(written)
	subject, body, _ := strings.Cut(text, "\n")
	m := message{title: subject}
	if strings.Contains(body, "BREAKING") {
		m.breaking = breakingFooter.FindAllString(body, -1)
	}
	if strings.Contains(body, "#") {
		for _, match := range closingLine.FindAllStringSubmatch(body, -1) {
			m.closes = append(m.closes, match[1])
		}
	}
	m.readMerge(text)
	return m
}

func (m *message) readMerge(text string) {
	for _, merge := range merges {
		match := merge.pattern.FindStringSubmatch(text)
		if match == nil {
			continue
		}
		field := func(name string) string {
			index := merge.pattern.SubexpIndex(name)
			if index < 0 {
				return ""
			}
			return strings.TrimSpace(match[index])
		}
		m.title, m.request, m.author = field("title"), merge.sign+field("number"), field("author")
		return
	}
}

// namesRequest reports whether a message is that of a merged or squashed PR.
func namesRequest(written string) bool { return parse(written).request != "" }

// subjectOf returns what a commit is about, in a line.
func subjectOf(written string) string {
	subject, _, _ := strings.Cut(publishable(written), "\n")
	return cmp.Or(parse(written).title, subject)
}
