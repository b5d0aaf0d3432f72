package general

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"relnotes/internal/core/model"
	"relnotes/internal/input/markdown"
	"relnotes/internal/input/reader/credit"
	"relnotes/internal/input/reader/draft"
)

// maxOpening is how much of a note, in bytes, is searched for tags, a type and a scope.
const maxOpening = 200

var (
	leadingTags = regexp.MustCompile(`^(?:[*_]*\\?\[[^\]]{1,24}\][*_]*(?::? +|:|$))+`)
	kindTag     = regexp.MustCompile(`^\[[A-Z]{4,12}\] `)
	tag         = regexp.MustCompile(`\[([^\]]+)\]`)
	// typePrefix is "Fix:", "**Fix**:" or "feat(scope)!:".
	typePrefix = regexp.MustCompile(
		`^[^\pL\d\x60]{0,8}([A-Za-z]+(?:[ -][A-Za-z]+)?)[*_]*(?:\(([^()]{1,40})\))?(!)?[*_]* *:`)
	// markedScope is conventional-changelog's "**scope:**" or git-cliff's "*(scope)*".
	markedScope = regexp.MustCompile(`^(?:\*\*([^*:]{1,40})(?::\*\*|\*\*:)|[*_]\(([^()]{1,40})\)[*_]) *`)
	wordScope   = regexp.MustCompile("^`?([a-z][\\w./-]{1,60})`?: ")
	// topic is any short opening up to a colon, which may be no scope but is not the verb either.
	topic = regexp.MustCompile(`^[^\s:]{1,40}(?:,? [^\s:]{1,20})?:[*_]*\s+`)
	// numberScope is a PR or an issue where a scope would stand, as in "fix(#12):".
	numberScope = regexp.MustCompile(`^(?i:(?:gh|pr|issue)?[ #!-]*\d+|.*#\d+)$`)
)

// setting is what the headings above a note say.
type setting struct {
	kind            model.Kind
	chore, breaking bool
	// sized is set when the nearest heading only says how large a change is, as "Patch Changes" does.
	sized bool
}

func settingOf(trail []draft.Heading) setting {
	var s setting
	for _, above := range trail {
		s.kind = cmp.Or(above.Kind, s.kind)
		s.chore = above.Chore || s.chore && above.Kind == ""
		s.breaking = s.breaking || above.ActionRequired
		s.sized = strings.HasSuffix(strings.ToLower(above.Title), " changes")
	}
	return s
}

// opening is what a note starts with, before its sentence. All of it stays in the note's text.
type opening struct {
	// tagged, typed and pictured are what a tag, a type prefix and an emoji say.
	tagged, typed, pictured draft.Meaning
	scope, sentence         string
}

// usesWordScopes reports whether enough notes start with a word and a colon for that word to be a scope.
func usesWordScopes(texts []string) bool {
	const fewest, oneIn, reach = 2, 8, 120
	scoped := 0
	for _, text := range texts {
		start := text[:min(len(text), reach)]
		if wordScope.MatchString(start[len(leadingTags.FindString(start)):]) {
			scoped++
		}
	}
	return scoped >= fewest && scoped*oneIn >= len(texts)
}

func (r *NoteReader) readOpening(text string, headed bool) opening {
	var o opening
	o.pictured, text = cutEmoji(text[:min(len(text), maxOpening)])
	tags := leadingTags.FindString(text)
	text = text[len(tags):]
	for _, match := range tag.FindAllStringSubmatch(tags, -1) {
		meaning := meaningOf(match[1])
		o.tagged.Kind = cmp.Or(o.tagged.Kind, meaning.Kind)
		o.tagged.Chore = o.tagged.Chore || meaning.Chore
	}
	marked := markedScope.FindStringSubmatch(text)
	if prefix := typePrefix.FindStringSubmatch(text); prefix != nil {
		meaning, isType := prefixMeanings[strings.ToLower(prefix[1])]
		// Under a heading that gives the kind, "**build:**" is a scope.
		if isType && (marked == nil || !headed || isBreaking(strings.ToLower(prefix[1]))) {
			o.typed = meaning
			o.typed.ActionRequired = prefix[3] != ""
			o.scope = prefix[2]
			text = strings.TrimLeft(text[len(prefix[0]):], "*_ ")
			marked = nil
		}
	}
	word := wordScope.FindStringSubmatch(text)
	switch {
	case marked != nil && strings.HasPrefix(marked[1], "New "): // HashiCorp writes "**New Resource:**".
		o.tagged.Kind = cmp.Or(o.tagged.Kind, model.Feature)
	case marked != nil:
		o.scope = marked[1] + marked[2]
		text = text[len(marked[0]):]
	case word != nil && r.wordScopes && o.scope == "":
		o.scope = word[1]
		text = text[len(word[0]):]
	}
	pictured, sentence := cutEmoji(text)
	o.pictured, o.sentence = cmp.Or(o.pictured, pictured), sentence
	return o
}

// classify gives a note its kind, its scopes and its marks.
func (r *NoteReader) classify(note *model.Note, text string, above setting) {
	o := r.readOpening(text, above.kind != "")
	for name := range strings.SplitSeq(o.scope, ",") {
		addScope(note, markdown.Plain(strings.TrimSpace(name)))
	}
	marked := o.typed.ActionRequired || o.pictured.ActionRequired || hasBreakingMark(text)
	note.ActionRequired = above.breaking || marked

	// A heading outranks a type prefix, unless it only says how large the change is.
	if above.sized {
		note.Kind = cmp.Or(o.tagged.Kind, o.typed.Kind, above.kind, o.pictured.Kind)
	} else {
		note.Kind = cmp.Or(o.tagged.Kind, above.kind, o.typed.Kind, o.pictured.Kind)
	}
	namesAdvisory := len(model.AdvisoryIDs(text)) > 0
	filedAsChore := above.chore || o.tagged.Chore || o.typed.Chore || o.pictured.Chore
	bump := isBump(note, o)
	switch {
	case bump && note.Kind != model.Security && (note.Kind == "" || isSurelyBump(o)):
		note.Kind = model.DependencyChange
	case note.Kind != "":
	case strings.HasPrefix(o.scope, "deps"):
		note.Kind = model.DependencyChange
	case namesAdvisory:
		note.Kind = model.Security
	case !filedAsChore:
		inferred := infer(o.sentence)
		note.Kind, note.KindInferred = inferred.Kind, inferred.Kind != ""
		filedAsChore = inferred.Chore
	}
	note.Kind = cmp.Or(note.Kind, model.Other)
	upkeep := filedAsChore && note.Kind == model.Other || bump && note.Kind == model.DependencyChange
	note.Chore = upkeep && !note.ActionRequired && !namesAdvisory
}

func addScope(note *model.Note, name string) {
	const maxScopeWords = 3
	isMark := numberScope.MatchString(name) || breakingScope.MatchString(name)
	if len(strings.Fields(name)) <= maxScopeWords && !isMark {
		note.AddGroup(model.GroupName{Slug: model.GroupSlug(name), Name: name})
	}
}

const breakingLabel = `(?:(?:potential|possibl|slight|minor|technical)\w* )?breaking(?: changes?)?`

var (
	breakingTag = regexp.MustCompile(
		`BREAKING|(?i:[*_\[(]\W{0,8}` + breakingLabel + `\W{0,2}[*_\])]|^\W*` + breakingLabel + `[:!])`)
	breakingScope = regexp.MustCompile(`(?i)^` + breakingLabel + `$`)
	// otherBreakingTag is how others say it: "BC break:", "**Backward incompatible:**", "[action required]".
	otherBreakingTag = regexp.MustCompile(`(?i)(?:^\W*|[*_\[(]\W{0,4})` +
		`(?:bc[ -]break|(?:backwards?[ -])?incompatible(?: changes?)?|action required)[*_\])]*[:*_\])]`)
	breakingFooter = regexp.MustCompile(`(?m)^[^\pL\d\x60\n]*(?:BREAKING(?:[ -]CHANGES?)?|(?i:breaking[ -]changes?))` +
		`[*_]*(?::[*_]*\s*|\n\s*)(.*)`)
)

// hasBreakingMark reports whether a note has a breaking tag in its first paragraph, or a footer that says so.
func hasBreakingMark(text string) bool {
	lower := strings.ToLower(text)
	mayHave := func(word string) bool { return strings.Contains(lower, word) }
	if !slices.ContainsFunc([]string{"break", "incompatible", "action required"}, mayHave) {
		return false
	}
	if footer := breakingFooter.FindStringSubmatch(text); footer != nil {
		return !saysNothing.MatchString(footer[1])
	}
	head, _ := credit.SplitHead(text)
	head = codeSpan.ReplaceAllString(head, "``")
	tagged := breakingTag.MatchString(head) || otherBreakingTag.MatchString(head)
	return tagged && !notBreaking.MatchString(strings.ToLower(head))
}

var codeSpan = regexp.MustCompile("`[^`]+`")
