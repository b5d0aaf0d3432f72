// Package search builds the index that the browser searches. The format is
// described in docs/search.md.
package search

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"relnotes/internal/core/model"
	"relnotes/internal/core/route"
	"relnotes/internal/output/asset"
)

// The two files of the index whose names never change. The stamp holds only the
// manifest's ID, so that an open tab can ask cheaply whether there has been a deploy.
const (
	ManifestPath = "search/index.js"
	stampPath    = "search/stamp.js"
)

// Format tells the browser whether it can read a manifest, which may come from its cache.
const Format = 3

type manifest struct {
	Format int `json:"format"`
	// ID differs between any two indexes.
	ID       string         `json:"id"`
	Projects []projectEntry `json:"projects"`
	Terms    []pack         `json:"terms"`
	// TermStarts holds the least that tells each term shard from the one before.
	TermStarts []string `json:"termStarts"`
	Texts      []pack   `json:"texts"`
	// TextCounts holds the number of documents in each text shard.
	TextCounts []int  `json:"textCounts"`
	Words      []pack `json:"words"`
	// WordLengths holds the length of the words in each word shard.
	WordLengths []int  `json:"wordLengths"`
	GroupNames  []pack `json:"groupNames"`
}

type projectEntry struct {
	ID         string `json:"id"`
	Name       string `json:"name"`
	Noun       string `json:"noun"`
	Repository string `json:"repository"`
	// Releases holds versions, oldest first, each followed by a space and its
	// URL segment if that differs. A pre-release starts with "~".
	Releases []string `json:"releases"`
}

// Build adds the files of the index.
func Build(files *asset.Ledger, projects []*model.Project) {
	m := &manifest{Format: Format}
	changes := 0
	for _, project := range projects {
		changes += len(project.Changes)
		m.Projects = append(m.Projects, entryOf(project))
	}
	index := newInverter(2 * changes)
	texts := newTextWriter(files)
	for _, d := range documentsOf(projects) {
		facts := d.facts()
		texts.add(d, facts)
		index.addDocument(d, facts)
	}
	m.Texts, m.TextCounts = texts.finish()
	index.addMisspellings()
	terms := index.sorted()
	m.Terms, m.TermStarts = writeTerms(files, terms)
	m.Words, m.WordLengths = writeWords(files, terms)
	m.GroupNames = writeGroupNames(files, projects)
	m.ID = asset.Hash(fmt.Append(nil, *m))
	files.PutData(ManifestPath, m)
	files.PutData(stampPath, m.ID)
}

func entryOf(project *model.Project) projectEntry {
	entry := projectEntry{
		ID:         project.ID,
		Name:       project.Name,
		Noun:       route.GroupNoun(project),
		Repository: project.Repository,
		Releases:   []string{},
	}
	for _, release := range slices.Backward(project.Releases) {
		text := release.Version.String()
		segment := path.Base(release.URL)
		if segment != text {
			text += " " + segment
		}
		if release.Version.Prerelease() {
			text = "~" + text
		}
		entry.Releases = append(entry.Releases, text)
	}
	return entry
}

// writeGroupNames writes what the facets call each group: one column of keys such as "sig:node", and one of names.
func writeGroupNames(files *asset.Ledger, projects []*model.Project) []pack {
	byKey := map[string]string{}
	for _, project := range projects {
		for _, group := range project.Groups {
			byKey[route.GroupNoun(project)+":"+strings.ToLower(group.Slug)] = group.Name
		}
	}
	keys := slices.Sorted(maps.Keys(byKey))
	names := make([]string, len(keys))
	for i, key := range keys {
		names[i] = byKey[key]
	}
	packs := newPacker(files)
	packs.add(strings.Join(keys, "\n"), strings.Join(names, "\n"))
	return packs.finish()
}
