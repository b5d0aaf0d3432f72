package heading

import (
	"regexp"
	"slices"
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
	// signer is a name of a few words, each with a capital, or an account's.
	signer     = regexp.MustCompile(`^(?:\p{Lu}[\pL.'-]* ?){1,4}(?:[<(].*)?$|^(?:by .*|\w+)$`)
	yankedLine = anyOf(`^(?:this (?:version|release) (?:was|is|has been) )?`, `(?:$|[.:,;]| because| due| from)`,
		yankedWords...)
	timeTag     = regexp.MustCompile(`</?time\b[^<>]*>`)
	sentenceEnd = regexp.MustCompile(`^\W*$|^[*_)]*[.,;] `)
)

const maxStatusBytes = 160

// IsSignature reports whether a line gives a date and at most a name, as each entry of a log opens.
func IsSignature(line string) bool {
	if len(line) > maxStatusBytes || strings.Contains(line, "\n") {
		return false
	}
	undated, isBlank := cutBlankDate(line)
	when, others := cutDate(undated)
	opens := strings.HasPrefix(others, " ") && !strings.HasPrefix(others, " :") && signer.MatchString(words(others))
	return (when.found() || isBlank) && (opens || aside.MatchString(others) || isOnlyDateWords(others))
}

func isOnlyDateWords(text string) bool {
	return words(text) == "" || dateWords.MatchString(words(text))
}

// takeDateAbove gives a start with no date the one in the line above it. That line may as well close the release
// before, so the start must stand under it, or do as the nearest earlier start of its layout, if any, has done.
func (s *Start) takeDateAbove(above markdown.Block, earlier *Start) {
	isUnder := !s.isHeading() && (s.block.Tight || s.block.Indent > above.Indent) ||
		above.Kind == markdown.Heading && s.block.Level > above.Level
	isHabit := (earlier == nil || earlier.datedAbove) && s.announced
	isEarliers := earlier != nil && !earlier.Dated() && earlier.index == s.index-2 && earlier.block.Indent <= above.Indent
	if s.hasTime() || !s.isNumbered() || !isUnder && !isHabit || isEarliers {
		return
	}
	if above.Kind == markdown.Code || isItem(above) || len(above.Text) > maxStatusBytes {
		return
	}
	line := markdown.Plain(above.Text)
	if IsSignature(line) && (!versionWord.MatchString(line) || aside.MatchString(line)) {
		s.date, _ = cutDate(line)
		s.datedAbove, s.undecided = true, !s.Dated()
	}
}

// signature returns the block that dates the release below it, as its text, unless it holds nothing but the date.
func signature(block markdown.Block) []markdown.Block {
	line, _ := cutBlankDate(markdown.Plain(block.Text))
	if _, others := cutDate(line); isOnlyDateWords(others) {
		return nil
	}
	block.Kind, block.Raw = markdown.Paragraph, block.Text
	return []markdown.Block{block}
}

// takeStatus reads a release's first lines, which may give its date or say that it is not out.
// A line such as "Released: 2024-01-31" may also follow one short paragraph, or a page's title.
func (s *Start) takeStatus(body []markdown.Block) []markdown.Block {
	if len(body) > 0 {
		s.takeStatusLine(&body[0])
	}
	if len(body) > 1 && !s.Dated() && !isItem(body[0]) && len(body[0].Text)+len(body[1].Text) <= 2*maxStatusBytes {
		_, others := cutDate(markdown.Plain(body[1].Text))
		isUnderTitle := s.index == BeforeAll && body[0].Kind == markdown.Heading
		if isUnderTitle || dateWords.MatchString(words(others)) {
			s.takeStatusLine(&body[1])
		}
	}
	return slices.DeleteFunc(body, func(block markdown.Block) bool {
		return block.Kind == markdown.Paragraph && block.Text == ""
	})
}

// takeStatusLine reads a block's first line, and takes it out of the block if it says nothing else.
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
	case isProse && s.version.Numbered() && isPendingLine(plain):
		s.pending = true
	case !when.found():
		return
	case isOnlyDateWords(others):
		s.date = when
	default:
		before, after, _ := strings.Cut(plain, when.text)
		isSaid := dateSentence.MatchString(before) && !namesAnother(before, s) && sentenceEnd.MatchString(after)
		isFirstField := before == "" && (strings.HasPrefix(after, " • ") || strings.HasPrefix(after, " · "))
		if isProse && (isSaid || isFirstField) {
			s.date = when
		}
		return
	}
	block.Kind, block.Text, block.Raw = markdown.Paragraph, rest, rest
	block.Line++
}

// isPendingLine reports whether a whole line says that a version is still to come.
func isPendingLine(line string) bool {
	line, isBlank := cutBlankDate(line)
	others := unreleased.ReplaceAllString(line, "")
	isSaidOfThis := strings.HasPrefix(others, "This ") && strings.Contains(line, "not yet released")
	return isSaidOfThis || (isBlank || others != line) && isOnlyDateWords(others)
}

// namesAnother reports whether text holds a version other than the heading's.
func namesAnother(text string, s *Start) bool {
	match := versionWord.FindStringSubmatch(text)
	return match != nil && strings.TrimLeft(match[1], "vV") != s.version.String()
}
