package general

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"relnotes/internal/markdown"
	"relnotes/internal/model"
	"relnotes/internal/reader/credit"
	"relnotes/internal/reader/draft"
)

func (r *reader) note(piece draft.Piece) *model.Note {
	text, found := r.cutCredits(piece.Text)
	note := &model.Note{Text: model.Text{Markdown: piece.With(text)}}
	found.Give(note, piece.Line, r.Warn)
	if name := markdown.Plain(piece.Context); meaningOf(name).Kind != "" || isBreaking(strings.ToLower(name)) {
		note.Kind, note.ActionRequired = meaningOf(name).Kind, meaningOf(name).ActionRequired
	} else if len(strings.Fields(name)) <= 2 {
		note.AddGroup(model.GroupName{Slug: model.Slug(name), Name: name})
	}
	r.classify(note, text[:min(len(text), 200)])
	return note
}

var (
	leadingTags = regexp.MustCompile(`^(?:[*_]*\\?\[[^\]]{1,24}\][*_]*(?::? +|:|$))+`)
	kindTag     = regexp.MustCompile(`^\[[A-Z]{4,12}\] `)
	tag         = regexp.MustCompile(`\[([^\]]+)\]`)
	// typePrefix is "Fix:", "**Fix**:" or "feat(scope)!:".
	typePrefix = regexp.MustCompile(`^[^\pL\d\x60]{0,8}([A-Za-z]+(?: [A-Za-z]+)?)[*_]*(?:\(([^()]{1,40})\))?(!)?[*_]*:`)
	// markedScope is conventional-changelog's "**scope:**" or git-cliff's "*(scope)*".
	markedScope = regexp.MustCompile(`^(?:\*\*([^*:]{1,40})(?::\*\*|\*\*:)|[*_]\(([^()]{1,40})\)[*_]) *`)
	wordScope   = regexp.MustCompile("^`?([a-z][\\w./-]{1,60})`?: ")
	breakingTag = regexp.MustCompile(`BREAKING|(?i:[*_\[(]\W{0,8}breaking(?: changes?)?\W{0,2}[*_\])]|^\W*breaking(?: changes?)?[:!])`)
)

// classify reads the tags, type and scope that a note starts with. They stay in its text.
func (r *reader) classify(note *model.Note, start string) {
	note.ActionRequired = note.ActionRequired || breakingTag.MatchString(start) && !notBreaking.MatchString(strings.ToLower(start))
	tags := leadingTags.FindString(start)
	start = start[len(tags):]
	for _, match := range tag.FindAllStringSubmatch(tags, -1) {
		note.Kind = cmp.Or(note.Kind, meaningOf(match[1]).Kind)
	}
	scope := ""
	headed := slices.ContainsFunc(r.Trail, func(h draft.Heading) bool { return h.Kind != "" })
	marked := markedScope.FindStringSubmatch(start)
	if match := typePrefix.FindStringSubmatch(start); match != nil && (marked == nil || !headed || isBreaking(strings.ToLower(match[1]))) {
		if kind, ok := prefixKinds[strings.ToLower(match[1])]; ok {
			// A heading outranks the prefix, unless it only says how large the change is.
			if kind != model.Other && (!headed || strings.HasSuffix(strings.ToLower(r.Trail[len(r.Trail)-1].Title), " changes")) {
				note.Kind = cmp.Or(note.Kind, kind)
			}
			note.ActionRequired = note.ActionRequired || match[3] != ""
			scope, start, marked = match[2], strings.TrimLeft(start[len(match[0]):], "*_ "), nil
		}
	}
	if marked != nil && strings.HasPrefix(marked[1], "New ") { // HashiCorp's "**New Resource:**"
		note.Kind = cmp.Or(note.Kind, model.Feature)
	} else if marked != nil {
		scope = marked[1] + marked[2]
	} else if match := wordScope.FindStringSubmatch(start); match != nil && r.wordScopes && scope == "" {
		scope = match[1]
	}
	if note.Kind == "" && (strings.HasPrefix(scope, "deps") && !headed || strings.HasPrefix(start, "Updated dependencies")) {
		note.Kind = model.DependencyChange
	}
	for name := range strings.SplitSeq(scope, ",") {
		if name = markdown.Plain(strings.TrimSpace(name)); len(strings.Fields(name)) <= 3 {
			note.AddGroup(model.GroupName{Slug: model.Slug(name), Name: name})
		}
	}
}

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
