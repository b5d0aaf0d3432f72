// Package search builds the index that the browser searches. The format is
// described in docs/search.md.
package search

import (
	"path"
	"slices"

	"relnotes/internal/core/model"
	"relnotes/internal/core/route"
	"relnotes/internal/output/asset"
)

// manifestPath is the one file of the index whose name never changes.
const manifestPath = "search/index.js"

type manifest struct {
	Projects []projectEntry `json:"projects"`
	// TermStarts holds the least that tells each term shard from the one before.
	TermStarts []string       `json:"termStarts"`
	TermShards []string       `json:"termShards"`
	TextCounts []int          `json:"textCounts"`
	TextShards []string       `json:"textShards"`
	WordShards map[int]string `json:"wordShards"` // by word length
}

type projectEntry struct {
	ID   string `json:"id"`
	Name string `json:"name"`
	Noun string `json:"noun"`
	// Releases holds versions, oldest first, each followed by a space and its
	// URL segment if that differs. A pre-release starts with "~".
	Releases []string `json:"releases"`
}

// Build adds the files of the index.
func Build(files *asset.Ledger, projects []*model.Project) {
	m := &manifest{TermStarts: []string{}, TermShards: []string{}, TextCounts: []int{}, TextShards: []string{}, WordShards: map[int]string{}}
	changes := 0
	for _, project := range projects {
		changes += len(project.Changes)
		m.Projects = append(m.Projects, entryOf(project))
	}
	x := newInverter(2 * changes)
	texts := textShard{manifest: m, files: files}
	var f facts
	for _, project := range projects {
		for _, d := range documentsOf(project) {
			f.gather(d)
			texts.add(d, &f)
			x.addDocument(d, &f)
		}
	}
	texts.end()
	terms := x.sorted()
	m.addTerms(files, terms)
	m.addWords(files, terms)
	files.PutData(manifestPath, m)
}

func entryOf(project *model.Project) projectEntry {
	entry := projectEntry{ID: project.ID, Name: project.Name, Noun: route.GroupNoun(project)}
	for _, release := range slices.Backward(project.Releases) {
		text := release.Version.String()
		if segment := path.Base(release.URL); segment != text {
			text += " " + segment
		}
		if release.Version.Prerelease() {
			text = "~" + text
		}
		entry.Releases = append(entry.Releases, text)
	}
	return entry
}
