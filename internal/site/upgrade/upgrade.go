// Package upgrade writes the data from which the browser answers what an upgrade changes.
// Its types are what upgrade/data.ts reads.
package upgrade

import (
	"relnotes/internal/core/affect"
	"relnotes/internal/core/analysis"
	"relnotes/internal/core/model"
	"relnotes/internal/core/parallel"
	"relnotes/internal/core/route"
	"relnotes/internal/output/asset"
)

type catalogData struct {
	ID       string            `json:"id"`
	Name     string            `json:"name"`
	Groups   map[string]string `json:"groups"`
	Latest   string            `json:"latest"`
	Releases []releaseData     `json:"releases"` // oldest first
	// Branches gives, by release line, the file of what the line has beside the main line.
	Branches map[string]string `json:"branches"`
	Programs []string          `json:"programs,omitempty"`
	HasGates bool              `json:"hasGates,omitempty"`
	// Tables and Earlier name the files of the lifecycle tables, and of all that the notes retire.
	Tables  string `json:"tables,omitempty"`
	Earlier string `json:"earlier,omitempty"`
	// Timeline names the file of what the notes and the tables do to each name.
	Timeline string `json:"timeline,omitempty"`
}

type releaseData struct {
	Version    string   `json:"version"`
	URL        string   `json:"url"`
	Line       string   `json:"line"`
	Parent     int      `json:"parent"` // -1 for none
	Prerelease bool     `json:"prerelease,omitempty"`
	Missing    []string `json:"missing,omitempty"`
	Aside      bool     `json:"aside,omitempty"`
	File       string   `json:"file,omitempty"`
}

// Markup gives what the layouts rendered. Its links into the site start with a slash.
type Markup struct {
	Note  func(*model.Note) string
	Prose func(*model.Prose) string
}

// writer holds what is worked out once for a project.
type writer struct {
	project      *model.Project
	files        *asset.Ledger
	markup       Markup
	releases     []*model.Release // oldest first
	vocabulary   *affect.Vocabulary
	substances   map[*model.Release]analysis.Substance
	replacements map[*model.Note]*model.Note
	changeIDs    map[string]bool
}

// Put adds the list of releases, a file of notes for each, a small file for each branch, and the two files that are
// needed only for lifecycle tables and for what a reader pastes.
func Put(files *asset.Ledger, project *model.Project, markup Markup) {
	w := &writer{
		project:      project,
		files:        files,
		markup:       markup,
		releases:     analysis.Versioned(project),
		vocabulary:   affect.NewVocabulary(project),
		substances:   analysis.Substances(project),
		replacements: analysis.Replacements(project.Releases),
		changeIDs:    map[string]bool{},
	}
	for _, change := range project.Changes {
		w.changeIDs[change.ID] = true
	}
	catalog := catalogData{
		ID:       project.ID,
		Name:     project.Name,
		Groups:   map[string]string{},
		Latest:   project.Latest().Version.String(),
		Releases: parallel.Map(w.releases, w.putRelease),
		Branches: w.putBranches(),
		Programs: w.vocabulary.Programs,
		HasGates: analysis.HasGates(project),
		Tables:   w.putTables(),
		Earlier:  w.putEarlier(),
		Timeline: w.putTimeline(),
	}
	for _, group := range project.Groups {
		catalog.Groups[group.Slug] = group.Name
	}
	files.PutData(route.Project(project)[1:]+"releases.js", catalog)
}

func (w *writer) put(value any) string { return w.files.PutHashedData("upgrade/"+w.project.ID, value) }

// index returns a release's place in the catalog.
func (w *writer) index(release *model.Release) int { return release.Order - w.releases[0].Order }

func (w *writer) putRelease(release *model.Release) releaseData {
	entry := releaseData{
		Version:    release.Version.String(),
		URL:        release.URL,
		Line:       release.Version.Line(),
		Parent:     -1,
		Prerelease: release.Version.Prerelease(),
		Missing:    release.Missing,
		Aside:      release.Aside,
	}
	if release.Parent != nil {
		entry.Parent = w.index(release.Parent)
	}
	if release == w.releases[0] {
		return entry // the oldest is in no upgrade
	}
	if content := w.content(release); len(content.Notes)+len(content.Prose)+len(content.Dependencies) > 0 {
		entry.File = w.put(content)
	}
	return entry
}
