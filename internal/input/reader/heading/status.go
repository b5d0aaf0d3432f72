package heading

import (
	"regexp"
	"strings"

	"relnotes/internal/input/markdown"
)

const dateNouns = `release[ -]?date|released?(?: on| at)?|published(?: on)?|date|on|datum|fecha|veröffentlicht am` +
	`|publiée? le|дата|发布日期|发布于|日期|リリース日`

var (
	// dateWords may stand beside a date without being worth keeping.
	dateWords = anyOf(`^`, `[\s:：]*$`, dateNouns)
	// danglingDateWords are what is left of "stable, released on 2020-01-17" when its date is taken.
	danglingDateWords = anyOf(`[\s,(]+`, `\W*$`, `released(?: on| at)?`)
	// dateSentence opens a line that gives the date and says more, which is kept.
	dateSentence = anyOf(`^\W*`, `\W*$`, dateNouns, `.{0,40}\b(?:was|were) released(?: on)?`)
	// pendingLine is a whole line that says that a version is still to come.
	pendingLine = anyOf(`^(?:(?:`+dateNouns+`)[\s:]+)?`, `$`,
		`unreleased|not (?:yet )?released(?: yet)?|tb[acd]|in development|under development|in progress|upcoming`,
		`(?:this (?:version|release) is )not yet released.*`, `[xy?]{4}-[xm?]{2}-[xd?]{2}`)
	yankedLine = anyOf(`^(?:this (?:version|release) (?:was|is|has been) )?`, `(?:$|[.:,;]| because| due| from)`,
		yankedWords...)
	timeTag     = regexp.MustCompile(`</?time\b[^<>]*>`)
	sentenceEnd = regexp.MustCompile(`^\W*$|^[*_)]*[.,;] `)
)

const maxStatusBytes = 160

// IsStatusLine reports whether a line under a release's heading only gives its date, or says that it is not out.
func IsStatusLine(line string) bool {
	if len(line) > maxStatusBytes {
		return false
	}
	when, others := cutDate(line)
	return pendingLine.MatchString(words(line)) || when.found() && isOnlyDateWords(others)
}

func isOnlyDateWords(text string) bool {
	return words(text) == "" || dateWords.MatchString(words(text))
}

// takeStatusLine reads the first line of the block after a heading, which may give the
// release's date or say that it is not out. A line that says nothing else is taken out of the block.
func (s *Start) takeStatusLine(block *markdown.Block) {
	line, rest, _ := strings.Cut(block.Text, "\n")
	if block.Kind == markdown.Code || block.Kind == markdown.Item && rest != "" {
		return
	}
	if len(line) > maxStatusBytes { // Its first sentence may still give the date.
		line = strings.ToValidUTF8(line[:maxStatusBytes], "") + " and more"
	}
	plain := markdown.Plain(timeTag.ReplaceAllString(strings.TrimLeft(line, "> "), ""))
	isProse := block.Kind == markdown.Paragraph
	s.yanked = s.yanked || isProse && yankedLine.MatchString(words(plain))
	if s.date.found() {
		return
	}
	when, others := cutDate(plain)
	switch {
	case isProse && s.version.Numbered() && pendingLine.MatchString(words(plain)):
		s.pending = true
	case !when.found():
		return
	case isOnlyDateWords(others):
		s.date = when
	default:
		before, after, _ := strings.Cut(plain, when.text)
		if isProse && dateSentence.MatchString(before) && !namesAnother(before, s) && sentenceEnd.MatchString(after) {
			s.date = when
		}
		return
	}
	block.Kind, block.Text, block.Raw = markdown.Paragraph, rest, rest
	block.Line++
}

// namesAnother reports whether text holds a version other than the heading's.
func namesAnother(text string, s *Start) bool {
	match := versionWord.FindStringSubmatch(text)
	return match != nil && strings.TrimLeft(match[1], "vV") != s.version.String()
}

// takeLateDate reads a line such as "Released: 2024-01-31" that a short paragraph parts from the heading.
func (s *Start) takeLateDate(between, block *markdown.Block) {
	isShort := func(b *markdown.Block) bool { return b.Kind == markdown.Paragraph && len(b.Text) <= maxStatusBytes }
	if s.date.found() || !isShort(between) || !isShort(block) {
		return
	}
	if _, others := cutDate(markdown.Plain(block.Text)); dateWords.MatchString(words(others)) {
		s.takeStatusLine(block)
	}
}
