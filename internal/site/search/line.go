package search

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"relnotes/internal/core/model"
)

// facts is what the notes of a document add up to. Its groups are names.
type facts struct {
	refs, kinds, groups, authors, marks []string
}

func (d *document) facts() facts {
	var f facts
	if d.dependency != nil {
		f.kinds = appendNew(f.kinds, string(model.DependencyChange))
	}
	for _, note := range d.notes {
		if note.Kind != model.Other {
			f.kinds = appendNew(f.kinds, string(note.Kind))
		}
		for _, ref := range note.Refs {
			f.refs = appendNew(f.refs, ref)
		}
		for _, group := range note.Groups {
			f.groups = appendNew(f.groups, group.Name)
		}
		for _, author := range note.Authors {
			f.authors = appendNew(f.authors, strings.Join(strings.Fields(author.Label), "-"))
		}
		if note.ActionRequired {
			f.marks = appendNew(f.marks, "action-required")
		}
		if note.MayBreak {
			f.marks = appendNew(f.marks, "may-break")
		}
		if note.IsSecurity() {
			f.marks = appendNew(f.marks, "security")
		}
	}
	if len(f.kinds) == 0 && len(d.notes) > 0 {
		f.kinds = []string{string(model.Other)}
	}
	return f
}

func appendNew(list []string, value string) []string {
	if slices.Contains(list, value) {
		return list
	}
	return append(list, value)
}

// textColumns is how many columns a text shard has. Like compresses best beside like.
const textColumns = 5

// lines returns the document's line in each column, the last of which holds its
// wordings. Fields and wordings stand between tabs, and a list's items between bars.
func (d *document) lines(f facts) [textColumns]string {
	places := make([]string, len(d.places))
	for i, p := range d.places {
		places[i] = p.format(d.project, f.refs)
	}
	refs := f.refs
	if d.symbol() != nil && len(refs) == 1 {
		refs = []string{abbreviate(refs[0], d.texts[0])}
	}
	list := func(items []string) string { return joinEscaped(items, '|') }
	sorts := strings.Join([]string{d.project.ID, list(f.kinds), list(f.marks), list(f.groups)}, "\t")
	return [...]string{sorts, list(places), list(refs), list(f.authors), joinEscaped(d.shown, '\t')}
}

// format returns a place's version, anchor, page, text and project between commas, less what
// goes without saying: an anchor that is the first ref, zeros, and the document's own project.
func (p place) format(own *model.Project, refs []string) string {
	var version, anchor, page, text, project string
	if p.release != nil {
		version = p.release.Version.String()
	}
	if len(refs) == 0 || p.anchor != refs[0] {
		anchor = p.anchor
	}
	if p.page > 0 {
		page = strconv.Itoa(p.page)
	}
	if p.text > 0 {
		text = strconv.Itoa(p.text)
	}
	if p.project != own {
		project = p.project.ID
	}
	return strings.TrimRight(strings.Join([]string{version, anchor, page, text, project}, ","), ",")
}

func isOutsideIdentifier(r rune) bool {
	return r >= utf8.RuneSelf || (!isLetter(byte(r)) && !isDigit(byte(r)) && r != '_')
}

// abbreviate shortens a Go symbol's ref, which its text spells out already. For "net/http: func (*Server) Close()"
// the ref net/http.Server.Close is "@1.2": the package, and then those words of the signature, counted from 0.
func abbreviate(ref, text string) string {
	pkg, signature, _ := strings.Cut(text, ": ")
	name, inPackage := strings.CutPrefix(ref, pkg+".")
	if !inPackage {
		return ref
	}
	identifiers := strings.FieldsFunc(signature, isOutsideIdentifier)
	var indexes []string
	for part := range strings.SplitSeq(name, ".") {
		index := slices.Index(identifiers, part)
		if index < 0 {
			return ref
		}
		indexes = append(indexes, strconv.Itoa(index))
	}
	return "@" + strings.Join(indexes, ".")
}

// joinEscaped joins items, in which it writes separators and wide characters as %uXXXX.
// One wide character would make the browser keep its whole shard at two bytes a character.
func joinEscaped(items []string, separator rune) string {
	needsEscape := func(r rune) bool { return r > 0xff || r == separator || r == '\t' || r == '\n' }
	var out strings.Builder
	for i, item := range items {
		if i > 0 {
			out.WriteRune(separator)
		}
		item = strings.ReplaceAll(item, "%u", "%u0025u")
		if !strings.ContainsFunc(item, needsEscape) {
			out.WriteString(item)
			continue
		}
		for _, r := range item {
			if !needsEscape(r) {
				out.WriteRune(r)
				continue
			}
			for _, unit := range utf16.AppendRune(nil, r) {
				fmt.Fprintf(&out, "%%u%04x", unit)
			}
		}
	}
	return out.String()
}
