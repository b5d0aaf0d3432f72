package analysis

import (
	"cmp"
	"slices"
	"strings"

	"relnotes/internal/core/model"
)

// Reason is the evidence that two notes are one change.
type Reason string

// The first four reasons are certain. The others are inferred.
const (
	SameCommit        Reason = "same-commit"
	SamePR            Reason = "same-pr"
	SameIssue         Reason = "same-issue"
	SameCVE           Reason = "same-cve"
	SameAuthorAndText Reason = "same-author-and-text"
	SameText          Reason = "same-text"
	SimilarWording    Reason = "similar-wording"
	OtherWording      Reason = "other-wording"
)

// Inferred reports whether the reason is a judgement of ours, and not a fact that the sources give.
func (r Reason) Inferred() bool {
	return !slices.Contains([]Reason{SameCommit, SamePR, SameIssue, SameCVE}, r)
}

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
	case patchOf(a) != "" && patchOf(a) == patchOf(b):
		return SameCommit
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
// Where a line has had the change twice, its words do not tell which of the two it is.
func Witnesses(note *model.Note) []*model.Note {
	var sure, likely []*model.Note
	for _, other := range note.Change.Notes {
		switch {
		case other.Release == note.Release, note.ActionRequired && !other.ActionRequired:
		case len(other.Refs) > 0 && countPRs(other) < countPRs(note):
		case len(note.Refs) > 0 && slices.Contains(other.Refs, note.Refs[0]), ReasonFor(note, other) == SameCommit:
			sure = append(sure, other)
		case !other.Relanded:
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
	if note.Advisory != nil {
		return note.Advisory.Title
	}
	return opening(note.Plain)
}

// opening cuts a long text short, at a space if it has one.
func opening(text string) string {
	const maxRunes = 150
	runes := 0
	for end := range text {
		if runes++; runes <= maxRunes {
			continue
		}
		if space := strings.LastIndexByte(text[:end], ' '); space > end/2 {
			end = space
		}
		return text[:end] + "…"
	}
	return text
}
