package search

import (
	"maps"
	"slices"
	"strings"
)

// longestTerm keeps checksums and the like out of the index. A filter's term may be longer.
const longestTerm = 100

// inverter turns documents, given in order, into postings by term.
type inverter struct {
	terms    map[string]*term
	document int32
	// obscure is set while reading words that no typo should be corrected to.
	obscure bool
	counted []*term // in the current text
}

func newInverter(expectedTerms int) *inverter {
	return &inverter{terms: make(map[string]*term, expectedTerms)}
}

func (x *inverter) sorted() []*term {
	return slices.SortedFunc(maps.Values(x.terms), func(a, b *term) int { return strings.Compare(a.text, b.text) })
}

// find returns the term that some parts make, or nil if it is too long to be one.
func (x *inverter) find(parts ...string) *term {
	text := strings.ToLower(strings.Join(parts, ""))
	if len(text) > longestTerm && !strings.HasPrefix(text, ":") {
		return nil
	}
	t := x.terms[text]
	if t == nil {
		t = &term{text: text}
		x.terms[text] = t
	}
	return t
}

// post gives the current document a term.
func (x *inverter) post(weight float64, parts ...string) {
	t := x.find(parts...)
	if t != nil {
		t.add(x.document, levelOf(weight))
	}
}

// count notes a term in the current text, for postCounted.
func (x *inverter) count(amount float32, parts ...string) *term {
	t := x.find(parts...)
	if t == nil {
		return nil
	}
	if t.count == 0 {
		x.counted = append(x.counted, t)
	}
	t.count += amount
	return t
}

func (x *inverter) countWord(amount float32, word string) {
	t := x.count(amount, word)
	if t != nil && !x.obscure {
		t.isWord = true
	}
}

// postCounted ends a text, and gives its terms to the current document.
func (x *inverter) postCounted(weigh weighing, length int) {
	for _, t := range x.counted {
		t.add(x.document, levelOf(weigh(float64(t.count), length)))
		t.count = 0
	}
	x.counted = x.counted[:0]
}
