package analysis

import (
	"cmp"
	"slices"
	"strings"

	"relnotes/internal/model"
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
