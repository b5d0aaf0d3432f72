package discover

import (
	"crypto/sha256"
	"fmt"
	"strings"
	"sync"

	"relnotes/internal/core/model"
	"relnotes/internal/input/reader"
	"relnotes/internal/input/source"
	"relnotes/internal/input/tagged"
)

// Memory keeps what searches have read, so that the next one reads only the files that changed.
// Its zero value is empty.
type Memory struct {
	byPath sync.Map
}

// reading is what the readers find in one document.
type reading struct {
	// of is the hash of all that the reading depends on, and content that of the text alone.
	of, content [sha256.Size]byte
	releases    []release
	linked      string
	isGuide     bool
}

// release is what a search needs to know of one.
type release struct {
	tagged.Known
	items, notes int
}

func (m *Memory) read(document *source.Document) *reading {
	content := sha256.Sum256([]byte(document.Text))
	of := sha256.Sum256(fmt.Append(nil, content, document.FrontMatter, document.Tagged, document.Repository))
	if known, ok := m.byPath.Load(document.File.Path); ok && known.(*reading).of == of {
		return known.(*reading)
	}
	r := &reading{of: of, content: content}
	// A file in which the readers find no release is a stub or some other document, which is no fault.
	parts, _, _ := reader.Read([]*source.Document{document}, func(string) string { return "" })
	for _, part := range parts {
		r.linked, r.isGuide = strings.Clone(part.Input.Linked), part.IsGuide
		for _, whole := range part.Releases {
			r.releases = append(r.releases, summary(whole))
		}
	}
	m.byPath.Store(document.File.Path, r)
	return r
}

func summary(whole *model.Release) release {
	r := release{Known: tagged.Know(whole)}
	for _, section := range whole.Sections {
		for _, item := range section.Items {
			r.items++
			if item.Note != nil {
				r.notes++
			}
		}
	}
	return r
}
