package analysis

import (
	"regexp"
	"slices"
	"strings"

	"relnotes/internal/core/model"
)

var (
	// wholeRevert matches a note whose own deed is to revert, perhaps after a scope.
	wholeRevert = regexp.MustCompile(`(?i)^\W*(?:[\w./()-]+:\s+)?(?:this )?revert(?:s|ed)?\b`)
	// hedge matches what makes a revert less than the end of a change.
	hedge = regexp.MustCompile(`(?i)\b(?:parts?|partly|partial(?:ly)?|some|only|except|revert\w*\W+revert)\b`)
)

// withdrawActions takes the call for action from each note that is reverted in its own release, and from its revert.
// A wrong yes would hide an action, so the revert must cite the note or quote it, and be the release's last word on it.
func withdrawActions(all []revert, wordings map[string]*wording) {
	const maxComparisons = 200_000 // which keeps a huge changelog's build linear
	spent := 0
	for _, r := range all {
		notes := r.note.Release.Notes
		if spent += len(notes); spent > maxComparisons {
			return
		}
		if !wholeRevert.MatchString(r.note.Plain) || hedge.MatchString(r.note.Plain) {
			continue
		}
		isNamed := func(note *model.Note) bool { return note != r.note && r.names(note, wordings[note.Plain]) }
		named := where(notes, isNamed)
		if len(named) != 1 || landsAgain(named[0], r) || isCitedAgain(r, all) {
			continue
		}
		for _, note := range []*model.Note{named[0], r.note} {
			note.ActionRequired, note.MayBreak = false, false
		}
	}
}

// names reports whether the revert cites a note's only PR, or quotes all of its text.
func (r revert) names(note *model.Note, w *wording) bool {
	const leastQuotedStems = 3
	if len(note.Refs) > 0 && countPRs(note) <= 1 && slices.Contains(r.cited, note.Refs[0]) {
		isOwnRef := len(r.note.Refs) > 0 && r.note.Refs[0] == note.Refs[0]
		if !isOwnRef || r.note.RefsCited {
			return true
		}
	}
	if w == nil || len(w.parts().stems) < leastQuotedStems {
		return false
	}
	return strings.Contains(r.wording.key+" ", " "+w.key+" ")
}

// landsAgain reports whether a third note of the release says all that a reverted one did.
func landsAgain(reverted *model.Note, r revert) bool {
	return slices.ContainsFunc(reverted.Release.Notes, func(note *model.Note) bool {
		return note != reverted && note != r.note && strings.Contains(note.Gist, reverted.Gist)
	})
}

// isCitedAgain reports whether another revert in the release takes this one back.
func isCitedAgain(r revert, all []revert) bool {
	return len(r.note.Refs) > 0 && slices.ContainsFunc(all, func(other revert) bool {
		isBeside := other.note != r.note && other.note.Release == r.note.Release
		return isBeside && slices.Contains(other.cited, r.note.Refs[0])
	})
}
