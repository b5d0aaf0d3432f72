package search

import (
	"bytes"
	"maps"
	"math"
	"slices"
	"strings"
	"unicode/utf8"
)

// A posting's weight is kept on a scale of 16 steps from lowest upward. The
// browser has the same constants, and the same digits.
const (
	lowest = 0.08
	step   = 1.233
	levels = 16

	base   = 2 * levels // a multiple of levels, so that gzip can see how unevenly weights fall
	digits = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz-_"

	longestTerm = 100
)

// thresholds holds the least weight of each level above the first.
var thresholds = func() (least [levels - 1]float64) {
	for i := range least {
		least[i] = lowest * math.Pow(step, float64(i)+0.5)
	}
	return least
}()

// level returns the step of the scale that is nearest to a weight.
func level(weight float64) byte {
	below, _ := slices.BinarySearch(thresholds[:], weight)
	return byte(below)
}

// term is a term with the documents that have it.
type term struct {
	text string
	// postings holds indexes into digits. Each document is one number, low digit
	// first: the gap since the last document, times levels, plus the weight's level.
	// A digit from the second half of digits says that another follows.
	postings  []byte
	last      int32 // the last document, plus one
	lastStart int32 // where its number starts
	count     float32
	isWord    bool
}

// add keeps the higher weight if the document is already there.
func (t *term) add(document int32, level byte) {
	if t.last == document+1 {
		low := &t.postings[t.lastStart]
		*low += max(level, *low%levels) - *low%levels
		return
	}
	number := int(document-t.last)*levels + int(level)
	t.last, t.lastStart = document+1, int32(len(t.postings))
	for ; number >= base; number /= base {
		t.postings = append(t.postings, byte(base+number%base))
	}
	t.postings = append(t.postings, byte(number))
}

// inverter turns documents, given in order, into postings by term.
type inverter struct {
	terms    map[string]*term
	document int32
	// obscure is set while reading words that no typo should be corrected to.
	obscure bool
	counted []*term // in the current text
	key     []byte
}

func newInverter(expectedTerms int) *inverter {
	return &inverter{terms: make(map[string]*term, expectedTerms)}
}

func (x *inverter) sorted() []*term {
	return slices.SortedFunc(maps.Values(x.terms), func(a, b *term) int { return strings.Compare(a.text, b.text) })
}

// find returns the term that some parts make, or nil if it is too long to be one.
func (x *inverter) find(parts []string) *term {
	key := x.key[:0]
	for _, part := range parts {
		key = append(key, part...)
	}
	x.key = key
	if len(key) > longestTerm && key[0] != ':' {
		return nil
	}
	for i, c := range key {
		if c >= utf8.RuneSelf {
			key = bytes.ToLower(key)
			break
		}
		if c >= 'A' && c <= 'Z' {
			key[i] |= 0x20
		}
	}
	t := x.terms[string(key)]
	if t == nil {
		t = &term{text: string(key)}
		x.terms[t.text] = t
	}
	return t
}

// post gives the current document a term.
func (x *inverter) post(weight float64, parts ...string) {
	if t := x.find(parts); t != nil {
		t.add(x.document, level(weight))
	}
}

// count notes a term in the current text, for postCounted.
func (x *inverter) count(amount float32, parts ...string) *term {
	t := x.find(parts)
	if t != nil {
		if t.count == 0 {
			x.counted = append(x.counted, t)
		}
		t.count += amount
	}
	return t
}

func (x *inverter) countWord(amount float32, word string) {
	if t := x.count(amount, word); t != nil && !x.obscure {
		t.isWord = true
	}
}

// postCounted ends a text, and gives its terms to the current document.
func (x *inverter) postCounted(weigh weighing, length int) {
	single := level(weigh(1, length)) // by far the commonest count
	for _, t := range x.counted {
		if t.count == 1 {
			t.add(x.document, single)
		} else {
			t.add(x.document, level(weigh(float64(t.count), length)))
		}
		t.count = 0
	}
	x.counted = x.counted[:0]
}
