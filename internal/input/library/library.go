// Package library is the first half of the pipeline: from sources to whole
// projects. It is apart from package site so that it can be used without Hugo.
package library

import (
	"context"
	"slices"

	"relnotes/internal/config"
	"relnotes/internal/core/analysis"
	"relnotes/internal/core/diag"
	"relnotes/internal/core/meaning"
	"relnotes/internal/core/model"
	"relnotes/internal/core/parallel"
	"relnotes/internal/core/route"
	"relnotes/internal/input/catalog"
	"relnotes/internal/input/dates"
	"relnotes/internal/input/edit"
	"relnotes/internal/input/exported"
	"relnotes/internal/input/history"
	"relnotes/internal/input/lifecycle"
	"relnotes/internal/input/osv"
	"relnotes/internal/input/reader"
	"relnotes/internal/input/reader/draft"
	"relnotes/internal/input/remote"
	"relnotes/internal/input/source"
	"relnotes/internal/input/tagged"
)

// Request says what to read.
type Request struct {
	Settings  config.Config
	Locations []source.Location
	// Documents are read as well as those at Locations.
	Documents []*source.Document
	// Lifecycle names tables besides those of the config. One without a project goes to the projects that it is about.
	Lifecycle []source.Location
	// Advisories names OSV records in the same way.
	Advisories []source.Location
	Remote     remote.Options
	// Unreleased also takes what is not out yet: untagged commits, pending fragments and scheduled posts.
	Unreleased bool
	// Range is set when the projects are wanted only for a diff of it, with no files to check.
	Range *exported.Range
}

// Load reads the sources into projects. It returns diagnostics even with an error.
func Load(ctx context.Context, request Request) ([]*model.Project, diag.List, error) {
	entries, findings, err := LoadEntries(ctx, request)
	return ProjectsOf(entries), findings, err
}

// LoadEntries is Load, but also says where each project came from.
func LoadEntries(ctx context.Context, request Request) ([]*catalog.Entry, diag.List, error) {
	request.Remote.MaxBytes = source.MaxBytes
	client, err := remote.New(request.Remote)
	if err != nil {
		return nil, nil, err
	}
	l := &loading{Request: request, client: client}
	stages := []func(context.Context) error{
		l.fetch, l.fetchInventories, l.read, l.readAtTags, l.assemble,
		l.date, l.judge, l.restore, l.edit, l.attachTables, l.attachRecords, l.derive,
	}
	for _, stage := range stages {
		err := stage(ctx)
		if err != nil {
			return nil, client.Warnings, err
		}
	}
	return l.entries, slices.Concat(client.Warnings, tagged.WithoutPast(l.findings, l.parts)), context.Cause(ctx)
}

// loading is what each stage of a Load hands to the next.
type loading struct {
	Request
	client    *remote.Client
	documents []*source.Document
	parts     []*draft.Part
	entries   []*catalog.Entry
	findings  diag.List
}

// fetch turns locations into documents.
func (l *loading) fetch(ctx context.Context) error {
	loader := source.Loader{Client: l.client, Check: readable}
	documents, err := loader.Load(ctx, l.Locations)
	l.documents, l.findings = slices.Concat(l.Documents, documents), append(l.findings, loader.Findings...)
	return err
}

// readable keeps a download that is no changelog, such as a login page, from replacing a good one in the cache.
func readable(document *source.Document) error {
	if exported.Claims(document) {
		return nil
	}
	alone := *document
	alone.Incidental = false
	_, _, err := reader.Read([]*source.Document{&alone}, func(string) string { return "" })
	return err
}

// read turns documents into what each says of a project.
func (l *loading) read(ctx context.Context) error {
	var texts []*source.Document
	for _, document := range l.documents {
		if document.AtTags || exported.Claims(document) {
			continue
		}
		if !document.History {
			texts = append(texts, document)
			continue
		}
		part, err := history.Read(ctx, document)
		if err != nil {
			return err
		}
		l.parts, l.findings = append(l.parts, part), append(l.findings, part.Diagnostics...)
	}
	source.AddTagged(ctx, texts)
	parts, findings, err := reader.Read(texts, l.dateOrder)
	l.parts, l.findings = append(l.parts, parts...), append(l.findings, findings...)
	return err
}

// readAtTags adds the releases whose notes only their tags have.
func (l *loading) readAtTags(ctx context.Context) error {
	for _, document := range l.documents {
		if !document.AtTags {
			continue
		}
		file := tagged.File{Document: document, DateOrder: l.dateOrder(document.Project)}
		parts, findings, err := file.Read(ctx, l.parts)
		if err != nil {
			return err
		}
		l.parts, l.findings = append(l.parts, parts...), append(l.findings, findings...)
	}
	return nil
}

func (l *loading) dateOrder(project string) string { return l.Settings.Project(project).DateOrder }

// assemble merges those parts into projects.
func (l *loading) assemble(ctx context.Context) error {
	entries, findings, err := catalog.Assemble(ctx, l.parts, l.Settings, l.documents, l.Unreleased)
	l.entries, l.findings = entries, append(l.findings, findings...)
	return err
}

// date fills in the dates that the changelogs lack.
func (l *loading) date(ctx context.Context) error {
	lists := map[string][]*draft.Part{}
	for _, entry := range l.entries {
		name := entry.Settings.DatesSource()
		if name != "" && lists[name] == nil {
			parts, err := l.readList(ctx, name)
			if err != nil {
				return err
			}
			lists[name] = parts
		}
		dates.FromList(entry, lists[name])
	}
	l.findings = append(l.findings, dates.FromTags(ctx, l.entries, l.Settings.Dir())...)
	return nil
}

// readList reads a source of dates. Its findings are about notes that are not shown.
func (l *loading) readList(ctx context.Context, name string) ([]*draft.Part, error) {
	list := &loading{client: l.client}
	list.Locations = []source.Location{source.Relative(l.Settings.Dir(), "", name)}
	err := list.fetch(ctx)
	if err == nil {
		err = list.read(ctx)
	}
	return list.parts, err
}

// judge says what each note and passage means.
func (l *loading) judge(context.Context) error {
	for _, entry := range l.entries {
		meaning.Judge(entry.Project, entry.Settings.Headings)
	}
	return nil
}

// restore adds the projects that relnotes itself wrote, which have been through the stages so far.
func (l *loading) restore(ctx context.Context) error {
	for _, document := range l.documents {
		if !exported.Claims(document) {
			continue
		}
		// An edit may hide a note or a release, so what follows from them is worked out again.
		isEdited := len(l.Settings.Project(document.Project).Edits) > 0
		projects, err := exported.Reader{Client: l.client, Range: l.Range, Anew: isEdited}.Read(ctx, document)
		if err == nil {
			l.entries, err = catalog.AddRestored(l.entries, projects, document, l.Settings)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// edit gives the maintainer the last word.
func (l *loading) edit(context.Context) error {
	findings, err := edit.Apply(l.entries, l.Settings)
	l.findings = append(l.findings, findings...)
	return err
}

// attachTables gives the projects their lifecycle tables.
func (l *loading) attachTables(ctx context.Context) error {
	findings, err := lifecycle.Attach(ctx, l.client, ProjectsOf(l.entries), l.Settings, l.Lifecycle)
	l.findings = append(l.findings, findings...)
	return err
}

// attachRecords gives the projects their OSV records.
func (l *loading) attachRecords(ctx context.Context) error {
	findings, err := osv.Attach(ctx, l.client, ProjectsOf(l.entries), l.Settings, l.Advisories)
	l.findings = append(l.findings, findings...)
	return err
}

// derive works out URLs and anchors, then which notes are one change, and from that how releases descend.
func (l *loading) derive(context.Context) error {
	parallel.Each(ProjectsOf(l.entries), func(project *model.Project) {
		route.Assign(project)
		if project.Restored {
			analysis.Rejoin(project)
			return
		}
		analysis.Join(project)
		analysis.Descend(project)
	})
	return nil
}

// ProjectsOf returns the projects alone.
func ProjectsOf(entries []*catalog.Entry) []*model.Project {
	var projects []*model.Project
	for _, entry := range entries {
		projects = append(projects, entry.Project)
	}
	return projects
}
