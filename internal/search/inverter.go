package search

import (
	"bytes"
	"math"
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

func level(weight float64) byte {
	return byte(min(levels-1, max(0, math.Round(math.Log(weight/lowest)/math.Log(step)))))
}

// postings lists the documents that have a term. Each is one number, low digit
// first: the gap since the last document, times levels, plus the weight's level.
// A digit from the second half of digits says that another follows.
type postings struct {
	values    []byte // indexes into digits
	last      int    // the last document, plus one
	lastStart int    // where its number starts
	count     float64
	isWord    bool
}

// add keeps the higher weight if the document is already there.
func (p *postings) add(document int, level byte) {
	if p.last == document+1 {
		low := &p.values[p.lastStart]
		*low += max(level, *low%levels) - *low%levels
		return
	}
	number := (document-p.last)*levels + int(level)
	p.last, p.lastStart = document+1, len(p.values)
	for ; number >= base; number /= base {
		p.values = append(p.values, byte(base+number%base))
	}
	p.values = append(p.values, byte(number))
}

// inverter turns documents, given in order, into postings by term.
type inverter struct {
	terms    map[string]*postings
	document int
	// obscure is set while reading words that no typo should be corrected to.
	obscure bool
	counted []*postings // in the current text
	key     []byte
}

// find returns the postings of the term that some parts make, or nil if it is too long to be one.
func (x *inverter) find(parts []string) *postings {
	x.key = x.key[:0]
	for _, part := range parts {
		x.key = append(x.key, part...)
	}
	if len(x.key) > longestTerm && x.key[0] != ':' {
		return nil
	}
	for i, c := range x.key {
		if c >= utf8.RuneSelf {
			x.key = bytes.ToLower(x.key)
			break
		}
		if c >= 'A' && c <= 'Z' {
			x.key[i] |= 0x20
		}
	}
	p := x.terms[string(x.key)]
	if p == nil {
		p = &postings{}
		x.terms[string(x.key)] = p
	}
	return p
}

// post gives the current document a term.
func (x *inverter) post(weight float64, parts ...string) {
	if p := x.find(parts); p != nil {
		p.add(x.document, level(weight))
	}
}

// count notes a term in the current text, for postCounted.
func (x *inverter) count(amount float64, parts ...string) *postings {
	p := x.find(parts)
	if p != nil {
		if p.count == 0 {
			x.counted = append(x.counted, p)
		}
		p.count += amount
	}
	return p
}

func (x *inverter) countWord(amount float64, word string) {
	if p := x.count(amount, word); p != nil && !x.obscure {
		p.isWord = true
	}
}

// postCounted ends a text, and gives its terms to the current document.
func (x *inverter) postCounted(weigh weighing, length int) {
	single := level(weigh(1, length)) // by far the commonest count
	for _, p := range x.counted {
		if p.count == 1 {
			p.add(x.document, single)
		} else {
			p.add(x.document, level(weigh(p.count, length)))
		}
		p.count = 0
	}
	x.counted = x.counted[:0]
}
