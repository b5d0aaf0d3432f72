package credit

import (
	"slices"
	"strings"

	"relnotes/internal/core/model"
)

// maxCited limits the refs that a note takes from its text. One that lists more is a summary of other notes.
const maxCited = 20

// Citations is what a note's text says of PRs and issues outside its attribution.
type Citations struct {
	// Links holds those of the project itself: the first paragraph's if it has any, else the later ones.
	Links []model.Link
	// NotRefs holds the bare numbers that are something else, such as a colour.
	NotRefs []string
}

// Cited finds the PRs and issues that a text names in its sentences and links. Code is passed over.
func (r *Reader) Cited(text string) Citations {
	var cited Citations
	if !mayHoldPart(text) {
		return cited
	}
	p := r.paragraph(text)
	head, _ := SplitHead(text)
	aboutColours := slices.ContainsFunc(p.tokens, func(t token) bool { return t.has(hintsColour) })
	headCites := false
	for i, t := range p.tokens {
		number := leadingDigits(strings.TrimPrefix(t.text, "#"))
		isBare := t.text[0] == '#' && number != ""
		isNamed := p.at(i-1).has(saysPR|saysIssue) || p.at(i-1).is("see")
		isDoubtful := r.habits.isOrdinal(number) || aboutColours && isPatterned(number)
		inHead := t.start < len(head)
		switch {
		case isBare && (t.class != ref || isDoubtful && !isNamed):
			cited.NotRefs = append(cited.NotRefs, "#"+number)
		case r.cites(t, p.at(i-1)) && len(cited.Links) < maxCited && (inHead || !headCites):
			cited.Links = append(cited.Links, t.link)
			headCites = inHead
		}
	}
	return cited
}

// cites reports whether a token in a sentence surely names a PR or an issue of the project itself.
func (r *Reader) cites(t, previous token) bool {
	isLabelled := t.class == ref && (t.link.URL == "" || !strings.Contains(t.text, "://") || t.isMarkdownLink())
	switch {
	case t.link.Ref == "":
		return false
	case isNumber(t.text): // "GCC bug 12" is another project's.
		return previous.is("issue") || previous.is("pr")
	case t.text[0] == '!':
		return r.onGitLab
	case isLabelled:
		return true
	}
	// Where the repository is unknown, an address in a sentence may well be another project's.
	return r.Repository != "" || t.start == 0
}
