// Package upgrade writes the data from which the browser answers what an upgrade changes.
package upgrade

import (
	"slices"

	"relnotes/internal/core/analysis"
	"relnotes/internal/core/model"
	"relnotes/internal/core/parallel"
	"relnotes/internal/core/route"
	"relnotes/internal/output/asset"
)

// The types below are what upgrade/data.ts reads.

type catalogData struct {
	ID       string            `json:"id"`
	Name     string            `json:"name"`
	Topics   []string          `json:"topics"`
	Groups   map[string]string `json:"groups"`
	Latest   string            `json:"latest"`
	Releases []releaseData     `json:"releases"` // oldest first
	// Branches gives, by release line, the file of what the line has beside the main line.
	Branches map[string]string `json:"branches"`
}

type releaseData struct {
	Version    string `json:"version"`
	URL        string `json:"url"`
	Line       string `json:"line"`
	Parent     int    `json:"parent"` // -1 for none
	Prerelease bool   `json:"prerelease,omitempty"`
	Gap        string `json:"gap,omitempty"`
	File       string `json:"file,omitempty"`
}

type contentData struct {
	Notes        []noteData  `json:"notes"`
	Dependencies [][3]string `json:"dependencies"`
}

type noteData struct {
	Change string   `json:"change"`
	Rank   int      `json:"rank"`
	Refs   []string `json:"refs,omitempty"`
	Groups []string `json:"groups,omitempty"`
	Kind   string   `json:"kind,omitempty"`
	HTML   string   `json:"html,omitempty"`
	Names  []string `json:"names,omitempty"`
	// Witnesses holds a version, its note's label and the evidence.
	Witnesses [][3]string `json:"witnesses,omitempty"`

	// These stand in for the above in a branch's file.
	Label    string   `json:"label,omitempty"`
	Text     string   `json:"text,omitempty"`
	URL      string   `json:"url,omitempty"`
	Versions []string `json:"versions,omitempty"`
	Advisory bool     `json:"advisory,omitempty"`
}

// Markup gives what the layouts rendered. Its links into the site start with a slash.
type Markup struct {
	Note  func(*model.Note) string
	Prose func(*model.Prose) string
}

// Put adds the list of releases, a file of notes for each, and a small file for each branch.
func Put(files *asset.Ledger, project *model.Project, markup Markup) {
	releases := slices.DeleteFunc(slices.Clone(project.Releases), func(r *model.Release) bool { return r.Version.IsUnversioned() })
	slices.Reverse(releases)
	catalog := catalogData{ID: project.ID, Name: project.Name, Topics: analysis.Topics, Latest: project.Latest().Version.String(), Releases: []releaseData{}, Groups: map[string]string{}, Branches: map[string]string{}}
	for _, group := range project.Groups {
		catalog.Groups[group.Slug] = group.Name
	}
	put := func(value any) string { return files.PutHashedData("upgrade/"+project.ID, value) }
	branches := map[string]map[string]contentData{}
	trunk := analysis.Ancestry(project.Releases[0])
	names := make(map[*model.Change][]string, len(project.Changes))
	hashes := parallel.Map(releases, func(release *model.Release) string {
		if len(release.Notes)+len(release.Dependencies) == 0 || release == releases[0] { // the oldest is in no upgrade
			return ""
		}
		return put(releaseContent(release, names, markup))
	})
	for i, hash := range hashes {
		release := releases[i]
		entry := releaseData{Version: release.Version.String(), URL: release.URL, Line: release.Version.Line(), Parent: -1, Prerelease: release.Version.Prerelease(), Gap: analysis.Gap(release.Missing), File: hash}
		if release.Parent != nil {
			entry.Parent = release.Parent.Order - releases[0].Order
		}
		catalog.Releases = append(catalog.Releases, entry)
		if !trunk[release] || release.Version.Prerelease() && len(release.Dependencies) > 0 {
			if branches[entry.Line] == nil {
				branches[entry.Line] = map[string]contentData{}
			}
			branches[entry.Line][entry.Version] = branchContent(release, !trunk[release])
		}
	}
	for name, branch := range branches {
		catalog.Branches[name] = put(branch)
	}
	files.PutData(route.Project(project)[1:]+"releases.js", catalog)
}

func newContent(release *model.Release) contentData {
	content := contentData{Notes: []noteData{}, Dependencies: [][3]string{}}
	for _, row := range release.Dependencies {
		content.Dependencies = append(content.Dependencies, [3]string{row.Module, row.From, row.To})
	}
	return content
}

func releaseContent(release *model.Release, names map[*model.Change][]string, markup Markup) any {
	content := newContent(release)
	for _, note := range release.Notes {
		entry := noteData{
			Change: note.Change.ID, Rank: analysis.Rank(note), Refs: note.Refs, Groups: note.GroupSlugs(),
			Kind: string(note.Kind), HTML: markup.Note(note), Names: names[note.Change],
		}
		for _, witness := range analysis.Witnesses(note) {
			if witness.Release.Order < release.Order {
				why := analysis.Evidence(note, witness)
				entry.Witnesses = append(entry.Witnesses, [3]string{witness.Release.Version.String(), analysis.Label(witness), why})
			}
		}
		content.Notes = append(content.Notes, entry)
	}
	return content
}

func branchContent(release *model.Release, withNotes bool) contentData {
	content := newContent(release)
	for _, note := range release.Notes {
		if !withNotes || note.Blank() {
			continue
		}
		entry := noteData{Change: note.Change.ID, Rank: analysis.Rank(note), Label: analysis.Label(note), Text: analysis.Excerpt(note), URL: note.URL, Advisory: note.Advisory != nil}
		for _, other := range note.Change.Notes {
			entry.Versions = append(entry.Versions, other.Release.Version.String())
		}
		content.Notes = append(content.Notes, entry)
	}
	return content
}
