package analysis

import (
	"slices"
	"strconv"
	"strings"

	"relnotes/internal/core/model"
)

// unit is a set of notes that certainly are one change, as they share a ref.
type unit struct {
	notes    []*model.Note
	wordings []*wording
	pr       int
	author   string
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

// unitsOf groups notes by their first ref, oldest first. The other refs of a
// note that sums up several PRs join nothing: that would chain unrelated fixes.
func unitsOf(project *model.Project, wordings map[string]*wording) []*unit {
	var units []*unit
	byRef := map[string][]*unit{}
	for _, release := range slices.Backward(project.Releases) {
		for _, note := range release.Notes {
			var w *wording
			if note.Symbol == nil {
				w = wordings[note.Plain]
			}
			if w != nil {
				note.Gist = w.key
			}
			ref := joiningRef(note)
			candidates := byRef[ref][max(0, len(byRef[ref])-neighbours):]
			i := slices.IndexFunc(candidates, func(u *unit) bool {
				return len(u.notes) < largestUnit && (project.Style.Traits().OneNoteARef || u.retells(note, w))
			})
			var u *unit
			if i >= 0 {
				u = candidates[i]
			} else {
				u = &unit{pr: numberOf(ref)}
				u.members = []*unit{u}
				units = append(units, u)
				if ref != "" {
					byRef[ref] = append(byRef[ref], u)
				}
			}
			u.notes = append(u.notes, note)
			if w != nil && !note.Blank() && !slices.Contains(u.wordings, w) && len(u.wordings) < neighbours {
				u.wordings = append(u.wordings, w)
			}
			if u.author == "" && len(note.Authors) > 0 {
				u.author = strings.ToLower(note.Authors[0].Label)
			}
		}
	}
	return units
}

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
	if w == nil {
		return false
	}
	least := alikeUnderIssue
	if strings.HasPrefix(note.Refs[0], "pr-") && len(u.wordings) == 1 {
		least = alikeUnderPR
	}
	return slices.ContainsFunc(u.wordings, func(known *wording) bool {
		if known.key == w.key {
			return !differInSubstance(known, w)
		}
		return u.last() != note.Release && similarity(known, w) >= least
	})
}
