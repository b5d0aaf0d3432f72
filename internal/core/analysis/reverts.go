package analysis

import (
	"regexp"
	"slices"
	"strings"

	"relnotes/internal/core/model"
)

var (
	revertWords = regexp.MustCompile(
		`(?i)\b(?:revert(?:s|ed|ing)?|restor(?:es?|ed)|reinstated?|roll(?:s|ed)? back|back(?:s|ed)? out|undo)\b`)
	citedNumber = regexp.MustCompile(`(?:#|/pull/|/issues/)(\d+)`)
)

// revert is a note that may undo an earlier change.
type revert struct {
	note    *model.Note
	wording *wording
	cited   []string // the refs that it gives or cites
}

// revertsOf returns the notes of a project that speak of reverting, newest first.
func revertsOf(project *model.Project, wordings map[string]*wording) []revert {
	var found []revert
	for note := range project.Notes() {
		w := wordings[note.Plain]
		if w == nil || !mayRevert(w.key) || !revertWords.MatchString(note.Plain) {
			continue
		}
		r := revert{note: note, wording: w, cited: slices.Clone(note.Refs)}
		for _, match := range citedNumber.FindAllStringSubmatch(note.Markdown, -1) {
			r.cited = append(r.cited, "pr-"+match[1], "issue-"+match[1])
		}
		found = append(found, r)
	}
	return found
}

// mayRevert spares nearly every note the slower pattern.
func mayRevert(key string) bool {
	stems := []string{"revert", "restor", "reinstat", "back", "undo"}
	return slices.ContainsFunc(stems, func(stem string) bool { return strings.Contains(key, stem) })
}

// undoes reports whether the revert cites a note, or repeats most of its words, or many of a long one's.
// A wrong yes only makes a change new, so this errs on that side.
func (r revert) undoes(note *model.Note, w *wording) bool {
	const leastShare, leastShareOfMany = 0.6, 0.4
	if w == nil || w.parts().deeds&reverts != 0 || w.key == r.wording.key {
		return false
	}
	if len(note.Refs) > 0 && slices.Contains(r.cited, note.Refs[0]) {
		return true
	}
	found := shared(w.parts().stems, r.wording.parts().stems)
	share := float64(found) / float64(len(w.parts().stems))
	return share >= leastShare || found > telling && share >= leastShareOfMany
}

// partAtReverts returns a change's notes as two changes if it was reverted and landed again, and else as one.
// Someone who has the first landing and the revert does not have the change. The notes are oldest first.
func partAtReverts(notes []*model.Note, byLine map[string][]revert, wordings map[string]*wording) [][]*model.Note {
	last := notes[len(notes)-1].Release
	for _, note := range notes {
		if note.Release == last {
			break
		}
		line := note.Release.Version.Line()
		for _, r := range byLine[line] {
			at := r.note.Release
			if at.Order < note.Release.Order || at.Order >= last.Order || !r.undoes(note, wordings[note.Plain]) {
				continue
			}
			undone, standing := undoneBy(at, notes, line)
			return append([][]*model.Note{undone}, partAtReverts(standing, byLine, wordings)...)
		}
	}
	return [][]*model.Note{notes}
}

// undoneBy parts notes into those of a line up to a release, and the rest.
func undoneBy(at *model.Release, notes []*model.Note, line string) (undone, standing []*model.Note) {
	for _, note := range notes {
		inLine := note.Release.Version.Line() == line
		if inLine && note.Release.Order <= at.Order {
			undone = append(undone, note)
		} else {
			note.Relanded = note.Relanded || inLine
			standing = append(standing, note)
		}
	}
	return undone, standing
}

// revertsByLine lists, for each release line, the reverts that can undo a change in it: its own, and those
// of the next line. Each list is newest first, so that a final release speaks for its pre-releases.
func revertsByLine(project *model.Project, all []revert) map[string][]revert {
	const maxPerLine = 200 // far above any real line's; it keeps joining linear
	below := map[string]string{}
	for i, release := range project.Releases[min(1, len(project.Releases)):] {
		if above := project.Releases[i].Version.Line(); above != release.Version.Line() {
			below[above] = release.Version.Line()
		}
	}
	byLine := map[string][]revert{}
	for _, r := range all {
		line := r.note.Release.Version.Line()
		isRepeated := func(later revert) bool {
			return len(r.note.Refs) > 0 && slices.Equal(later.note.Refs, r.note.Refs)
		}
		if r.note.Release.Version.Prerelease() && slices.ContainsFunc(byLine[line], isRepeated) {
			continue
		}
		for _, reached := range []string{line, below[line]} {
			if len(byLine[reached]) < maxPerLine {
				byLine[reached] = append(byLine[reached], r)
			}
		}
	}
	return byLine
}
