package export

import (
	"bytes"
	"slices"

	"relnotes/internal/core/model"
	"relnotes/internal/core/parallel"
	"relnotes/internal/core/route"
	"relnotes/internal/output/asset"
)

type indexJSON struct {
	Schema   int          `json:"schema"`
	ID       string       `json:"id"`
	Name     string       `json:"name"`
	Latest   string       `json:"latest"`
	Releases []listedJSON `json:"releases"`
}

type listedJSON struct {
	Version    string  `json:"version"`
	Date       *string `json:"date"`
	URL        string  `json:"url"`
	Prerelease bool    `json:"prerelease"`
	Yanked     bool    `json:"yanked"`
}

func listedOf(r *model.Release) listedJSON {
	listed := listedJSON{Version: r.Version.String(), URL: r.URL, Prerelease: r.Version.Prerelease(), Yanked: r.Yanked}
	if r.Date != "" {
		listed.Date = &r.Date
	}
	return listed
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
	put := func(url string, value any) {
		files.Write(url[1:]+"index.json", func(out *bytes.Buffer) { asset.WriteJSON(out, value) })
	}
	latest := project.Latest()
	put(route.Project(project), indexJSON{
		Schema:   Schema,
		ID:       project.ID,
		Name:     project.Name,
		Latest:   latest.Version.String(),
		Releases: convert(project.Releases, listedOf),
	})
	putRelease := func(url string, release *model.Release) {
		put(url, releaseOf(release))
		files.Put(url[1:]+"index.md", twinOf(release))
	}
	putRelease(route.Latest(project), latest)
	parallel.Each(project.Releases, func(release *model.Release) { putRelease(release.URL, release) })
}
