package former

import (
	"regexp"
	"slices"
	"strings"

	"relnotes/internal/core/model"
	"relnotes/internal/input/markdown"
	"relnotes/internal/input/reader/credit"
)

var (
	changesetHash = regexp.MustCompile(`^([0-9a-f]{7,12}): `)
	firstBreak    = regexp.MustCompile("\n\\s*(?:\n|[-*+] |```)")
	// closingName is an author's full name after the attribution, as in "(#12) (Ann Lee)".
	closingName = regexp.MustCompile(` \(\p{Lu}[\pL .'-]{1,40}\)$`)
	// mentionWords come before a number that is part of the sentence, as in "Revert #12".
	mentionWords = strings.Fields(`revert reverts reverted see of in from to with since by and or for on at than
		like as request after before via`)
	openers = []string{"by", "thanks", "closes", "fixes", "resolves", "pr", "contributed"}
)

func (r reader) attributed(text string) bool {
	_, found := r.cutCredits(text)
	return found.HasRef()
}

// cutCredits takes the attribution from the start of a note, from the end of
// its first paragraph and from its very end. A number elsewhere is a mention.
func (r reader) cutCredits(text string) (string, credit.Credit) {
	body, found := r.cutLeading(text)
	head, tail := body, ""
	if end := firstBreak.FindStringIndex(body); end != nil {
		head, tail = body[:end[0]], body[end[0]:]
	}
	head = r.cutTrailing(head, &found)
	if !found.HasRef() {
		if name := closingName.FindString(head); name != "" {
			head = r.cutTrailing(strings.TrimSuffix(head, name), &found) + name
		}
	}
	last := strings.LastIndex(tail, "\n\n")
	if last >= 0 && !firstBreak.MatchString(tail[last+1:]) && !strings.HasSuffix(tail, "```") {
		tail = tail[:last] + r.cutTrailing(tail[last:], &found)
	}
	label, address, _, isLink := markdown.CutLink(head)
	if isLink && found.Empty() && strings.Contains(label, " ") { // Rust links the whole sentence.
		found, _ = r.credits.Run(address)
	}
	body = strings.TrimSpace(head + tail)
	if body == "" {
		return text, found
	}
	return body, found
}

func (r reader) cutLeading(text string) (string, credit.Credit) {
	if match := changesetHash.FindStringSubmatch(text); match != nil {
		return text[len(match[0]):], credit.Credit{Links: []model.Link{{Label: match[1]}}}
	}
	if !strings.ContainsAny(text[:min(1, len(text))], "[#(\\") && !strings.HasPrefix(text, "Thanks [@") {
		return text, credit.Credit{}
	}
	found, length := r.credits.Run(text)
	if length == 0 {
		return text, found
	}
	rest := strings.TrimLeft(text[length:], " :!")
	return strings.TrimPrefix(strings.TrimPrefix(rest, "- "), "– "), found
}

// maxTrailing is how far from the end, in bytes, an attribution may start.
const maxTrailing = 1500

func (r reader) cutTrailing(text string, found *credit.Credit) string {
	end := len(strings.TrimRight(text, " .!。\n"))
	for i := max(0, end-maxTrailing); i < end; i++ {
		opens := text[i] == '(' || strings.HasPrefix(text[i:], "（")
		startsWord := i == 0 || text[i-1] == ' ' || text[i-1] == '\n'
		afterLabel := i > 0 && text[i-1] == ']'
		mayStart := opens && !afterLabel || startsWord && startsCredit(text[i:end])
		if !mayStart {
			continue
		}
		run, length := r.credits.Run(text[i:end])
		if length == 0 || i+length != end {
			continue
		}
		before := strings.TrimRight(text[:i], " \n")
		previous := strings.ToLower(before[strings.LastIndexAny(before, " \n")+1:])
		if !opens && slices.Contains(mentionWords, previous) || strings.Count(before, "`")%2 == 1 {
			continue
		}
		found.Add(run)
		return strings.TrimRight(before, " ,-–—")
	}
	return text
}

func startsCredit(text string) bool {
	word, _, _ := strings.Cut(text[:min(len(text), len("contributed "))], " ")
	return strings.ContainsAny(text[:1], "[#\\!") || markdown.Web(text) ||
		slices.Contains(openers, strings.ToLower(word))
}
