// Package exported reads what relnotes itself wrote: an export, or the JSON of a site.
// Such a source has been read and judged already, so its projects are restored as they were.
package exported

import (
	"cmp"
	"context"
	"encoding/json"
	"path"
	"regexp"

	"relnotes/internal/core/analysis"
	"relnotes/internal/core/diag"
	"relnotes/internal/core/model"
	"relnotes/internal/core/schema"
	"relnotes/internal/input/reader/draft"
	"relnotes/internal/input/remote"
	"relnotes/internal/input/source"
)

// ownKey matches the key that only our JSON has. A tool may have sorted the keys.
var ownKey = regexp.MustCompile(`"schema"\s*:\s*\d+\s*[,}]`)

// Claims reports whether a document is JSON that relnotes wrote. One that only lies among a
// folder's changelogs is likely their own export, and is not taken.
func Claims(document *source.Document) bool {
	return !document.Incidental && document.IsJSON() && ownKey.MatchString(document.Text)
}

// Range names the two versions of a diff.
type Range struct{ From, To string }

// Reader reads exports and sites.
type Reader struct {
	Client *remote.Client
	// Range is set when only a diff of it is wanted. Of a site, the releases that this does not need stay empty.
	Range *Range
	// Anew is set to leave out how the notes join and the releases descend, for a caller that changes them.
	Anew bool
}

// Read returns the projects of a document that Claims accepts. Their texts have only their Markdown.
func (r Reader) Read(ctx context.Context, document *source.Document) ([]*model.Project, error) {
	var shape struct {
		Schema   int
		Projects []schema.Hosted
	}
	if err := decode(document, &shape); err != nil {
		return nil, err
	}
	switch {
	case shape.Schema != schema.Version:
		const message = "this JSON has schema %d, and this release of relnotes reads schema %d"
		return nil, diag.Errorf(document.File.Path, 0, message, shape.Schema, schema.Version)
	case len(shape.Projects) == 0:
		project, err := r.readIndex(ctx, document)
		return []*model.Project{project}, err
	case shape.Projects[0].URL != "":
		return r.readSite(ctx, document, shape.Projects)
	}
	return r.readExport(document)
}

func decode(document *source.Document, into any) error {
	if err := json.Unmarshal([]byte(document.Text), into); err != nil {
		return cmp.Or(draft.CheckJSON(document.File.Path, document.Text), invalid(document, err))
	}
	return nil
}

func invalid(document *source.Document, cause error) error {
	return diag.Errorf(document.File.Path, 0, "this is not JSON as relnotes writes it: %v", cause)
}

func (r Reader) readExport(document *source.Document) ([]*model.Project, error) {
	var export schema.Export
	if err := decode(document, &export); err != nil {
		return nil, err
	}
	var projects []*model.Project
	for _, written := range export.Projects {
		heads := schema.Each(written.Releases, func(release schema.Release) schema.Head { return release.Head })
		restored, err := newRestoring(written.About, heads, r.Anew)
		for i := 0; err == nil && i < len(heads); i++ {
			err = restored.fill(restored.Releases[i], written.Releases[i])
		}
		if err != nil {
			return nil, invalid(document, err)
		}
		projects = append(projects, restored.finish())
	}
	return projects, nil
}

func (r Reader) readSite(ctx context.Context, site *source.Document, hosted []schema.Hosted) ([]*model.Project, error) {
	var projects []*model.Project
	for _, listed := range hosted {
		index, err := site.IndexBelow(ctx, r.Client, listed.ID)
		if err != nil {
			return nil, err
		}
		project, err := r.readIndex(ctx, index)
		if err != nil {
			return nil, err
		}
		projects = append(projects, project)
	}
	return projects, nil
}

func (r Reader) readIndex(ctx context.Context, document *source.Document) (*model.Project, error) {
	var index schema.Index
	if err := decode(document, &index); err != nil {
		return nil, err
	}
	heads := schema.Each(index.Releases, func(listed schema.Listed) schema.Head { return listed.Head })
	restored, err := newRestoring(index.About, heads, r.Anew)
	if err != nil {
		return nil, invalid(document, err)
	}
	reaches, folders := map[*model.Release]analysis.Reach{}, map[*model.Release]string{}
	for i, listed := range index.Releases {
		release := restored.Releases[i]
		reaches[release] = analysis.Reach{Shares: restored.named(listed.Shares), Security: listed.Security}
		folders[release] = path.Base(listed.URL)
	}
	for isDone := false; !isDone; {
		isDone = true
		for _, release := range r.wanted(restored.Project, reaches) {
			if folder, isEmpty := folders[release]; isEmpty {
				delete(folders, release)
				isDone = false
				if err := r.fetch(ctx, document, folder, restored, release); err != nil {
					return nil, err
				}
			}
		}
	}
	return restored.finish(), nil
}

func (r Reader) wanted(project *model.Project, reaches map[*model.Release]analysis.Reach) []*model.Release {
	if r.Range == nil || !project.Restored {
		return project.Releases
	}
	return analysis.Needs(project, reaches, r.Range.From, r.Range.To)
}

func (r Reader) fetch(
	ctx context.Context, index *source.Document, folder string, restored *restoring, release *model.Release,
) error {
	document, err := index.IndexBelow(ctx, r.Client, folder)
	if err != nil {
		return err
	}
	var written schema.Release
	if err := decode(document, &written); err != nil {
		return err
	}
	if err := restored.fill(release, written); err != nil {
		return invalid(document, err)
	}
	return nil
}
