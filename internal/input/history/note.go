package history

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"relnotes/internal/core/meaning"
	"relnotes/internal/core/model"
	"relnotes/internal/core/version"
	"relnotes/internal/input/reader/general"
)

const shortIDLength = 7

// text returns a change as the bullet that a changelog would have for it, in Markdown.
func (c change) text() string {
	text := asMarkdown(cmp.Or(c.title, c.commit.ID[:shortIDLength]))
	if c.request != "" {
		text += " (" + c.request + ")"
	}
	if len(c.undone) > 0 {
		return text
	}
	for _, footer := range slices.Compact(c.breaking) {
		text += "\n\n" + footerAsMarkdown(footer)
	}
	for i, subject := range c.listed() {
		if i == 0 {
			text += "\n"
		}
		text += "\n- " + asMarkdown(subject)
	}
	return text
}

// listed returns the subjects that stand under a PR's title: those of its commits that say something else.
func (c change) listed() []string {
	var subjects []string
	for _, inner := range c.inner {
		if len(inner.undone) == 0 && amended(inner.title) == "" {
			subjects = append(subjects, inner.title)
		}
	}
	const mostOtherWords = 2 // in the one commit of a PR whose title was only reworded
	isAlone := len(subjects) == 1
	var listed []string
	for _, subject := range append(subjects, c.breakingSubjects...) {
		shared, all := sharedWords(subject, c.title)
		repeats := shared == all || isAlone && shared*2 >= all && all-shared <= mostOtherWords
		if !slices.Contains(listed, subject) && (!repeats || isMarked(subject) && !isMarked(c.title)) {
			listed = append(listed, subject)
		}
	}
	return listed
}

// sharedWords counts the words of a subject's sentence that a title has too, and all of them.
func sharedWords(subject, title string) (shared, all int) {
	wordsOf := func(text string) []string {
		return strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.In(r, unicode.L, unicode.N) })
	}
	known := wordsOf(title)
	for _, word := range wordsOf(meaning.ReadOpening(subject, false).Sentence) {
		if slices.Contains(known, word) {
			shared++
		}
		all++
	}
	return shared, all
}

// isMarked reports whether a subject has the conventional mark of a breaking change.
func isMarked(subject string) bool {
	match := typedSubject.FindStringSubmatch(subject)
	return match != nil && match[2] == "!"
}

// note returns the note of a change, given its text.
func (c change) note(reader *general.NoteReader, text, repository string) *model.Note {
	note := reader.Read(text)
	note.Commit = &model.Commit{ID: c.commit.ID, Patch: c.patch, Undone: len(c.undone) > 0}
	if note.Commit.Undone {
		note.Kind, note.Chore, note.Judged = model.Other, true, true
	} else {
		c.state(note)
	}
	for _, undone := range c.undone {
		if undone.request != "" && !slices.Contains(note.Refs, "pr-"+undone.request[1:]) {
			note.AddLink(model.Link{Label: undone.request, Ref: "pr-" + undone.request[1:]})
		}
		note.AddLink(model.Link{Label: undone.commit.ID[:shortIDLength]})
	}
	for _, issue := range c.closes {
		number := strings.TrimPrefix(issue, "#")
		if !slices.Contains(note.Refs, "pr-"+number) {
			note.AddLink(model.Link{Label: issue, Ref: "issue-" + number})
		}
	}
	note.AddLink(model.Link{Label: c.commit.ID[:shortIDLength]})
	author := c.handle(repository)
	if author != "" {
		note.AddAuthor(model.Link{Label: author})
	}
	return note
}

// state gives a note what the conventions of its commits and their files say. The judge of meaning reads the rest.
func (c change) state(note *model.Note) {
	note.ActionRequired = isMarked(c.title) || slices.ContainsFunc(c.listed(), isMarked)
	dropType(note)
	if note.Kind == "" && len(c.inner) == 1 && meaning.ReadOpening(c.title, false).Type == "" {
		note.Kind = meaning.ReadOpening(c.inner[0].title, false).Kind
	}
	isBare := c.title == "" || bareVersion.MatchString(c.title)
	switch {
	case c.reach == maintainers, c.routine, isBare:
		note.Kind, note.Chore = "", true
	case c.wholeBranch:
		note.Chore = true
	case c.reach == readers && !meaning.IsBump(c.title):
		note.Kind = model.Documentation
	}
}

// bareVersion matches the subject that npm gives to the commit of a release.
var bareVersion = regexp.MustCompile(`^v?` + version.Pattern + `$`)

// shownKinds holds the kinds whose type says no more than the page does. "remove:" is a part of its sentence.
var shownKinds = []model.Kind{model.Feature, model.Bug, model.Performance, model.Documentation}

// dropType takes "fix(cli): " off a note, and states its kind instead. A scope that became no group stays.
func dropType(note *model.Note) {
	opening := meaning.ReadOpening(note.Markdown, false)
	prefix, sentence, _ := strings.Cut(note.Markdown, ": ")
	isPlain := strings.TrimSuffix(prefix, "!") == opening.Type ||
		strings.TrimSuffix(prefix, "!") == opening.Type+"("+opening.Scope+")" && len(note.Groups) > 0
	if !isPlain || !slices.Contains(shownKinds, opening.Kind) || meaning.IsBump(note.Markdown) {
		return
	}
	note.Markdown, note.Kind = escapeOpening(strings.TrimSpace(sentence)), opening.Kind
}

// handle returns the author's name on the forge, where the commits tell it.
func (c change) handle(repository string) string {
	if len(c.commit.Parents) < 2 {
		return cmp.Or(c.author, c.commit.Handle)
	}
	// The author of a merge is who merged it, and a branch of the repository itself names no one.
	isFork := c.author != "" && !strings.EqualFold(c.author, path.Base(path.Dir(repository)))
	if isFork {
		return c.author
	}
	if len(c.inner) > 0 {
		return c.inner[0].commit.Handle
	}
	return ""
}
