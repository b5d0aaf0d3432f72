package analysis

import (
	"cmp"
	"maps"
	"slices"

	"relnotes/internal/core/model"
)

// netMoves returns where each dependency starts and ends, by module. What From
// did on its own branch, or as a pre-release, moves the starting point.
func netMoves(releases []*model.Release, from *model.Release, left []*model.Release) []model.Dependency {
	moves := map[string]model.Dependency{}
	for _, release := range slices.Backward(releases) {
		for _, row := range release.Dependencies {
			if first, seen := moves[row.Module]; seen {
				row.From = first.From
			}
			moves[row.Module] = model.Dependency{Module: row.Module, From: row.From, To: row.To}
		}
	}
	for release := from; release != nil && release.Version.Prerelease() && len(releases) > 0; release = release.Parent {
		left = append(left, release)
	}
	for _, release := range slices.Backward(left) {
		for _, row := range release.Dependencies {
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
	return slices.SortedFunc(maps.Values(moves), func(a, b model.Dependency) int { return cmp.Compare(a.Module, b.Module) })
}
