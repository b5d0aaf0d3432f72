// Package credit reads attributions: the PRs, issues, commits and authors
// that a changelog writes before or after a note's text.
package credit

import (
	"relnotes/internal/core/model"
)

// Credit is one attribution.
type Credit struct {
	Links, Authors []model.Link
	// Mismatches lists the links whose label and address give different numbers.
	Mismatches []model.Link
}

// Empty reports whether nothing was credited.
func (c *Credit) Empty() bool { return len(c.Links)+len(c.Authors) == 0 }

// Add appends another attribution.
func (c *Credit) Add(other Credit) {
	c.Links = append(c.Links, other.Links...)
	c.Authors = append(c.Authors, other.Authors...)
	c.Mismatches = append(c.Mismatches, other.Mismatches...)
}

// Give puts the attribution on a note, and passes each mismatch to warn.
func (c *Credit) Give(note *model.Note, line int, warn func(line int, code, format string, args ...any)) {
	for _, link := range c.Links {
		note.AddLink(link)
	}
	for _, author := range c.Authors {
		note.AddAuthor(author)
	}
	for _, link := range c.Mismatches { // either side may be the wrong one, so the note answers to both
		if target := parseTarget(link.URL); len(note.Refs) > 0 {
			note.AddRef(target.kind + "-" + target.number)
			note.AddRef(target.kind + "-" + digits(link.Label))
		}
		warn(line, "label-mismatch", "the label %s disagrees with its link %s; both are kept as written", link.Label, link.URL)
	}
}

// Parser reads the attributions of one document.
type Parser struct {
	// Repository is the document's own; a number in another one is no ref.
	Repository string
}

// Bracket reads the attribution in parentheses that text starts with, and returns its length.
func (p Parser) Bracket(text string) (Credit, int) {
	s := scanner{Parser: p}
	for rest := text; rest != ""; {
		var ok bool
		if rest, ok = s.next(rest); !ok {
			break
		}
		if s.depth == 0 {
			if s.Empty() {
				break
			}
			return s.Credit, len(text) - len(rest)
		}
		if rest == "" && len(s.Authors) > 0 { // the closing bracket was lost
			return s.Credit, len(text)
		}
	}
	return Credit{}, 0
}

// Run reads as much attribution as text starts with, and returns its length.
func (p Parser) Run(text string) (Credit, int) {
	s := scanner{Parser: p}
	var whole Credit
	length, parts := 0, 0
	for rest := text; rest != ""; {
		var ok bool
		if rest, ok = s.next(rest); !ok {
			break
		}
		if count := len(s.Links) + len(s.Authors); s.depth == 0 && count > parts {
			whole, length, parts = s.Credit, len(text)-len(rest), count
		}
	}
	return whole, length
}
