package history

import (
	"regexp"
	"strings"

	"relnotes/internal/core/meaning"
)

// squashedCommit starts the message of each commit in the body that a forge gives to a squashed PR.
const squashedCommit = "\n\n* "

func isSquash(message string) bool {
	subject, _, _ := strings.Cut(message, "\n")
	return strings.HasPrefix(message[len(subject):], squashedCommit)
}

var (
	quotation = regexp.MustCompile(`(?s:<details.*</details>|<blockquote.*</blockquote>)|(?m:^[ \t]*>.*)`)
	// botWords match how Dependabot and Renovate lead into the notes of what they update.
	botWords = regexp.MustCompile(`(?im)^(?:bumps .* (?:from|group)|updated-dependencies:|\W*release notes\b|` +
		`this [pm]r contains the following updates)`)
)

// ownWords returns a body without what it quotes. All that a bot says of a dependency's update is that project's.
func ownWords(title, body string, byBot bool) string {
	if (byBot || botWords.MatchString(body)) && meaning.IsBump(title) {
		return ""
	}
	return quotation.ReplaceAllString(body, "")
}

var (
	breakingFooter = regexp.MustCompile(`^(?:[*-] )?(BREAKING[ -]CHANGES?(?::.*|$))`)
	// typedSubject matches the subject of a conventional commit, as a squash lists it.
	typedSubject = regexp.MustCompile(`^\s*(?:[*-] +)?([A-Za-z]+(?:\([^()]*\))?(!?): \S.*)`)
	// footer matches the start of any footer, and the lines that Git and the forges add.
	footer = regexp.MustCompile(`^(?:(?:[A-Z][\w-]*|[a-z]+(?:-[a-z]+)*-(?:by|to|id|on)|refs?|closes|fixes)(?:: \S| #\d)|` +
		`\(cherry picked from|See merge request |This reverts commit|-{3,}\s*$)`)
	// explanation matches the words that look like a footer, and go on with the text above them.
	explanation = regexp.MustCompile(`(?i)^(?:notes?|examples?|before|after|old|new|migration|reason|warning|why|fix):`)
	closingLine = regexp.MustCompile(`(?im)^(?:close[sd]?|fix(?:e[sd])?|resolve[sd]?):? +(#\d+)\.?\s*$`)
)

// readBody finds what a body says breaks, and the issues that it closes.
func (m *message) readBody(body string, squashed bool) {
	for _, match := range closingLine.FindAllStringSubmatch(body, -1) {
		m.closes = append(m.closes, match[1])
	}
	var open []string // the lines of the breaking footer that has not ended yet
	end := func() {
		if text := strings.TrimSpace(strings.Join(open, "\n")); text != "" {
			m.breaking = append(m.breaking, text)
		}
		open = nil
	}
	inCode, previous := false, ""
	for line := range strings.SplitSeq(body, "\n") {
		starts, subject := breakingFooter.FindStringSubmatch(line), typedSubject.FindStringSubmatch(line)
		startsCommit := previous == "" && strings.HasPrefix(line, "* ") && (squashed || isTyped(subject))
		switch {
		case inCode:
			open = extend(open, line)
		case starts != nil:
			end()
			open = []string{starts[1]}
		case subject != nil && subject[2] == "!":
			end()
			m.breakingSubjects = append(m.breakingSubjects, subject[1])
		case startsCommit, footer.MatchString(line) && !explanation.MatchString(line):
			end()
		default:
			open = extend(open, line)
		}
		if isFence(line) {
			inCode = !inCode
		}
		previous = line
	}
	end()
}

func extend(open []string, line string) []string {
	if open == nil {
		return nil
	}
	return append(open, line)
}

func isTyped(subject []string) bool {
	return subject != nil && meaning.ReadOpening(subject[1], false).Type != ""
}

func isFence(line string) bool { return strings.HasPrefix(strings.TrimSpace(line), "```") }
