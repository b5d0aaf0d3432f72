package general

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"relnotes/internal/core/model"
	"relnotes/internal/input/markdown"
	"relnotes/internal/input/reader/draft"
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
