package history

import (
	"context"
	"path/filepath"
	"slices"
	"strings"

	"relnotes/internal/core/model"
	"relnotes/internal/core/parallel"
	"relnotes/internal/core/version"
	"relnotes/internal/input/fragments"
	"relnotes/internal/input/git"
	"relnotes/internal/input/reader/general"
	"relnotes/internal/input/tags"
)

// releases returns a product's releases, newest first.
func (r *reading) releases(ctx context.Context, p product) ([]*model.Release, error) {
	assignment := tags.Assign(r.history, p.series)
	host := fragments.Host{Document: r.document, Repository: r.document.Repository}
	written, findings, err := fragments.Released(ctx, filepath.Join(r.document.Checkout.Dir, p.folder), host, assignment)
	r.part.Diagnostics = append(r.part.Diagnostics, findings...)
	if err != nil {
		return nil, err
	}
	changes, err := r.changes(ctx, p, assignment)
	if err != nil {
		return nil, err
	}
	at := model.Position{File: r.document.File}
	var releases []*model.Release
	for i, notes := range notesOf(changes, r.document.Repository) {
		release := &model.Release{Version: version.Unreleased, Product: p.name, Source: at, Waiting: i == assignment.Head()}
		opening := &model.Section{Source: at}
		if !release.Waiting {
			describe(release, opening, p.series[i])
		}
		if i < len(written) && len(written[i]) > 0 {
			release.Sections = written[i]
		} else {
			release.FromCommits = true
			for _, note := range notes {
				note.Source = at
				opening.Items = append(opening.Items, model.Item{Note: note})
			}
		}
		if len(opening.Items) > 0 {
			release.Sections = slices.Insert(release.Sections, 0, opening)
		}
		if !release.Waiting || !release.Empty() {
			releases = append(releases, release)
		}
	}
	slices.Reverse(releases)
	return releases, nil
}

// changes returns the changes of each release. A final release has those of its pre-releases too.
func (r *reading) changes(ctx context.Context, p product, assignment *tags.Assignment) ([][]change, error) {
	own := assignment.Commits()
	spans := make([][]*git.Commit, len(own))
	for release := range own {
		for _, part := range assignment.WithPrereleases(release) {
			spans[release] = append(spans[release], own[part]...)
		}
	}
	changes := parallel.Map(spans, func(commits []*git.Commit) []change {
		if !r.files.touch(p.folder, commits) {
			return nil
		}
		return slices.DeleteFunc(changesOf(commits), func(c change) bool { return !r.concerns(p, c) })
	})
	if err := r.findCopies(ctx, changes, assignment); err != nil {
		return nil, err
	}
	r.files.judgeReach(changes, p.folder)
	for i, own := range changes {
		release := version.Unreleased
		if i != assignment.Head() {
			release = p.series[i].Version
		}
		markRoutine(own, release)
	}
	return parallel.Map(changes, func(own []change) []change { return withoutCopies(cancelReverts(own)) }), nil
}

// notesOf returns the notes of each release. Their attributions are read in the light of them all.
func notesOf(changes [][]change, repository string) [][]*model.Note {
	all := slices.Concat(changes...)
	texts := parallel.Map(all, change.text)
	reader := general.NewNoteReader(repository, texts)
	indexes := make([]int, len(all))
	for i := range indexes {
		indexes[i] = i
	}
	notes := parallel.Map(indexes, func(i int) *model.Note { return all[i].note(reader, texts[i], repository) })
	byRelease := make([][]*model.Note, len(changes))
	for i, own := range changes {
		byRelease[i], notes = notes[:len(own)], notes[len(own):]
	}
	return byRelease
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
