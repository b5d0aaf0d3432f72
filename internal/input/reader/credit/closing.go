package credit

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"relnotes/internal/input/markdown"
)

// maxClosing bounds, in bytes, the end of a paragraph that is searched for an
// attribution. The search starts anew at each word, so it is quadratic in this.
const maxClosing = 1500

var (
	// mentionWords come before a number or a name that is part of the sentence, as in "Revert #12".
	mentionWords = strings.Fields(`revert reverts reverted reverting see also of in from to with since by and or for
		on at than like as after before via per cf the is was`)
	// numberNouns do so before a bare number, as in "Fix bug #12". Tools put a link after any title at all.
	numberNouns = strings.Fields(`fix fixed fixes issue bug pr pull request`)
	// otherRoles come before "by" and someone who did not make the change.
	otherRoles = strings.Fields(`reported suggested requested found discovered noticed spotted inspired reviewed
		introduced caused`)
	// openers start an attribution even in the middle of a sentence. Other words need punctuation before them.
	openers = []string{"by", "thanks", "closes", "fixes", "resolves", "pr", "contributed"}

	// aside is what may follow an attribution without making it part of the
	// sentence: a remark in brackets, an emoji, an image, a tag, or thanks in words.
	aside = regexp.MustCompile(`^(?:!\[[^\]]*\]\([^)]*\)|\((?:[^()]|\([^()]*\))*\)|\\?\[[^\]]*\](?:\([^)]*\))?|` +
		`:[a-z0-9_+-]+:|<[^<>]+>|[\p{So}\x{1F3FB}-\x{1F3FF}\x{FE0F}\x{200D}]|` +
		`(?s:(?:[Tt]hanks?|[Rr]eported|[Cc]ontributed|Patch|Credits?|[Bb]y @).*))`)
	replacing = regexp.MustCompile(`(?i)\b(?:replac|substitut|supersed)|\b(?:annotated|marked|decorated)$`)
)

// cutClosing takes out of a paragraph the attributions that close it or one of its lines.
func (r *Reader) cutClosing(text string, found *Credit) string {
	var kept strings.Builder
	done := 0
	for i := 0; i < len(text); i++ {
		if len(text)-i > maxClosing || !mayStart(text, i) {
			i = skipSpan(text, i) - 1
			continue
		}
		run, length, remark := r.closingAt(text, i)
		if length == 0 {
			i = skipSpan(text, i) - 1
			continue
		}
		found.Add(run)
		before := text[done:i]
		if remark == "" {
			before = strings.TrimRight(before, " \n,;，-–—")
		}
		kept.WriteString(before + remark)
		done = i + length
		if remark == "" {
			done += staleStop(kept.String(), text[done:])
		}
		i = done - 1
	}
	return kept.String() + text[done:]
}

// staleStop returns the length of the punctuation that only ended the attribution between before and after.
func staleStop(before, after string) int {
	rest := strings.TrimLeft(after, ".!。,")
	if strings.TrimSpace(rest) == "" {
		return len(after)
	}
	if endsClause(before) {
		return len(after) - len(rest)
	}
	return 0
}

// skipSpan returns the offset after the code span or link that starts at i, or else after that one byte.
func skipSpan(text string, i int) int {
	switch text[i] {
	case '`':
		ticks := text[i : len(text)-len(strings.TrimLeft(text[i:], "`"))]
		inner := text[i+len(ticks):]
		end := strings.Index(inner[:min(len(inner), maxClosing)], ticks)
		if end < 0 {
			return i + len(ticks)
		}
		return i + end + 2*len(ticks)
	case '[':
		_, _, rest, isLink := markdown.CutLink(text[i:])
		if isLink {
			return len(text) - len(rest)
		}
	}
	return i + 1
}

func opensBracket(text string) bool {
	if strings.HasPrefix(text, "[") {
		_, _, _, isLink := markdown.CutLink(text)
		return !isLink
	}
	return strings.HasPrefix(text, "(") || strings.HasPrefix(text, "（") || strings.HasPrefix(text, `\[`)
}

// mayStart is a quick test of whether an attribution can start at i.
func mayStart(text string, i int) bool {
	switch {
	case text[i] == ' ' || text[i] == '\n' || text[i] == '`':
		return false
	case text[i] == '(' || strings.HasPrefix(text[i:], "（"):
		return true
	case i == 0:
		return false
	case text[i] == '[' || text[i] == '#':
		previous, _ := utf8.DecodeLastRuneInString(text[:i])
		return previous == ' ' || previous == '\n' || previous == '.' || previous > unicode.MaxASCII
	case text[i-1] != ' ' && text[i-1] != '\n':
		return false
	}
	word := firstWord(text[i:])
	if strings.ContainsAny(word, `#!\`) || markdown.Web(strings.TrimPrefix(word, "<")) {
		return true
	}
	return endsClause(text[:i]) || slices.Contains(openers, strings.ToLower(word)) || IsTrackerID(word)
}

// endsClause reports whether text ends with punctuation that sets off what follows.
func endsClause(text string) bool {
	text = strings.TrimRight(text, " \n")
	last, size := utf8.DecodeLastRuneInString(text)
	if last == '-' {
		return !isAlphanumeric(text[max(0, len(text)-size-1)])
	}
	return strings.ContainsRune(".,;!?。，–—", last)
}

// closingAt reads the attribution that starts at i, if it is a closing one. Of
// a bracket that holds other words too, it returns those as the remark.
func (r *Reader) closingAt(text string, i int) (found Credit, length int, remark string) {
	before, rest := text[:i], text[i:]
	bracketed := opensBracket(rest)
	found, length = r.run(rest)
	if length > 0 && bracketed && !closes(rest[length:], bracketed) {
		// What follows the bracket may be the start of a sentence, as in "(#12). Thanks @ann for the idea".
		found, length = r.run(cmp.Or(bracketGroup.FindString(rest), rest))
	}
	if length == 0 && bracketed {
		found, length, remark = r.mixedBracket(rest)
	}
	if length == 0 || !bracketed && isMention(before, rest[:length]) {
		return Credit{}, 0, ""
	}
	// A bracket with both a PR and an author is an attribution wherever it stands.
	complete := bracketed && found.HasRef() && len(found.Authors) > 0
	if !complete && !closes(rest[length:], bracketed) {
		return Credit{}, 0, ""
	}
	return found, length, remark
}

// closes reports whether only asides follow an attribution, up to the end of the
// paragraph or to a line that starts a new sentence.
func closes(rest string, bracketed bool) bool {
	for {
		trimmed := strings.TrimLeft(rest, " \n.!。,")
		if trimmed == "" {
			return true
		}
		gap := rest[:len(rest)-len(trimmed)]
		first, _ := utf8.DecodeRuneInString(trimmed)
		if strings.Contains(gap, "\n") && (bracketed || gap[0] == '.') && startsSentence(first) {
			return true
		}
		length := len(aside.FindString(trimmed))
		if length == 0 {
			return false
		}
		rest = trimmed[length:]
	}
}

func startsSentence(first rune) bool {
	return unicode.IsLetter(first) && !unicode.IsLower(first)
}

func lastWord(text string) string {
	text = strings.TrimRight(text, " \n")
	return text[strings.LastIndexAny(text, " \n(")+1:]
}

// isMention reports whether a run outside brackets is part of the sentence before it.
func isMention(before, run string) bool {
	previous := strings.ToLower(lastWord(before))
	if endsClause(before) {
		return endsListOfMentions(before)
	}
	previous = strings.TrimSuffix(previous, ":")
	switch {
	case strings.HasPrefix(run, "by "):
		return slices.Contains(otherRoles, previous) || isDecorator(before, run)
	case run[0] == '#' && (slices.Contains(numberNouns, previous) || slices.Contains(series, previous)):
		return true
	case run[0] == '#' && len(run) <= len("#99") && slices.Contains(countedWords, previous):
		return true
	}
	return slices.Contains(mentionWords, previous)
}

var lastNumber = regexp.MustCompile(`(?:#\d+|\d\]\([^()]*\)|/\d+),?$`)

// endsListOfMentions reports whether text ends as "see #12," does, so that the next number is of that list.
// Had the number before been an attribution, the run would have started there.
func endsListOfMentions(text string) bool {
	text = strings.TrimRight(text, " \n")
	return strings.HasSuffix(text, ",") && lastNumber.MatchString(text[strings.LastIndexAny(text, " \n")+1:])
}

// isDecorator tells "Replace the old one by @Injectable" from GitHub's "by @Ann in #12".
func isDecorator(before, run string) bool {
	name, isHandle := strings.CutPrefix(run, "by @")
	if !isHandle || !isUpper(name[0]) || strings.Contains(name, " in ") {
		return false
	}
	return replacing.MatchString(strings.TrimSpace(before[max(0, len(before)-maxClosing):]))
}

var (
	bracketGroup = regexp.MustCompile(`^(?:\((?:[^()]|\([^()]*\))*\)|\[[^\[\]]*\])`)
	listEntry    = regexp.MustCompile(`[^,;]+[,;]?`)
)

// mixedBracket reads a bracket such as "[#35, bo]", of whose entries only some
// are known. It returns the bracket with the others as the remark.
func (r *Reader) mixedBracket(text string) (found Credit, length int, remark string) {
	group := bracketGroup.FindString(text)
	if !strings.ContainsAny(group, ",;") || strings.Contains(group, "`") {
		return Credit{}, 0, ""
	}
	others := ""
	for _, entry := range listEntry.FindAllString(group[1:len(group)-1], -1) {
		run, ok := r.whole("(" + strings.TrimRight(entry, ",;") + ")")
		if ok && !endsListOfMentions(others) {
			found.Add(run)
		} else {
			others += entry
		}
	}
	if !found.HasRef() {
		return Credit{}, 0, ""
	}
	return found, len(group), group[:1] + strings.Trim(others, " \n,;") + group[len(group)-1:]
}
