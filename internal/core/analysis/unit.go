package analysis

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"relnotes/internal/core/model"
)

// unit is a set of notes that certainly are one change, as they share a patch or a ref.
type unit struct {
	notes    []*model.Note
	wordings []*wording
	pr       int
	author   string
	patch    string // what Git knows its commit's change by, if it has a commit
	// joined is the unit that this one was joined into; members are those joined into it, and itself.
	joined  *unit
	members []*unit
}

func (u *unit) root() *unit {
	for u.joined != nil {
		u = u.joined
	}
	return u
}

func (u *unit) any(test func(*model.Note) bool) bool { return slices.ContainsFunc(u.notes, test) }

func (u *unit) first() *model.Release { return u.notes[0].Release }

func (u *unit) last() *model.Release { return u.notes[len(u.notes)-1].Release }

// opensLine reports whether a note is in the first final release of a line.
func opensLine(note *model.Note) bool {
	return !note.Release.Version.Patch() && !note.Release.Version.Prerelease()
}

func inPatch(note *model.Note) bool { return note.Release.Version.Patch() }

// unitsOf groups notes by their commit's patch, or else by their first ref, oldest first. The other refs of a
// note that sums up several PRs join nothing: that would chain unrelated fixes.
func unitsOf(project *model.Project, wordings map[string]*wording) []*unit {
	var units []*unit
	byRef, byPatch := map[string][]*unit{}, map[string]*unit{}
	for _, release := range slices.Backward(project.Releases) {
		for _, note := range release.Notes {
			var w *wording
			if note.Symbol == nil {
				w = wordings[note.Plain]
			}
			ref := joiningRef(note)
			u := byPatch[patchOf(note)]
			if u == nil || len(u.notes) >= largestUnit {
				u = unitAmong(byRef[ref], note, w, project.Style.Traits())
			}
			if u == nil {
				u = &unit{pr: numberOf(ref)}
				u.members = []*unit{u}
				units = append(units, u)
				if ref != "" {
					byRef[ref] = append(byRef[ref], u)
				}
			}
			u.add(note, w)
			if u.patch != "" {
				byPatch[u.patch] = u
			}
		}
	}
	return units
}

// unitAmong returns the unit that a note belongs to, of those that have its ref, or nil.
func unitAmong(units []*unit, note *model.Note, w *wording, traits model.Traits) *unit {
	for _, u := range units[max(0, len(units)-neighbours):] {
		mayTake := len(u.notes) < largestUnit && !differ(u.patch, patchOf(note))
		if mayTake && (traits.OneNoteARef || u.retells(note, w)) {
			return u
		}
	}
	return nil
}

func (u *unit) add(note *model.Note, w *wording) {
	u.notes = append(u.notes, note)
	u.patch = cmp.Or(u.patch, patchOf(note))
	if w != nil {
		note.Gist = w.key
	}
	if w != nil && !note.Blank() && !slices.Contains(u.wordings, w) && len(u.wordings) < neighbours {
		u.wordings = append(u.wordings, w)
	}
	if u.author == "" && len(note.Authors) > 0 {
		u.author = strings.ToLower(note.Authors[0].Label)
	}
}

// patchOf returns what is equal for a commit and its cherry-picks, and nothing for a note that somebody wrote.
func patchOf(note *model.Note) string {
	if note.Commit == nil {
		return ""
	}
	return cmp.Or(note.Commit.Patch, note.Commit.ID)
}

// differ reports whether Git shows two patches to be different changes, whatever their notes say.
func differ(a, b string) bool { return a != "" && b != "" && a != b }

// numberOf returns the number of a PR or an issue, and 0 for any other ref.
func numberOf(ref string) (number int) {
	kind, rest, _ := strings.Cut(ref, "-")
	if kind == "pr" || kind == "issue" {
		number, _ = strconv.Atoi(rest) // the readers admit only digits that fit
	}
	return number
}

// joiningRef returns nothing for a Go symbol: its addition, its ports and its deprecation are different changes.
func joiningRef(note *model.Note) string {
	if len(note.Refs) == 0 || note.Symbol != nil {
		return ""
	}
	return note.Refs[0]
}

// retells reports whether a note with the unit's ref is the same change. In
// other projects' changelogs one PR often has several notes in a release, and
// one issue is worked on in several.
func (u *unit) retells(note *model.Note, w *wording) bool {
	isPR := strings.HasPrefix(note.Refs[0], "pr-")
	if w == nil || !isPR && isSecondFix(u.last(), note.Release) {
		return false
	}
	least := alikeUnderIssue
	if isPR && len(u.wordings) == 1 {
		least = alikeUnderPR
	}
	return slices.ContainsFunc(u.wordings, func(known *wording) bool {
		if known.key == w.key {
			return !differInSubstance(known, w)
		}
		return u.last() != note.Release && similarity(known, w) >= least
	})
}

// isSecondFix reports whether a release follows a final one in its line, and so has no need to repeat its fixes.
func isSecondFix(earlier, later *model.Release) bool {
	return earlier != later && !earlier.Version.Prerelease() && earlier.Version.Line() == later.Version.Line()
}
