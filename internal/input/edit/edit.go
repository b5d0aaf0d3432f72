// Package edit gives a maintainer the last word: it applies the config's [[project.edit]] tables to the projects that
// were read. It works on the model, so an edit reaches every output.
package edit

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"relnotes/internal/config"
	"relnotes/internal/core/diag"
	"relnotes/internal/core/model"
	"relnotes/internal/core/route"
	"relnotes/internal/core/version"
	"relnotes/internal/input/catalog"
)

// Apply edits the projects, and warns of each edit that matches nothing.
func Apply(entries []*catalog.Entry, settings config.Config) (diag.List, error) {
	var findings diag.List
	file := &model.File{Name: filepath.Base(settings.Path), Path: settings.Path}
	for _, table := range settings.Projects {
		// One table's sources may hold several packages.
		own := slices.DeleteFunc(slices.Clone(entries), func(entry *catalog.Entry) bool { return entry.Settings.ID != table.ID })
		if len(table.Edits) == 0 || len(own) == 0 {
			continue
		}
		e := editor{file: file, hiddenNotes: map[*model.Note]bool{}, hiddenReleases: map[*model.Release]bool{}}
		e.apply(table, own)
		findings = append(findings, e.findings...)
		for _, entry := range own {
			dropHidden(entry.Project, e.hiddenNotes, e.hiddenReleases)
			if len(entry.Releases) == 0 {
				return nil, diag.Errorf(settings.Path, table.Edits[0].Line, "these edits hide every release of %s", entry.ID)
			}
			findings = append(findings, entry.Refresh(settings, file)...)
		}
	}
	return findings, nil
}

// editor applies the edits of one [[project]].
type editor struct {
	file     *model.File
	findings diag.List
	groups   []*model.Group
	// What is hidden goes last, so that the order of the edits does not decide whether one matches.
	hiddenNotes    map[*model.Note]bool
	hiddenReleases map[*model.Release]bool
}

func (e *editor) apply(table config.Project, entries []*catalog.Entry) {
	for _, entry := range entries {
		e.groups = append(e.groups, entry.Groups...)
		for _, release := range entry.Releases {
			route.NameNotes(release) // A note keeps the anchor that it has as it was read.
		}
	}
	for _, edit := range table.Edits {
		releases := releasesOf(entries, edit.Version)
		switch {
		case len(releases) == 0:
			e.warn(edit, "%s has no release %s", table.ID, edit.Version)
		case edit.Note != "":
			e.editNotes(edit, releases, table.ID)
		default:
			// Packages that are released together share their numbers. The one that has the table's id is meant.
			named := slices.DeleteFunc(slices.Clone(entries), func(entry *catalog.Entry) bool { return entry.ID != table.ID })
			if own := releasesOf(named, edit.Version); len(own) > 0 {
				releases = own
			}
			for _, release := range releases {
				editRelease(release, edit, model.Position{File: e.file, Line: edit.Line})
				e.hiddenReleases[release] = e.hiddenReleases[release] || edit.Hide
			}
		}
	}
}

func (e *editor) editNotes(edit config.Edit, releases []*model.Release, project string) {
	matched := false
	for _, release := range releases {
		named, others := notesOf(release, edit.Note)
		for _, note := range named {
			editNote(note, edit, e.groups)
			e.hiddenNotes[note] = e.hiddenNotes[note] || edit.Hide
			matched = true
		}
		for _, other := range others {
			const message = "this edit is for the note %s of %s; the note %s has the same ref, and needs an edit of its own"
			e.findings.Note(e.file.Path, edit.Line, "edit-shared-ref", message, named[0].ID, release.Version, other.ID)
		}
	}
	if !matched {
		e.warn(edit, "%s has no note %q", strings.TrimSpace(project+" "+edit.Version), edit.Note)
	}
}

func (e *editor) warn(edit config.Edit, format string, args ...any) {
	e.findings.Warn(e.file.Path, edit.Line, "edit-unmatched", "this edit matches nothing: "+format, args...)
}

// releasesOf returns the releases with a version, however it is spelt, or all of them if it is empty.
func releasesOf(entries []*catalog.Entry, typed string) []*model.Release {
	var found []*model.Release
	for _, entry := range entries {
		wanted, isVersion := version.Parse(typed, entry.Style.Scheme())
		for _, release := range entry.Releases {
			isWanted := strings.EqualFold(release.Version.String(), typed) || isVersion && release.Version.Key() == wanted.Key()
			if typed == "" || isWanted {
				found = append(found, release)
			}
		}
	}
	return found
}

// notesOf returns the note that has a name as its id, or else those that have it as a ref. With the first sort, it
// also returns the others that have that ref.
func notesOf(release *model.Release, name string) (named, others []*model.Note) {
	name = strings.TrimPrefix(name, "#")
	// A number alone, as in "#20", is a PR's or an issue's.
	isName := func(anchor string) bool {
		return strings.EqualFold(anchor, name) || anchor == "pr-"+name || anchor == "issue-"+name
	}
	for _, note := range release.Notes {
		switch {
		case isName(note.ID):
			named = append(named, note)
		case slices.ContainsFunc(note.Refs, isName):
			others = append(others, note)
		}
	}
	if named == nil {
		return others, nil
	}
	return named, others
}

func valueOr[T any](given *T, read T) T { return *cmp.Or(given, &read) }
