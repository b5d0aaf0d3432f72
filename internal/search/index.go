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
	"relnotes/internal/parallel"
	"relnotes/internal/route"
)

// ManifestPath is the one file of the index whose name never changes.
const ManifestPath = "search/index.js"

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

type postings struct {
	encoded []byte
	last    int
	isWord  bool
}

// Build returns the files of the index.
func Build(projects []*model.Project) asset.Files {
	documents := slices.Concat(parallel.Map(projects, documentsOf)...)
	lines := make([]string, 0, len(documents))
	index := map[string]*postings{}
	type analysed struct {
		line  string
		terms []term
	}
	for batch := range slices.Chunk(documents, 2048) { // in batches, so that few documents' terms are held at once
		for _, a := range parallel.Map(batch, func(d *document) analysed {
			f := d.facts()
			return analysed{d.line(f), d.terms(f)}
		}) {
			for _, t := range a.terms {
				if index[t.text] == nil {
					index[t.text] = &postings{last: -1}
				}
				index[t.text].add(len(lines), t)
			}
			lines = append(lines, a.line)
		}
	}

	files := asset.Files{}
	m := manifest{TermStarts: []string{}, TermShards: []string{}, TextCounts: []int{}, TextShards: []string{}, WordShards: map[int]string{}}
	for _, project := range projects {
		m.Projects = append(m.Projects, entryOf(project))
	}
	terms := slices.Sorted(maps.Keys(index))
	m.addTexts(files, lines)
	m.addTerms(files, terms, index)
	m.addWords(files, terms, index)
	files[ManifestPath] = asset.Script(m)
	return files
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

// add appends the gap since the last document and the weight as one number,
// low digit first. The second half of digits goes on; the first half ends a number.
func (p *postings) add(document int, t term) {
	if document == p.last {
		return
	}
	number := (document-p.last-1)*levels + int(t.level)
	for ; number >= base; number /= base {
		p.encoded = append(p.encoded, digits[base+number%base])
	}
	p.encoded = append(p.encoded, digits[number])
	p.last, p.isWord = document, p.isWord || t.isWord
}

const (
	base   = 2 * levels // a multiple of levels, so that gzip can see how unevenly weights fall
	digits = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz-_"
)

func store(files asset.Files, content string) string {
	script := asset.Script(content)
	name, hash := asset.Hashed("search/", ".js", script)
	files[name] = script
	return hash
}

// addTexts ends a shard where the text itself says so, not at a fixed size. A
// new release then changes the shards that it touches, and the later ones keep their names.
func (m *manifest) addTexts(files asset.Files, lines []string) {
	start, size := 0, 0
	for i, line := range lines {
		size += len(line)
		natural := size > textShardBytes/2 && int(crc32.ChecksumIEEE([]byte(line))%(textShardBytes/2)) < len(line)
		if natural || size > 2*textShardBytes || i == len(lines)-1 {
			m.TextCounts = append(m.TextCounts, i+1-start)
			m.TextShards = append(m.TextShards, store(files, strings.Join(lines[start:i+1], "\n")))
			start, size = i+1, 0
		}
	}
}

func (m *manifest) addTerms(files asset.Files, terms []string, index map[string]*postings) {
	var shard strings.Builder
	for i, text := range terms {
		if shard.Len() == 0 {
			m.TermStarts = append(m.TermStarts, distinguishing(terms, i))
		}
		shard.WriteString("\n" + text + " ")
		shard.Write(index[text].encoded)
		last := i == len(terms)-1
		if last || shard.Len()+len(index[terms[i+1]].encoded) > termShardBytes {
			m.TermShards = append(m.TermShards, store(files, shard.String()+"\n"))
			shard.Reset()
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
func (m *manifest) addWords(files asset.Files, terms []string, index map[string]*postings) {
	byLength := map[int][]string{}
	for _, text := range terms {
		if length := utf8.RuneCountInString(text); index[text].isWord && length >= 3 && !strings.ContainsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) }) {
			byLength[length] = append(byLength[length], text)
		}
	}
	for length, list := range byLength {
		m.WordShards[length] = store(files, strings.Join(list, " "))
	}
}
