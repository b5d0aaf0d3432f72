package search

import (
	"bytes"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"relnotes/internal/core/model"
	"relnotes/internal/input/charset"
)

// facts is what the notes of a document add up to.
type facts struct {
	refs, kinds, groups, authors, marks []string
}

// gather replaces the facts with a document's.
func (f *facts) gather(d *document) {
	*f = facts{f.refs[:0], f.kinds[:0], f.groups[:0], f.authors[:0], f.marks[:0]}
	add := func(list *[]string, value string) {
		if !slices.Contains(*list, value) {
			*list = append(*list, value)
		}
	}
	if d.dependency != nil {
		add(&f.kinds, string(model.DependencyChange))
	}
	for _, note := range d.notes {
		if note.Kind != model.Other {
			add(&f.kinds, string(note.Kind))
		}
		for _, ref := range note.Refs {
			add(&f.refs, ref)
		}
		for _, group := range note.Groups {
			add(&f.groups, group.Slug)
		}
		for _, author := range note.Authors {
			add(&f.authors, strings.Join(strings.Fields(author.Label), "-"))
		}
		if note.ActionRequired {
			add(&f.marks, "action-required")
		}
		if note.IsSecurity() {
			add(&f.marks, "security")
		}
	}
	if len(f.kinds) == 0 && len(d.notes) > 0 {
		add(&f.kinds, string(model.Other))
	}
}

// appendLine appends the document as the browser reads it: fields between tabs, lists between spaces.
func (d *document) appendLine(out []byte, f *facts) []byte {
	start := len(out)
	out = append(out, d.project.ID...)
	for _, list := range [][]string{f.kinds, f.marks, f.refs} {
		out = appendField(out, list, appendText)
	}
	out = appendField(out, d.places, func(out []byte, p place) []byte { return p.appendTo(out, f.refs) })
	out = appendField(appendField(out, f.groups, appendText), f.authors, appendText)
	for _, text := range d.texts {
		out = append(append(out, '\t'), text...)
	}
	if line := out[start:]; !charset.IsASCII(line) || bytes.Contains(line, []byte("%u")) {
		return appendNarrow(out[:start], string(line))
	}
	return out
}

func appendField[T any](out []byte, items []T, appendItem func([]byte, T) []byte) []byte {
	out = append(out, '\t')
	for i, item := range items {
		if i > 0 {
			out = append(out, ' ')
		}
		out = appendItem(out, item)
	}
	return out
}

func appendText(out []byte, text string) []byte { return append(out, text...) }

// appendTo appends a place's version, anchor, page and text between commas,
// less what goes without saying: an anchor that is the first ref, and zeros.
func (p place) appendTo(out []byte, refs []string) []byte {
	start := len(out)
	if p.release != nil {
		out = append(out, p.release.Version.String()...)
	}
	if out = append(out, ','); len(refs) == 0 || p.anchor != refs[0] {
		out = append(out, p.anchor...)
	}
	for _, number := range []int{p.page, p.text} {
		if out = append(out, ','); number > 0 {
			out = strconv.AppendInt(out, int64(number), 10)
		}
	}
	return out[:start+len(bytes.TrimRight(out[start:], ","))]
}

// appendNarrow writes wide characters as %uXXXX. One such character would make
// the browser keep its whole shard at two bytes a character.
func appendNarrow(out []byte, text string) []byte {
	var units [2]uint16
	for _, r := range strings.ReplaceAll(text, "%u", "%u0025u") {
		if r <= 0xff {
			out = utf8.AppendRune(out, r)
			continue
		}
		for _, unit := range utf16.AppendRune(units[:0], r) {
			out = fmt.Appendf(out, "%%u%04x", unit)
		}
	}
	return out
}
