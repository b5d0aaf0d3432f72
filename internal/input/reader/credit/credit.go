// Package credit reads attributions: the PRs, issues, commits and authors
// that a changelog writes before or after a note's text. A lexer cuts the text
// into tokens (token.go, parts.go, words.go), one grammar finds the attributions
// among them (grammar.go), and the Habits of the file settle what is doubtful.
package credit

import (
	"slices"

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

func (c *Credit) take(part token) {
	if part.class == person {
		c.Authors = append(c.Authors, part.link)
		return
	}
	c.Links = append(c.Links, part.link)
	if part.mismatched {
		c.Mismatches = append(c.Mismatches, part.link)
	}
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
