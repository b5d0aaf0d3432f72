package export

import (
	"bytes"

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

// Publish adds a project's JSON to its site: the list of releases, each release, and the latest once more.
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
	put(route.Latest(project), releaseOf(latest))
	parallel.Each(project.Releases, func(release *model.Release) { put(release.URL, releaseOf(release)) })
}
