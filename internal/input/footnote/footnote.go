// Package footnote keeps footnotes with the texts that refer to them.
package footnote

import (
	"slices"
	"strings"

	"relnotes/internal/core/model"
	"relnotes/internal/input/markdown"
)

// maxFootnoteBytes keeps one long footnote that every note refers to from multiplying the document.
const maxFootnoteBytes = 8000

// anyScope is the scope in which a footnote is looked for last: its whole file.
const anyScope = -1

type footnoteKey struct {
	file  *model.File
	scope int
	label string
}

type footnote struct {
	markdown.Passage
	moved bool
}

// footnoted is a text that refers to footnotes or defines them.
type footnoted struct {
	*model.Text
	at       model.Position
	scope    int
	passages []*footnote
	borrowed []string
}

// Move moves each footnote to the end of the texts that refer to it, since a note is also shown
// far from its release. A scope is a release, whose own definition of a label counts before another's.
func Move(scopes [][]*model.Section) {
	texts, defined := gather(scopes)
	if len(defined) == 0 {
		return
	}
	for _, text := range texts {
		text.borrow(defined)
	}
	for _, text := range texts {
		text.rewrite()
	}
	emptied := func(item model.Item) bool { return item.Prose != nil && item.Prose.Markdown == "" }
	for _, section := range slices.Concat(scopes...) {
		section.Items = slices.DeleteFunc(section.Items, emptied)
	}
}

func gather(scopes [][]*model.Section) ([]*footnoted, map[footnoteKey]*footnote) {
	var texts []*footnoted
	for scope, sections := range scopes {
		for _, section := range sections {
			for _, item := range section.Items {
				text, at := item.Text()
				if strings.Contains(text.Markdown, "[^") && text.HTML == "" {
					texts = append(texts, &footnoted{Text: text, at: at, scope: scope})
				}
			}
		}
	}
	defined := map[footnoteKey]*footnote{}
	for _, text := range texts {
		for _, passage := range markdown.Passages(text.Markdown) {
			found := &footnote{Passage: passage}
			text.passages = append(text.passages, found)
			for _, scope := range []int{text.scope, anyScope} {
				key := footnoteKey{text.at.File, scope, passage.Footnote}
				if passage.Footnote != "" && len(passage.Text) <= maxFootnoteBytes && defined[key] == nil {
					defined[key] = found
				}
			}
		}
	}
	return texts, defined
}

func (t *footnoted) borrow(defined map[footnoteKey]*footnote) {
	var own []string
	for _, passage := range t.passages {
		if passage.Footnote == "" {
			own = append(own, passage.Text)
		}
	}
	for _, label := range markdown.FootnotesUsed(strings.Join(own, "\n")) {
		found := defined[footnoteKey{t.at.File, t.scope, label}]
		if found == nil {
			found = defined[footnoteKey{t.at.File, anyScope, label}]
		}
		if found != nil {
			found.moved = true
			t.borrowed = append(t.borrowed, strings.TrimSpace(found.Text))
		}
	}
}

func (t *footnoted) rewrite() {
	var kept []string
	for _, passage := range t.passages {
		if !passage.moved {
			kept = append(kept, passage.Text)
		}
	}
	own := strings.Trim(strings.Join(kept, "\n"), "\n")
	t.Markdown = strings.Join(append([]string{own}, t.borrowed...), "\n\n")
}
