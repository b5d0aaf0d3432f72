package reader

import (
	"fmt"
	"slices"
	"sync"

	"github.com/cespare/xxhash/v2"

	"relnotes/internal/core/diag"
	"relnotes/internal/core/memo"
	"relnotes/internal/input/reader/draft"
	"relnotes/internal/input/reader/goapi"
	"relnotes/internal/input/reader/post"
	"relnotes/internal/input/source"
)

// readTogether lists the formats in which what one document says depends on the others.
var readTogether = []*draft.Format{&post.Format, &goapi.Format}

// A preview keeps which formats each document is in, and what was read of it in each, for as long as it is unchanged.
var (
	keptSorts    = memo.New[string, sort]()
	keptReadings = memo.New[readingKey, reading]()
)

// waiting is a document that is cut and read only if it has changed.
type waiting struct {
	document *source.Document
	// key stands for all that reading the document depends on.
	key    string
	claims func() sorted
	sort
}

// sort is the formats that claim some of a document. A nil one stands for what none knows.
type sort struct {
	formats     []*draft.Format
	diagnostics diag.List
}

func newWaiting(document *source.Document, dateOrder string) *waiting {
	w := &waiting{document: document}
	w.claims = sync.OnceValue(func() sorted {
		s := sortOut(document)
		for _, c := range s.claims {
			c.input.DateOrder = dateOrder
		}
		return s
	})
	if memo.Keeping() {
		w.key = keyOf(document) + dateOrder
	}
	w.sort = keptSorts.Get(w.key, func() sort {
		found := sort{diagnostics: w.claims().diagnostics}
		for _, c := range w.claims().claims {
			found.formats = append(found.formats, c.format)
		}
		return found
	})
	return w
}

func keyOf(document *source.Document) string {
	rest := *document
	rest.Text, rest.File, rest.Checkout = "", nil, nil
	key := fmt.Sprintf("%x %+v %+v", xxhash.Sum64String(document.Text), *document.File, rest)
	if checkout := document.Checkout; checkout != nil {
		key += fmt.Sprint(checkout.Dir, checkout.Remotes())
	}
	return key
}

// batch is documents that are read in one go.
type batch struct {
	format    *draft.Format
	documents []*waiting
}

// batchesOf returns what there is to read, in the order of the formats.
func batchesOf(documents []*waiting) []batch {
	var batches []batch
	for _, format := range formats {
		for _, w := range documents {
			last := len(batches) - 1
			switch {
			case !slices.Contains(w.formats, format):
			case last >= 0 && batches[last].format == format && slices.Contains(readTogether, format):
				batches[last].documents = append(batches[last].documents, w)
			default:
				batches = append(batches, batch{format, []*waiting{w}})
			}
		}
	}
	return batches
}

type readingKey struct {
	format    *draft.Format
	documents string
}

// reading is what a batch says.
type reading struct {
	parts []*draft.Part
	err   error
	// from holds the documents that the parts refer to.
	from []*source.Document
}

// read returns parts that are the caller's to change, and that refer to this build's documents.
func (b batch) read() reading {
	var keys []string
	for _, w := range b.documents {
		keys = append(keys, w.key)
	}
	kept := keptReadings.Get(readingKey{b.format, fmt.Sprint(keys)}, b.readAnew)
	if !memo.Keeping() {
		return kept
	}
	swaps := map[any]any{}
	for i, old := range kept.from {
		fresh := b.documents[i].document
		swaps[old], swaps[old.File], swaps[old.Checkout] = fresh, fresh.File, fresh.Checkout
	}
	return reading{parts: memo.Copy(kept.parts, swaps), err: kept.err}
}

func (b batch) readAnew() reading {
	var r reading
	var inputs []*draft.Input
	for _, w := range b.documents {
		r.from = append(r.from, w.document)
		for _, c := range w.claims().claims {
			if c.format == b.format {
				inputs = append(inputs, c.input)
			}
		}
	}
	r.parts, r.err = b.format.Read(inputs)
	for _, input := range inputs {
		input.Blocks = nil
	}
	for _, part := range r.parts {
		part.Input.Blocks = nil
	}
	return r
}
