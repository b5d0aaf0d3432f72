package export

import (
	"bytes"
	"slices"

	"relnotes/internal/core/analysis"
	"relnotes/internal/core/model"
	"relnotes/internal/core/parallel"
	"relnotes/internal/core/route"
	"relnotes/internal/core/schema"
	"relnotes/internal/output/asset"
)

func indexOf(project *model.Project) schema.Index {
	reaches := analysis.Reaches(project)
	listedOf := func(release *model.Release) schema.Listed {
		reach := reaches[release]
		shares := schema.Each(reach.Shares, schema.VersionOf)
		return schema.Listed{Head: schema.HeadOf(release), Shares: shares, Security: reach.Security}
	}
	return schema.Index{
		Schema: schema.Version, About: schema.AboutOf(project),
		Latest: schema.VersionOf(project.Latest()), Releases: schema.Each(project.Releases, listedOf),
	}
}

func putJSON(files *asset.Ledger, url string, value any) {
	files.Write(url[1:]+"index.json", func(out *bytes.Buffer) { asset.WriteJSON(out, value) })
}

// twinOf returns a release as Markdown, less its downloads, whose checksums would be most of it.
func twinOf(release *model.Release) []byte {
	lean := *release
	lean.Sections = slices.DeleteFunc(slices.Clone(release.Sections), func(section *model.Section) bool {
		return section.Role == model.Downloads
	})
	var d document
	d.release(&lean)
	return []byte(d.String())
}

// Publish adds to a project's site what programs read: the list of releases, and each release as JSON and as Markdown.
func Publish(files *asset.Ledger, project *model.Project) {
	putJSON(files, route.Project(project), indexOf(project))
	putRelease := func(url string, release *model.Release) {
		putJSON(files, url, schema.ReleaseOf(release))
		files.Put(url[1:]+"index.md", twinOf(release))
	}
	putRelease(route.Latest(project), project.Latest())
	parallel.Each(project.Releases, func(release *model.Release) { putRelease(release.URL, release) })
}
