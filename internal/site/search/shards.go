package search

import (
	"hash/crc32"
	"strings"
	"unicode"
	"unicode/utf8"

	"relnotes/internal/output/asset"
)

// Shards are sized so that they come to about 5 KB and 6 KB gzipped.
const (
	textShardBytes = 22_000
	termShardBytes = 13_000
)

// textShard gathers the lines of documents until they make a shard.
type textShard struct {
	*manifest
	files *asset.Ledger
	text  []byte // each line after a line break
	lines int
}

// add ends a shard where the text itself says so, not at a fixed size. A new
// release then changes the shards that it touches, and the later ones keep their names.
func (s *textShard) add(d *document, f *facts) {
	start := len(s.text) + 1
	s.text = d.appendLine(append(s.text, '\n'), f)
	s.lines++
	line, size := s.text[start:], len(s.text)-s.lines
	natural := size > textShardBytes/2 && int(crc32.ChecksumIEEE(line)%(textShardBytes/2)) < len(line)
	if natural || size > 2*textShardBytes {
		s.end()
	}
}

func (s *textShard) end() {
	if s.lines > 0 {
		s.TextCounts = append(s.TextCounts, s.lines)
		s.TextShards = append(s.TextShards, s.files.PutHashedData("search", string(s.text[1:])))
	}
	s.text, s.lines = s.text[:0], 0
}

func (m *manifest) addTerms(files *asset.Ledger, terms []*term) {
	var shard []byte
	for i, t := range terms {
		if i == 0 {
			m.TermStarts = append(m.TermStarts, "")
		} else if len(shard) == 0 {
			m.TermStarts = append(m.TermStarts, distinguishing(t.text, terms[i-1].text))
		}
		shard = append(append(append(shard, '\n'), t.text...), ' ')
		for _, value := range t.postings {
			shard = append(shard, digits[value])
		}
		if i == len(terms)-1 || len(shard)+len(terms[i+1].postings) > termShardBytes {
			m.TermShards = append(m.TermShards, files.PutHashedData("search", string(append(shard, '\n'))))
			shard = shard[:0]
		}
	}
}

// distinguishing returns the shortest start of a term that sorts after the term before it.
func distinguishing(text, before string) string {
	for end := range text {
		if text[:end] > before {
			return text[:end]
		}
	}
	return text
}

// addWords lists the words that a typo may be corrected to, by length: one
// edit changes the length by one at most, so a correction needs three lists.
func (m *manifest) addWords(files *asset.Ledger, terms []*term) {
	byLength := map[int][]string{}
	for _, t := range terms {
		if !t.isWord || strings.ContainsFunc(t.text, func(r rune) bool { return !unicode.IsLetter(r) || r > 0xffff }) {
			continue
		}
		if length := utf8.RuneCountInString(t.text); length >= 3 {
			byLength[length] = append(byLength[length], t.text)
		}
	}
	for length, list := range byLength {
		m.WordShards[length] = files.PutHashedData("search", strings.Join(list, " "))
	}
}
