package credit

import (
	"regexp"
	"slices"
	"strings"

	"relnotes/internal/core/model"
)

// Reader takes the attributions out of the notes of one file. It is safe for concurrent use.
type Reader struct {
	Parser
	habits   *Habits
	onGitLab bool
}

// NewReader returns a reader for the notes of a repository, which may be unknown.
func NewReader(repository string, habits *Habits) *Reader {
	forge, _ := forgeOf(repository)
	onGitLab := habits.mergeRequests || forge == gitLab
	return &Reader{Parser: Parser{Repository: repository}, habits: habits, onGitLab: onGitLab}
}

// Cut returns a note's text without its attribution, and that attribution. One
// may open the note, close its first or last paragraph, or be a line of its
// own. The text is empty if there was nothing else.
func (r *Reader) Cut(text string) (string, Credit) {
	var found Credit
	if strings.Contains(text, " \n") {
		text = spacesOnly.ReplaceAllString(text, "")
	}
	text = r.cutOpening(text, &found)
	head, tail := SplitHead(text)
	head = r.cutClosing(head, &found)
	if strings.HasSuffix(head, ":") && isBullet(strings.TrimLeft(tail, "\n")) {
		tail = r.cutLastParagraph(tail, &found) // The bullets are what the first line announces.
	} else if tail != "" {
		tail = r.cutLastParagraph(r.cutBlocks(tail, &found), &found)
	}
	return strings.TrimSpace(head + tail), found
}

var (
	blockBreak = regexp.MustCompile("\n\\s*(?:\n|[-*+] |```)")
	spacesOnly = regexp.MustCompile(`(?m)^ +$`)
)

// SplitHead parts a note's first paragraph from the blocks after it.
func SplitHead(text string) (head, tail string) {
	end := blockBreak.FindStringIndex(text)
	if end == nil {
		return text, ""
	}
	return text[:end[0]], text[end[0]:]
}

// openingHash is a commit as changesets and GoReleaser write it before a note.
var openingHash = regexp.MustCompile("^`?([0-9a-f]{7,40})`?(:| -)? ")

func (r *Reader) cutOpening(text string, found *Credit) string {
	if hash := openingHash.FindStringSubmatch(text); hash != nil && (hash[2] == ":" || isCommit(hash[1])) {
		found.Links = append(found.Links, model.Link{Label: hash[1]})
		text = text[len(hash[0]):]
	}
	run, length := r.openingRun(text)
	if length == 0 {
		return text
	}
	found.Add(run)
	rest := strings.TrimLeft(strings.TrimLeft(text[length:], " :!,"), " \n")
	for _, dash := range []string{"- ", "– ", "— ", "-- "} {
		rest = strings.TrimPrefix(rest, dash)
	}
	return rest
}

// openingRun returns the attribution that a note starts with. One that starts
// with a word needs a colon after it: "Fixed #38 where…" is a sentence.
func (r *Reader) openingRun(text string) (Credit, int) {
	run, length := r.run(text)
	if length == 0 {
		return Credit{}, 0
	}
	rest := text[length:]
	startsWithSign := strings.ContainsAny(text[:1], "[#!(\\") || strings.HasPrefix(text, "Thanks [@")
	inSentence := strings.HasPrefix(rest, ".") || strings.HasPrefix(rest, "'") || strings.HasPrefix(rest, " and ")
	switch {
	case startsWithSign && !inSentence, strings.Trim(rest, ". \n") == "":
		return run, length
	case run.HasRef() && !startsWithVerb(text) && setsOffText(rest):
		return run, length
	}
	return Credit{}, 0
}

func setsOffText(rest string) bool {
	opens := func(sign string) bool { return strings.HasPrefix(rest, sign) }
	return slices.ContainsFunc([]string{":", " - ", " -- ", " – ", " — "}, opens)
}

// startsWithVerb reports whether text is like "Fix #12: …", whose first word gives the note its kind.
func startsWithVerb(text string) bool {
	word := strings.ToLower(firstWord(text))
	return strings.HasPrefix(word, "fix") || strings.HasPrefix(word, "resolve")
}

// whole reads text if all of it is an attribution.
func (r *Reader) whole(text string) (Credit, bool) {
	run, length := r.run(text)
	return run, length > 0 && strings.Trim(text[length:], " \n.!。") == ""
}

// cutBlocks takes out the nested bullets and the paragraphs that are nothing but an attribution.
func (r *Reader) cutBlocks(tail string, found *Credit) string {
	var kept []string
	inFence := false
	for _, block := range blocksOf(tail) {
		isCode := inFence || strings.HasPrefix(block, "    ") && !isBullet(block)
		if strings.Count(block, "```")%2 == 1 {
			inFence = !inFence
		}
		run, isCredit := r.whole(strings.TrimLeft(block, "-*+ "))
		if isCredit && !isCode {
			found.Add(run)
		} else {
			kept = append(kept, block)
		}
	}
	return strings.TrimRight(strings.Join(kept, "\n"), " \n")
}

// blocksOf cuts text at the line breaks before a bullet and around a blank line.
func blocksOf(text string) []string {
	var blocks []string
	lines := strings.Split(text, "\n")
	start := 0
	for i := 1; i <= len(lines); i++ {
		if i == len(lines) || lines[i] == "" || lines[i-1] == "" || isBullet(lines[i]) {
			blocks = append(blocks, strings.Join(lines[start:i], "\n"))
			start = i
		}
	}
	return blocks
}

func isBullet(line string) bool {
	line = strings.TrimLeft(line, " ")
	return len(line) > 1 && strings.IndexByte("-*+", line[0]) >= 0 && line[1] == ' '
}

func (r *Reader) cutLastParagraph(tail string, found *Credit) string {
	last := strings.LastIndex(tail, "\n\n")
	if last < 0 || blockBreak.MatchString(tail[last+1:]) || strings.HasSuffix(tail, "```") {
		return tail
	}
	return tail[:last] + r.cutClosing(tail[last:], found)
}
