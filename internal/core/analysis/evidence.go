package analysis

import (
	"cmp"
	"slices"
	"strings"

	"relnotes/internal/core/model"
)

// Reason is the evidence that two notes are one change.
type Reason string

// The first three reasons are certain. The others are inferred.
const (
	SamePR            Reason = "same-pr"
	SameIssue         Reason = "same-issue"
	SameCVE           Reason = "same-cve"
	SameAuthorAndText Reason = "same-author-and-text"
	SameText          Reason = "same-text"
	SimilarWording    Reason = "similar-wording"
	OtherWording      Reason = "other-wording"
)

// Inferred reports whether the reason is a judgement of ours, and not a ref that both notes give.
func (r Reason) Inferred() bool { return r != SamePR && r != SameIssue && r != SameCVE }

var reasonsByRef = map[string]Reason{"pr": SamePR, "cve": SameCVE}

// ReasonFor says why two notes of one change are taken for one.
func ReasonFor(a, b *model.Note) Reason {
	for _, ref := range a.Refs {
		if slices.Contains(b.Refs, ref) {
			kind, _, _ := strings.Cut(ref, "-")
			return cmp.Or(reasonsByRef[kind], SameIssue)
		}
	}
	sameText := a.Gist == b.Gist
	switch {
	case sameText && sameAuthor(a, b):
		return SameAuthorAndText
	case sameText:
		return SameText
	case sameAuthor(a, b):
		return SimilarWording
	}
	return OtherWording
}

func sameAuthor(a, b *model.Note) bool {
	return len(a.Authors) > 0 && len(b.Authors) > 0 && strings.EqualFold(a.Authors[0].Label, b.Authors[0].Label)
}

// Witnesses returns the notes in other releases that show that a release has
// all of a note's change, the surest first. A note for one PR cannot vouch for
// a note that sums up several, nor one that asks for no action for one that does.
func Witnesses(note *model.Note) []*model.Note {
	var sure, likely []*model.Note
	for _, other := range note.Change.Notes {
		switch {
		case other.Release == note.Release, note.ActionRequired && !other.ActionRequired:
		case len(other.Refs) > 0 && countPRs(other) < countPRs(note):
		case len(note.Refs) > 0 && slices.Contains(other.Refs, note.Refs[0]):
			sure = append(sure, other)
		default:
			likely = append(likely, other)
		}
	}
	return append(sure, likely...)
}

func countPRs(note *model.Note) int {
	count := 0
	for _, link := range note.Links {
		if strings.HasPrefix(link.Ref, "pr-") {
			count++
		}
	}
	return count
}

// Label returns the shortest way to name a note: its ref as written, or its first words.
func Label(note *model.Note) string {
	for _, link := range note.Links {
		if link.Ref != "" {
			return link.Label
		}
	}
	words := strings.Fields(note.Plain)
	const maxWords = 8
	return `"` + strings.Join(words[:min(len(words), maxWords)], " ") + `"`
}

// Excerpt returns an advisory's title, or else the start of a note's text.
func Excerpt(note *model.Note) string {
	const maxRunes = 200
	if note.Advisory != nil {
		return note.Advisory.Title
	}
	if runes := []rune(note.Plain); len(runes) > maxRunes {
		return strings.TrimSpace(string(runes[:maxRunes])) + "…"
	}
	return note.Plain
}
