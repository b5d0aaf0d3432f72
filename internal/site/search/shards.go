package search

import (
	"bytes"
	"hash/crc32"
	"maps"
	"slices"
	"unicode/utf8"

	"relnotes/internal/output/asset"
)

// Shards are sized so that they come to about 2 KB gzipped.
const (
	textShardBytes = 5_500
	termShardBytes = 3_300
	shardsInPack   = 64
)

// textWriter gathers documents into shards, whose columns have a line for each.
type textWriter struct {
	packs   *packer
	columns [textColumns]bytes.Buffer
	lines   int
	counts  []int
}

func newTextWriter(files *asset.Ledger) *textWriter {
	return &textWriter{packs: newPacker(files), counts: []int{}}
}

// add ends shards and packs where the text itself says so, not at a fixed size. A
// new release then changes the packs that it touches, and the later ones keep their names.
func (w *textWriter) add(d *document, f facts) {
	lines, size := d.lines(f), 0
	for i, line := range lines {
		if w.lines > 0 {
			w.columns[i].WriteByte('\n')
		}
		w.columns[i].WriteString(line)
		size += w.columns[i].Len()
	}
	w.lines++
	wordings := lines[textColumns-1]
	checksum := int(crc32.ChecksumIEEE([]byte(wordings)) >> 1)
	if !isBoundary(size, len(wordings), textShardBytes, checksum) {
		return
	}
	w.endShard()
	if isBoundary(len(w.packs.shards), 1, shardsInPack, checksum/textShardBytes) {
		w.packs.endPack()
	}
}

// isBoundary reports whether something that has just grown by a step should end, if it is to have about the wanted
// size. Past half of that, each step has a chance in proportion to its length, and the checksum throws the dice.
func isBoundary(size, step, wanted, checksum int) bool {
	half := wanted / 2
	return size > 2*wanted || (size > half && checksum%half < step)
}

func (w *textWriter) endShard() {
	if w.lines > 0 {
		w.counts = append(w.counts, w.lines)
		columns := make([]string, textColumns)
		for i := range columns {
			columns[i] = take(&w.columns[i])
		}
		w.packs.add(columns...)
	}
	w.lines = 0
}

// finish returns the packs, and the number of documents in each shard.
func (w *textWriter) finish() ([]pack, []int) {
	w.endShard()
	return w.packs.finish(), w.counts
}

// writeTerms writes shards of two columns: sorted terms, and their postings between
// spaces. It returns the packs, and the least that tells each shard from the one before.
func writeTerms(files *asset.Ledger, terms []*term) ([]pack, []string) {
	packs, starts := newPacker(files), []string{}
	var names, postings bytes.Buffer
	before := ""
	for i, t := range terms {
		if names.Len() == 0 {
			starts = append(starts, distinguishing(t.text, before))
			writeAfter(&names, "", t.text)
		} else {
			writeAfter(&names, before, t.text)
			postings.WriteByte(' ')
		}
		before = t.text
		t.writePostings(&postings)
		if i == len(terms)-1 || names.Len()+postings.Len()+len(terms[i+1].postings) > termShardBytes {
			packs.add(take(&names), take(&postings))
		}
		if len(packs.shards) == shardsInPack {
			packs.endPack()
		}
	}
	return packs.finish(), starts
}

// writeAfter writes a term less the start that it shares with the one before. A capital,
// which no term has, tells the length of that start: A for none, B for one letter.
func writeAfter(out *bytes.Buffer, before, text string) {
	limit := min(len(before), len(text), 'Z'-'A')
	shared := 0
	// Go and the browser count only ASCII alike.
	for shared < limit && text[shared] == before[shared] && text[shared] < utf8.RuneSelf {
		shared++
	}
	out.WriteByte(byte('A' + shared))
	out.WriteString(text[shared:])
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

// writeWords lists the words that a typo may be corrected to, by length: one edit changes the length by
// one at most, so a correction needs three lists. It returns the packs, and the length of each shard's words.
func writeWords(files *asset.Ledger, terms []*term) ([]pack, []int) {
	byLength := map[int][]string{}
	for _, t := range terms {
		if t.isCorrection() {
			length := utf8.RuneCountInString(t.text)
			byLength[length] = append(byLength[length], t.text)
		}
	}
	packs := newPacker(files)
	lengths := slices.AppendSeq([]int{}, maps.Keys(byLength))
	slices.Sort(lengths)
	var list bytes.Buffer
	for _, length := range lengths {
		before := ""
		for _, word := range byLength[length] {
			writeAfter(&list, before, word)
			before = word
		}
		packs.add(take(&list))
	}
	return packs.finish(), lengths
}
