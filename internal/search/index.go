// Package search builds the index that the browser searches. The format is
// described in docs/search.md.
package search

import (
	"hash/crc32"
	"maps"
	"path"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"relnotes/internal/asset"
	"relnotes/internal/model"
	"relnotes/internal/route"
)

// manifestPath is the one file of the index whose name never changes.
const manifestPath = "search/index.js"

// Shards are sized so that they come to about 5 KB and 6 KB gzipped.
const (
	textShardBytes = 22_000
	termShardBytes = 13_000
)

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
	changes := 0
	for _, project := range projects {
		changes += len(project.Changes)
	}
	lines := make([]string, 0, changes)
	x := &inverter{terms: make(map[string]*postings, 2*changes)}
	for _, project := range projects {
		for _, d := range documentsOf(project) {
			f := d.facts()
			lines = append(lines, d.line(f))
			x.addDocument(d, f)
		}
	}
	m := manifest{TermStarts: []string{}, TermShards: []string{}, TextCounts: []int{}, TextShards: []string{}, WordShards: map[int]string{}}
	for _, project := range projects {
		m.Projects = append(m.Projects, entryOf(project))
	}
	terms := slices.Sorted(maps.Keys(x.terms))
	index := make([]*postings, len(terms))
	for i, text := range terms {
		index[i] = x.terms[text]
	}
	m.addTexts(files, lines)
	m.addTerms(files, terms, index)
	m.addWords(files, terms, index)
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

// addTexts ends a shard where the text itself says so, not at a fixed size. A
// new release then changes the shards that it touches, and the later ones keep their names.
func (m *manifest) addTexts(files *asset.Ledger, lines []string) {
	start, size := 0, 0
	for i, line := range lines {
		size += len(line)
		natural := size > textShardBytes/2 && int(crc32.ChecksumIEEE([]byte(line))%(textShardBytes/2)) < len(line)
		if natural || size > 2*textShardBytes || i == len(lines)-1 {
			m.TextCounts = append(m.TextCounts, i+1-start)
			m.TextShards = append(m.TextShards, files.PutHashedData("search", strings.Join(lines[start:i+1], "\n")))
			start, size = i+1, 0
		}
	}
}

func (m *manifest) addTerms(files *asset.Ledger, terms []string, index []*postings) {
	var shard []byte
	for i, text := range terms {
		if len(shard) == 0 {
			m.TermStarts = append(m.TermStarts, distinguishing(terms, i))
		}
		shard = append(append(append(shard, '\n'), text...), ' ')
		for _, value := range index[i].values {
			shard = append(shard, digits[value])
		}
		if i == len(terms)-1 || len(shard)+len(index[i+1].values) > termShardBytes {
			m.TermShards = append(m.TermShards, files.PutHashedData("search", string(shard)+"\n"))
			shard = shard[:0]
		}
	}
}

// distinguishing returns the shortest start of terms[i] that sorts after the term before it.
func distinguishing(terms []string, i int) string {
	if i == 0 {
		return ""
	}
	for end := range terms[i] {
		if terms[i][:end] > terms[i-1] {
			return terms[i][:end]
		}
	}
	return terms[i]
}

// addWords lists the words that a typo may be corrected to, by length: one
// edit changes the length by one at most, so a correction needs three lists.
func (m *manifest) addWords(files *asset.Ledger, terms []string, index []*postings) {
	byLength := map[int][]string{}
	for i, text := range terms {
		if length := utf8.RuneCountInString(text); index[i].isWord && length >= 3 && !strings.ContainsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) || r > 0xffff }) {
			byLength[length] = append(byLength[length], text)
		}
	}
	for length, list := range byLength {
		m.WordShards[length] = files.PutHashedData("search", strings.Join(list, " "))
	}
}
