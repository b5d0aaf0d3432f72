package dates

import (
	"path"

	"relnotes/internal/core/model"
	"relnotes/internal/input/catalog"
	"relnotes/internal/input/reader/draft"
)

// FromList dates a project from another source's releases. Of a list of several products, only its own count.
func FromList(entry *catalog.Entry, parts []*draft.Part) {
	byProduct := map[string]map[string]*model.Release{}
	for _, part := range parts {
		for _, release := range part.Releases {
			slug := model.GroupSlug(release.Product)
			if byProduct[slug] == nil {
				byProduct[slug] = map[string]*model.Release{}
			}
			if release.Version.Numbered() && release.Date != "" && !release.Waiting {
				byProduct[slug][release.Version.Key()] = release
			}
		}
	}
	first := entry.Documents[0]
	names := []string{entry.Member, path.Base(entry.Member), first.Manifest.Name, entry.Name, entry.ID}
	if entry.Member == "" {
		names = append(names, path.Base(entry.Repository))
	}
	named := false
	for _, name := range names {
		dates, listed := byProduct[model.GroupSlug(name)]
		if listed && model.GroupSlug(name) != "" {
			named = true
			fill(entry.Project, dates)
		}
	}
	for slug, dates := range byProduct {
		isWhole := slug == "" || len(byProduct) == 1
		if isWhole && (entry.Member == "" || !named && entry.Settings.ID == entry.ID) {
			fill(entry.Project, dates)
		}
	}
}

func fill(project *model.Project, listed map[string]*model.Release) {
	for _, release := range project.Releases {
		twin := listed[release.Version.Key()]
		if release.Date == "" && twin != nil {
			release.Date, release.Time, release.DateFrom = twin.Date, twin.Time, model.FromRelease
		}
	}
}
