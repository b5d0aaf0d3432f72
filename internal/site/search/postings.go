package search

import "bytes"

// weights holds the few weights that a posting can have. A posting names one by its index, its level.
// The browser has the same weights and the same digits, in search/postings.ts.
var weights = [...]float64{0.08, 0.12, 0.2, 0.35, 0.6, 0.9, 1.25, 1.7}

const (
	levels = len(weights)
	base   = 32 // a multiple of levels, so that gzip can see how unevenly weights fall
	digits = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz-_"
)

// levelOf returns the level whose weight is nearest to the given one, as a ratio.
func levelOf(weight float64) int {
	level := 0
	for level+1 < levels && weight*weight > weights[level]*weights[level+1] {
		level++
	}
	return level
}

// posting says that a document has a term.
type posting struct {
	document int32
	level    int8
}

// term is a term with the documents that have it.
type term struct {
	text     string
	postings []posting // by document
	count    float32   // how often it stands in the text that is being read
	isWord   bool      // it stands somewhere as a word of a sentence or a name
}

// add keeps the higher level if the document is already there.
func (t *term) add(document int32, level int) {
	last := len(t.postings) - 1
	if last >= 0 && t.postings[last].document == document {
		t.postings[last].level = max(t.postings[last].level, int8(level))
		return
	}
	t.postings = append(t.postings, posting{document, int8(level)})
}

// writePostings writes each posting as one number: how many documents it skips, times levels, plus its
// level. The low digit comes first, and one from the second half of digits says that another follows.
func (t *term) writePostings(out *bytes.Buffer) {
	next := int32(0)
	for _, p := range t.postings {
		number := int(p.document-next)*levels + int(p.level)
		next = p.document + 1
		for ; number >= base; number /= base {
			out.WriteByte(digits[base+number%base])
		}
		out.WriteByte(digits[number])
	}
}
