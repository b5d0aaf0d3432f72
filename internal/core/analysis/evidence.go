package analysis

import (
	"cmp"
	"slices"
	"strings"

	"relnotes/internal/core/model"
)

// Likely starts the evidence for a join that is inferred.
const Likely = "likely: "

var refNouns = map[string]string{"pr": "PR", "cve": "CVE"}

// Evidence says why two notes of one change are taken for one.
func Evidence(a, b *model.Note) string {
	for _, ref := range a.Refs {
		if slices.Contains(b.Refs, ref) {
			kind, _, _ := strings.Cut(ref, "-")
			return "same " + cmp.Or(refNouns[kind], "issue")
		}
	}
	sameAuthor := len(a.Authors) > 0 && len(b.Authors) > 0 && strings.EqualFold(a.Authors[0].Label, b.Authors[0].Label)
	switch sameText := a.Gist == b.Gist; {
	case sameAuthor && sameText:
		return Likely + "same author and text"
	case sameText:
		return Likely + "same text"
	case sameAuthor:
		return Likely + "same author, nearby PR and similar wording"
	}
	return Likely + "same text as another wording of this change"
}

// Witnesses returns the notes in other releases that show that a release has
// all of a note's change, the surest first. A note for one PR cannot vouch for
// a note that sums up several.
func Witnesses(note *model.Note) []*model.Note {
	var sure, likely []*model.Note
	for _, other := range note.Change.Notes {
		switch {
		case other.Release == note.Release, len(other.Refs) > 0 && countPRs(other) < countPRs(note):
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
	return `"` + strings.Join(words[:min(len(words), 8)], " ") + `"`
}
