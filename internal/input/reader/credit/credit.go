// Package credit reads attributions: the PRs, issues, commits and authors
// that a changelog writes before or after a note's text. A Parser reads the
// core forms, which are all that the Kubernetes tools write. A Reader reads
// all that people write, and judges doubtful forms by the Habits of their file.
package credit

import (
	"path"
	"slices"
	"strings"

	"relnotes/internal/core/model"
)

// Credit is one attribution.
type Credit struct {
	Links, Authors []model.Link
	// Mismatches lists the links whose label and address give different numbers.
	Mismatches []model.Link
}

func (c *Credit) parts() int { return len(c.Links) + len(c.Authors) }

// Empty reports whether nothing was credited.
func (c *Credit) Empty() bool { return c.parts() == 0 }

// HasRef reports whether a link names a PR or an issue of the project itself.
func (c *Credit) HasRef() bool {
	return slices.ContainsFunc(c.Links, func(link model.Link) bool { return link.Ref != "" })
}

// Add appends another attribution.
func (c *Credit) Add(other Credit) {
	c.Links = append(c.Links, other.Links...)
	c.Authors = append(c.Authors, other.Authors...)
	c.Mismatches = append(c.Mismatches, other.Mismatches...)
}

// Give puts the attribution on a note. Either side of a mismatch may be the
// wrong one, so the note answers to both.
func (c *Credit) Give(note *model.Note) {
	for _, link := range c.Links {
		note.AddLink(link)
	}
	for _, author := range c.Authors {
		note.AddAuthor(author)
	}
	if len(note.Refs) == 0 {
		return
	}
	for _, link := range c.Mismatches {
		target := parseTarget(link.URL)
		note.AddRef(target.kind + "-" + target.number)
		note.AddRef(target.kind + "-" + digits(link.Label))
	}
}

// Report passes each mismatch to warn.
func (c *Credit) Report(line int, warn func(line int, code, format string, args ...any)) {
	const message = "the label %s disagrees with its link %s; both are kept as written"
	for _, link := range c.Mismatches {
		warn(line, "label-mismatch", message, link.Label, link.URL)
	}
}

// Parser reads the core forms of attribution in one document.
type Parser struct {
	// Repository is the document's own; a number in another one is no ref.
	Repository string
}

// owns compares names alone, as old links lead to the owner that a repository had before it moved.
func (p Parser) owns(repository string) bool {
	return p.Repository == "" || strings.EqualFold(path.Base(p.Repository), path.Base(repository))
}

// Bracket reads the attribution in parentheses that text starts with, and returns its length.
func (p Parser) Bracket(text string) (Credit, int) {
	s := scanner{Parser: p}
	for rest := text; rest != ""; {
		var ok bool
		rest, ok = s.next(rest)
		if !ok || s.depth == 0 && s.Empty() {
			break
		}
		if s.depth == 0 {
			return s.Credit, len(text) - len(rest)
		}
		if rest == "" && len(s.Authors) > 0 { // The closing bracket was lost.
			return s.Credit, len(text)
		}
	}
	return Credit{}, 0
}

// Run reads as much attribution as text starts with, and returns its length.
func (p Parser) Run(text string) (Credit, int) {
	s := scanner{Parser: p}
	return s.run(text, s.next)
}

// run calls next until it fails, and returns what was read up to the last part outside brackets.
func (s *scanner) run(text string, next func(string) (string, bool)) (Credit, int) {
	var whole Credit
	length := 0
	for rest := text; rest != ""; {
		var ok bool
		rest, ok = next(rest)
		if !ok {
			break
		}
		if s.depth == 0 && s.parts() > whole.parts() {
			whole, length = s.Credit, len(text)-len(rest)
		}
	}
	return whole, length
}
