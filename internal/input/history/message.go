package history

import (
	"regexp"
	"strings"

	"relnotes/internal/input/charset"
	"relnotes/internal/input/markdown"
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
	// breaking holds the footers that announce a breaking change, and closes the issues that it closes.
	breaking, closes []string
	// breakingSubjects holds those of a squash's commits that are marked as breaking.
	breakingSubjects []string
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
	trailer = regexp.MustCompile(`(?im)^[a-z]+(?:-[a-z]+)*-(?:by|to|id|on):.*$`)
	// toolLine matches what OpenStack's and Maven's release tools write into a tag.
	toolLine = regexp.MustCompile(`(?m)^(?:meta:[\w:+-]+:|\[maven-release-plugin\] +copy for tag ).*\n?`)
	// address matches an email address, but not a package with its version, such as react@18.2.0 or x@latest.
	address = regexp.MustCompile(`<?(?:mailto:)?[\pL\d._%+\[\]-]+@(?:[\pL\d-]+\.)+\pL{2,}\b>?|<[^<>@\s]+@[^<>@\s]+>`)
)

// withheld stands where an email address did.
const withheld = "(address withheld)"

// clean returns a text from Git without its comments, email addresses and control characters.
func clean(text string) string {
	text = markdown.Uncomment(charset.Clean(text))
	if strings.Contains(text, "@") {
		text = address.ReplaceAllString(text, withheld)
	}
	return strings.TrimRight(strings.TrimLeft(text, " \t"), " \t\n")
}

// publishable returns a tag's message without the lines that are meant for tools.
func publishable(written string) string {
	subject, body, _ := strings.Cut(toolLine.ReplaceAllString(clean(written), ""), "\n")
	return strings.TrimSpace(subject + "\n" + trailer.ReplaceAllString(body, ""))
}

func parse(written string, byBot bool) message {
	text := clean(written)
	subject, body, _ := strings.Cut(text, "\n")
	m := message{title: strings.TrimSpace(subject)}
	m.readMerge(text)
	if strings.Contains(body, "BREAKING") || strings.Contains(body, "!:") || strings.Contains(body, "#") {
		m.readBody(ownWords(m.title, body, byBot), isSquash(text))
	}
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
		m.title = trailer.ReplaceAllString(field("title"), "")
		m.request, m.author = merge.sign+field("number"), field("author")
		return
	}
}
