package analysis

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"

	"relnotes/internal/core/model"
)

// UnknownVersion is the start of a move whose module the changelog has not named before.
const UnknownVersion = "?"

var (
	updatedHeading = regexp.MustCompile(
		`(?i)^(?:updated dependencies|the following workspace dependencies were updated)(?:\s*\[.*\]\)?)?:?$`)
	dependencyClass = regexp.MustCompile(`^(?:dev|peer|optional)?[dD]ependencies$`)
	pinnedModule    = regexp.MustCompile(`^(@?[\w./-]+)@(\d[\w.+-]*)$`)
	bumpedModule    = regexp.MustCompile(`^(@?[\w./-]+) bumped (?:from (\S+) )?to (\S+)$`)
)

// UpdatedDependencies reads a note that says nothing but to which versions dependencies moved, as
// changesets and release-please write it. It reports false for any other note.
func UpdatedDependencies(note *model.Note) ([]model.Dependency, bool) {
	mayBe := strings.Contains(note.Plain, "ependencies") || !strings.Contains(note.Plain, " ")
	if !mayBe || AsksForAction(note) || note.IsSecurity() {
		return nil, false
	}
	var rows []model.Dependency
	for line := range strings.Lines(note.Markdown) {
		line = strings.Trim(line, " \t\n*-`")
		pinned, bumped := pinnedModule.FindStringSubmatch(line), bumpedModule.FindStringSubmatch(line)
		switch {
		case pinned != nil:
			rows = append(rows, model.Dependency{Module: pinned[1], From: UnknownVersion, To: pinned[2]})
		case bumped != nil:
			from := cmp.Or(bumped[2], UnknownVersion)
			rows = append(rows, model.Dependency{Module: bumped[1], From: from, To: bumped[3]})
		case line != "" && !updatedHeading.MatchString(line) && !dependencyClass.MatchString(line):
			return nil, false
		}
	}
	// changesets writes a heading for each commit, and the modules only under the last.
	return rows, len(rows) > 0 || updatedHeading.MatchString(note.Markdown) && hasModules(note.Release)
}

func hasModules(release *model.Release) bool {
	return slices.ContainsFunc(release.Notes, func(note *model.Note) bool {
		lastLine := note.Markdown[strings.LastIndexByte(note.Markdown, '\n')+1:]
		return pinnedModule.MatchString(strings.Trim(lastLine, " \t*-`"))
	})
}

// Substance is a release as an upgrade sees it: its "Updated dependencies" notes have become rows.
type Substance struct {
	Notes        []*model.Note
	Dependencies []model.Dependency
}

// Substances returns the substance of each release. A move starts where an earlier release left its module.
func Substances(project *model.Project) map[*model.Release]Substance {
	substances := make(map[*model.Release]Substance, len(project.Releases))
	known := map[string]string{}
	for _, release := range slices.Backward(project.Releases) {
		substance := Substance{Dependencies: slices.Clone(release.Dependencies)}
		for _, note := range release.Notes {
			rows, isRows := UpdatedDependencies(note)
			if !isRows {
				substance.Notes = append(substance.Notes, note)
			}
			for _, row := range rows {
				if row.From == UnknownVersion {
					row.From = cmp.Or(known[row.Module], UnknownVersion)
				}
				known[row.Module] = row.To
				substance.Dependencies = append(substance.Dependencies, row)
			}
		}
		substances[release] = substance
	}
	return substances
}

// netMoves returns where each dependency starts and ends, by module. What From
// did on its own branch, or as a pre-release, moves the starting point.
func (u *Upgrade) netMoves(left []*model.Release) []model.Dependency {
	moves := map[string]model.Dependency{}
	for _, release := range slices.Backward(u.Releases) {
		for _, row := range u.substances[release].Dependencies {
			if first, seen := moves[row.Module]; seen {
				row.From = first.From
			}
			moves[row.Module] = model.Dependency{Module: row.Module, From: row.From, To: row.To}
		}
	}
	for at := u.From; at != nil && at.Version.Prerelease() && len(u.Releases) > 0; at = at.Parent {
		left = append(left, at)
	}
	for _, release := range slices.Backward(left) {
		for _, row := range u.substances[release].Dependencies {
			move, seen := moves[row.Module]
			if !seen && release.Version.Prerelease() {
				continue
			}
			if !seen {
				move = model.Dependency{Module: row.Module, To: row.From}
			}
			move.From = row.To
			moves[row.Module] = move
		}
	}
	maps.DeleteFunc(moves, func(_ string, move model.Dependency) bool { return move.From == move.To })
	byModule := func(a, b model.Dependency) int { return cmp.Compare(a.Module, b.Module) }
	return slices.SortedFunc(maps.Values(moves), byModule)
}
