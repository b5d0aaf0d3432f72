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
	Programs []string          `json:"programs,omitempty"`
	HasGates bool              `json:"hasGates,omitempty"`
	// Tables and Earlier name the files of the lifecycle tables, and of all that the notes retire.
	Tables  string `json:"tables,omitempty"`
	Earlier string `json:"earlier,omitempty"`
	// Timeline names the file of what the notes and the tables do to each name.
	Timeline string `json:"timeline,omitempty"`
	// HasRecords is set when OSV records were read, and Unranged names those that give no versions.
	HasRecords bool     `json:"hasRecords,omitempty"`
	Unranged   []string `json:"unranged,omitempty"`
}

type releaseData struct {
	Version    string   `json:"version"`
	URL        string   `json:"url"`
	Line       string   `json:"line"`
	Parent     int      `json:"parent"` // -1 for none
	Merged     []int    `json:"merged,omitempty"`
	Date       string   `json:"date,omitempty"`
	Waiting    bool     `json:"waiting,omitempty"` // it is not out
	Opens      string   `json:"opens,omitempty"`
	Late       bool     `json:"late,omitempty"`
	Prerelease bool     `json:"prerelease,omitempty"`
	Missing    []string `json:"missing,omitempty"`
	Aside      bool     `json:"aside,omitempty"`
	File       string   `json:"file,omitempty"`
}

// writer holds what is worked out once for a project.
type writer struct {
	project      *model.Project
	files        *asset.Ledger
	prose        func(*model.Prose) string
	releases     []*model.Release // oldest first
	vocabulary   *affect.Vocabulary
	substances   map[*model.Release]analysis.Substance
	replacements map[*model.Note]*model.Note
	changeIDs    map[string]bool
	// onBranch holds the releases that some higher release does not contain.
	onBranch map[*model.Release]bool
}

// Put adds the list of releases, a file about the notes of each, and the files that are needed only for lifecycle
// tables, for what a reader pastes and for security. A note's markup is not among them: the browser takes it from
// its release's page. prose gives a passage's, with its links into the site starting with a slash.
func Put(files *asset.Ledger, project *model.Project, prose func(*model.Prose) string) {
	w := &writer{
		project:      project,
		files:        files,
		prose:        prose,
		releases:     analysis.Versioned(project),
		vocabulary:   affect.NewVocabulary(project),
		substances:   analysis.Substances(project),
		replacements: analysis.Replacements(project.Releases),
		changeIDs:    map[string]bool{},
		onBranch:     onBranches(project),
	}
	for _, change := range project.Changes {
		w.changeIDs[change.ID] = true
	}
	catalog := catalogData{
		ID:         project.ID,
		Name:       project.Name,
		Groups:     map[string]string{},
		Latest:     project.Latest().Version.String(),
		Releases:   parallel.Map(w.releases, w.putRelease),
		Programs:   w.vocabulary.Programs,
		HasGates:   analysis.HasGates(project),
		Tables:     w.putTables(),
		Earlier:    w.putEarlier(),
		HasRecords: len(project.Records) > 0,
		Unranged:   analysis.Unranged(project),
		Timeline:   w.putTimeline(),
	}
	for _, group := range project.Groups {
		catalog.Groups[group.Slug] = group.Name
	}
	files.PutData(route.Project(project)[1:]+"releases.js", catalog)
	putExposure(files, project)
}

// onBranches finds the releases that a higher one passes by, as it builds only on lower ones.
func onBranches(project *model.Project) map[*model.Release]bool {
	onBranch := map[*model.Release]bool{}
	lowestParent := len(project.Releases)
	for _, release := range project.Releases {
		onBranch[release] = lowestParent < release.Order
		if release.Parent == nil {
			lowestParent = -1
		} else {
			lowestParent = min(lowestParent, release.Parent.Order)
		}
	}
	return onBranch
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
		Date:       release.Date,
		Waiting:    !release.IsOut(),
		Opens:      analysis.Opens(release),
		Late:       release.Late,
		Missing:    release.Missing,
		Aside:      release.Aside,
	}
	if release.Parent != nil {
		entry.Parent = w.index(release.Parent)
	}
	for _, merged := range release.Merged {
		entry.Merged = append(entry.Merged, w.index(merged))
	}
	if content := w.content(release); !content.isEmpty() {
		entry.File = w.put(content)
	}
	return entry
}
