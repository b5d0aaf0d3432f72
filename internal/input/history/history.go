// Package history reads a repository's tags and commits as its releases and their notes.
package history

import (
	"context"
	"errors"
	"slices"
	"strings"

	"relnotes/internal/core/diag"
	"relnotes/internal/core/model"
	"relnotes/internal/core/parallel"
	"relnotes/internal/core/version"
	"relnotes/internal/input/git"
	"relnotes/internal/input/reader/draft"
	"relnotes/internal/input/reader/general"
	"relnotes/internal/input/source"
	"relnotes/internal/input/tags"
)

// Read returns what the history that a git: source stands for says.
func Read(ctx context.Context, document *source.Document) (*draft.Part, error) {
	part, err := read(ctx, document)
	switch {
	case errors.Is(err, git.ErrNoGit):
		return nil, diag.Errorf(document.File.Path, 0, "%v, so the history cannot be read; install Git", err)
	case err != nil:
		return nil, diag.Errorf(document.File.Path, 0, "cannot read the history: %v", err)
	case len(part.Releases) == 0:
		return nil, diag.Errorf(document.File.Path, 0, "there is no changelog here, and no commit to make one from")
	}
	const fromCommits = "the notes are commits, as the source is this folder's history"
	part.Diagnostics.Note(document.File.Path, 0, "commits", fromCommits)
	if document.Checkout.Shallow() {
		const message = "this clone is shallow, so releases and commits are missing; " + git.Deepen
		part.Diagnostics.Warn(document.File.Path, 0, "shallow-clone", message)
	} else if !slices.ContainsFunc(part.Releases, func(r *model.Release) bool { return r.Version.Numbered() }) {
		const message = "no tag names a version, so every commit is Unreleased; tag a release, as with 'git tag v1.0.0'"
		part.Diagnostics.Warn(document.File.Path, 0, "no-tags", message)
	}
	return part, nil
}

func read(ctx context.Context, document *source.Document) (*draft.Part, error) {
	set, err := tags.Read(ctx, document.Checkout)
	if err != nil {
		return nil, err
	}
	products := productsOf(document, set)
	var tips []git.Tag
	var folders []string
	for _, p := range products {
		tips = append(tips, p.series.Tips()...)
		if p.folder != "" {
			folders = append(folders, p.folder)
		}
	}
	history, err := document.Checkout.History(ctx, tips)
	if err != nil {
		return nil, err
	}
	var touching map[string]map[*git.Commit]bool
	if len(folders) > 0 {
		touching, err = document.Checkout.Touching(ctx, history, folders)
	}
	if err != nil {
		return nil, err
	}
	part := &draft.Part{
		Input: &draft.Input{Document: document}, Style: model.General, Authority: draft.Changelog,
		Repository: document.Repository,
	}
	if document.AtTop() {
		noteOtherTags(part, set, tips)
	}
	for _, p := range products {
		part.Releases = append(part.Releases, p.releases(document, history, touching[p.folder])...)
	}
	return part, nil
}

// noteOtherTags says which tags look like another product's releases, and were not read.
func noteOtherTags(part *draft.Part, set tags.Set, read []git.Tag) {
	for _, product := range set.Products() {
		series := set.Named(product)
		wasRead := slices.ContainsFunc(series, func(tag tags.Tag) bool { return slices.Contains(read, tag.Tag) })
		if len(series) > 0 && !wasRead {
			const message = "passed over: %s and %d like it, as neither the repository nor a package in it is called %q"
			last := series[len(series)-1]
			part.Diagnostics.Note(part.Input.File.Path, 0, "passed-over", message, last.Name, len(series)-1, last.Product)
		}
	}
}

// releases returns a product's releases, newest first. If own is not nil, only its commits count.
func (p product) releases(document *source.Document, history *git.History, own map[*git.Commit]bool) []*model.Release {
	changes := parallel.Map(tags.Assign(history, p.series).Commits(), func(commits []*git.Commit) []change {
		if own != nil && !slices.ContainsFunc(commits, func(commit *git.Commit) bool { return own[commit] }) {
			return nil
		}
		return slices.DeleteFunc(changesOf(commits), func(c change) bool { return own != nil && !c.touches(own) })
	})
	notes := notesOf(slices.Concat(changes...), document.Repository)
	at := model.Position{File: document.File}
	var releases []*model.Release
	for i, own := range changes {
		release := &model.Release{Version: version.Unreleased, Product: p.name, FromCommits: true, Source: at}
		section := &model.Section{Source: at}
		if i < len(p.series) {
			describe(release, section, p.series[i])
		} else {
			release.Waiting = true
		}
		for _, note := range notes[:len(own)] {
			note.Source = at
			section.Items = append(section.Items, model.Item{Note: note})
		}
		notes = notes[len(own):]
		if len(section.Items) > 0 {
			release.Sections = []*model.Section{section}
		}
		if release.Version.Numbered() || len(section.Items) > 0 {
			releases = append(releases, release)
		}
	}
	slices.Reverse(releases)
	return releases
}

func notesOf(changes []change, repository string) []*model.Note {
	texts := parallel.Map(changes, change.text)
	reader := general.NewNoteReader(repository, texts)
	indexes := make([]int, len(changes))
	for i := range indexes {
		indexes[i] = i
	}
	return parallel.Map(indexes, func(i int) *model.Note { return changes[i].note(reader, texts[i], repository) })
}

// describe gives a release what its tag says: its version, its date, and its message if that says more.
func describe(release *model.Release, section *model.Section, tag tags.Tag) {
	const mostFillerWords = 4 // as in "Release version 1.2.0 final"
	release.Version = tag.Version
	if tag.Date != "" {
		release.Date, release.Time, release.DateFrom = tag.Date, tag.Time, model.FromTag
	}
	text := publishable(tag.Message)
	onlyNamesIt := strings.Contains(text, tag.Version.String()) && len(strings.Fields(text)) <= mostFillerWords
	if text != "" && text != tag.Name && !onlyNamesIt {
		prose := &model.Prose{Text: model.Text{Markdown: text}, Source: section.Source}
		section.Items = append(section.Items, model.Item{Prose: prose})
	}
}
