package fragments

import (
	"cmp"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"relnotes/internal/core/model"
	"relnotes/internal/core/version"
	"relnotes/internal/input/layout"
	"relnotes/internal/input/markdown"
	"relnotes/internal/input/reader/draft"
	"relnotes/internal/input/reader/general"
	"relnotes/internal/input/source"
	"relnotes/internal/input/syntax"
	"relnotes/internal/input/syntax/myst"
	"relnotes/internal/input/syntax/rst"
)

// entry is what a fragment says under one heading.
type entry struct {
	file string // from the folder of the tool's config
	// line is where the text starts. It is 0 if the text is the whole file, and has its own headings and bullets.
	line          int
	heading, text string
	inRST         bool
	// isProse is set for a text that introduces its release, and is no note.
	isProse bool
	// credit is the attribution that the tool adds, such as "#12, @fern".
	credit        string
	group         string
	action, chore bool
	// commit is set for a note that a release has already.
	commit *model.Commit
}

var bullet = regexp.MustCompile(`^[-*] `)

// written returns the entry as a piece of a changelog.
func (e entry) written() string {
	if e.line == 0 {
		return e.text
	}
	text := strings.TrimSpace(e.text)
	if !e.isProse && !bullet.MatchString(text) {
		text = "- " + strings.ReplaceAll(text, "\n", "\n  ")
	}
	switch {
	case e.heading == "":
		return text + "\n"
	case e.inRST:
		return e.heading + "\n" + strings.Repeat("-", max(len(e.heading), len("----"))) + "\n\n" + text + "\n"
	}
	return "### " + e.heading + "\n\n" + text + "\n"
}

// sections reads a batch, and joins what its fragments have under equal headings.
func (f *folder) sections(b batch) ([]*model.Section, []*draft.Part) {
	var sections []*model.Section
	var parts []*draft.Part
	for _, e := range b.entries {
		part := f.read(e)
		for _, section := range part.Releases[0].Sections {
			i := slices.IndexFunc(sections, func(other *model.Section) bool { return other.Title == section.Title })
			if i >= 0 {
				sections[i].Items = append(sections[i].Items, section.Items...)
			} else {
				sections = append(sections, section)
			}
		}
		part.Releases = nil
		parts = append(parts, part)
	}
	rank := func(section *model.Section) int {
		return slices.Index(slices.Concat([]string{""}, b.headings, []string{section.Title}), section.Title)
	}
	slices.SortStableFunc(sections, func(a, b *model.Section) int { return rank(a) - rank(b) })
	return slices.DeleteFunc(sections, func(section *model.Section) bool { return len(section.Items) == 0 }), parts
}

// read returns a part with one release, which holds an entry.
func (f *folder) read(e entry) *draft.Part {
	part := f.fill(e)
	f.findings = append(f.findings, part.Diagnostics...)
	for _, note := range notesOf(part) {
		note.ActionRequired = note.ActionRequired || e.action
		note.Chore = note.Chore || e.chore
		note.Commit = e.commit
		note.AddGroup(model.GroupName{Slug: model.GroupSlug(e.group), Name: e.group})
		if e.credit != "" {
			f.giveCredit(note, e)
		}
	}
	return part
}

// giveCredit reads an attribution on its own, since a text may end in code, after which it would be none.
func (f *folder) giveCredit(note *model.Note, e entry) {
	alone := entry{file: e.file, line: e.line, inRST: e.inRST, text: "A change (" + e.credit + ")"}
	for _, credited := range notesOf(f.fill(alone)) {
		links := note.Links
		if note.RefsCited && len(credited.Refs) > 0 {
			links, note.Refs, note.RefsCited = nil, nil, false
		}
		refs := slices.Concat(credited.Refs, note.Refs)
		note.Links, note.Refs = nil, nil
		for _, ref := range refs {
			note.AddRef(ref)
		}
		for _, link := range slices.Concat(credited.Links, links) {
			note.AddLink(link)
		}
		for _, author := range credited.Authors {
			note.AddAuthor(author)
		}
	}
}

func (f *folder) fill(e entry) *draft.Part {
	document := f.document(e)
	b := draft.NewBuilder(&draft.Input{Document: document}, model.General)
	b.Repository, b.FixedLine = f.host.Repository, e.line
	b.Start(&model.Release{Version: version.Unreleased, Source: b.At(1)})
	if line, why := source.OverLimit(document.Text); why != "" {
		f.warn(e.file, cmp.Or(e.line, line), why)
		return b.Finish()
	}
	blocks, problems := cut(document, e.inRST)
	for _, problem := range problems {
		b.Warn(problem.Line, "unclosed", "%s", problem.Message)
	}
	if !e.isProse {
		general.Fill(b, blocks)
		return b.Finish()
	}
	for _, block := range blocks {
		b.AddProse(block)
	}
	return b.Finish()
}

// cut takes the tool's word for the syntax, as a fragment is too short to tell it.
func cut(document *source.Document, inRST bool) ([]markdown.Block, []markdown.Problem) {
	text := syntax.Document{Name: document.File.Name, Text: document.Text, Inventory: document.Inventory}
	switch {
	case inRST:
		return rst.Syntax.Cut(text)
	case myst.Syntax.Claims(text):
		return myst.Syntax.Cut(text)
	}
	return markdown.Outline(document.Text)
}

// document returns an entry as a source that lies beside the host.
func (f *folder) document(e entry) *source.Document {
	file := &model.File{Name: path.Base(e.file), Path: f.shown(e.file)}
	if remote := f.host.Checkout.Remote(); remote != "" {
		relative, _ := layout.Within(f.host.Checkout.Dir, filepath.Join(f.dir, e.file))
		file.URL = remote + "/blob/HEAD/" + relative
	}
	document := *f.host.Document
	document.File, document.Text, document.FrontMatter, document.History = file, e.written(), "", false
	return &document
}

func notesOf(part *draft.Part) []*model.Note {
	var notes []*model.Note
	for _, section := range part.Releases[0].Sections {
		for _, item := range section.Items {
			if item.Note != nil {
				notes = append(notes, item.Note)
			}
		}
	}
	return notes
}
