package general

import (
	"regexp"
	"slices"
	"strings"

	"relnotes/internal/core/model"
	"relnotes/internal/input/markdown"
	"relnotes/internal/input/reader/credit"
)

func (r *reader) attributed(text string) bool {
	_, found := r.cutCredits(text)
	return slices.ContainsFunc(found.Links, hasRef)
}

func hasRef(link model.Link) bool { return link.Ref != "" }

var changesetHash = regexp.MustCompile(`^([0-9a-f]{7,12}): `)

// cutCredits takes the attribution from the start of a note, from the end of
// its first paragraph and from its very end. A number elsewhere is a mention.
func (r *reader) cutCredits(text string) (string, credit.Credit) {
	body, found := r.cutLeading(text)
	head, tail := body, ""
	if end := firstBreak.FindStringIndex(body); end != nil {
		head, tail = body[:end[0]], body[end[0]:]
	}
	head = r.cutTrailing(head, &found)
	if name := closingName.FindString(head); name != "" && !slices.ContainsFunc(found.Links, hasRef) {
		head = r.cutTrailing(strings.TrimSuffix(head, name), &found) + name
	}
	if last := strings.LastIndex(tail, "\n\n"); last >= 0 && !firstBreak.MatchString(tail[last+1:]) && !strings.HasSuffix(tail, "```") {
		tail = tail[:last] + r.cutTrailing(tail[last:], &found)
	}
	if label, address, _, ok := markdown.CutLink(head); ok && found.Empty() && strings.Contains(label, " ") { // Rust links the whole sentence
		found, _ = r.credits.Run(address)
	}
	if body = strings.TrimSpace(head + tail); body == "" {
		return text, found
	}
	return body, found
}

var (
	firstBreak = regexp.MustCompile("\n\\s*(?:\n|[-*+] |```)")
	// closingName is an author's full name after the attribution, as in "(#12) (Ann Lee)".
	closingName = regexp.MustCompile(` \(\p{Lu}[\pL .'-]{1,40}\)$`)
)

func (r *reader) cutLeading(text string) (string, credit.Credit) {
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

// mentionWords come before a number that is part of the sentence, as in "Revert #12".
var mentionWords = strings.Fields("revert reverts reverted see of in from to with since by and or for on at than like as request after before via")

func (r *reader) cutTrailing(text string, found *credit.Credit) string {
	const reach = 1500
	end := len(strings.TrimRight(text, " .!。\n"))
	for i := max(0, end-reach); i < end; i++ {
		opens := text[i] == '(' || strings.HasPrefix(text[i:], "（")
		if i > 0 && (text[i-1] == ']' || !opens && text[i-1] != ' ' && text[i-1] != '\n') || !opens && !startsCredit(text[i:end]) {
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
	word, _, _ := strings.Cut(text[:min(len(text), 12)], " ")
	return strings.ContainsAny(text[:1], "[#\\!") || markdown.Web(text) || slices.Contains([]string{"by", "thanks", "closes", "fixes", "resolves", "pr", "contributed"}, strings.ToLower(word))
}
