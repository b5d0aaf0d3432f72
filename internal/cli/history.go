package cli

import (
	"cmp"
	"path/filepath"

	"relnotes/internal/input/fragments"
	"relnotes/internal/input/git"
	"relnotes/internal/input/history"
	"relnotes/internal/input/layout"
	"relnotes/internal/input/source"
)

// suggestReleases tells a maintainer who did not ask for commits where else their notes could come from.
func (in *input) suggestReleases(out *terminal) {
	for _, finding := range in.findings {
		if in.searched && finding.Code == history.Commits {
			out.diagnostic(finding)
		}
	}
}

// fragmentPaths returns the folders of fragments beside the sources, and the configs that name those.
func (in *input) fragmentPaths() []string {
	var paths []string
	seen := map[string]bool{}
	for _, location := range in.Locations {
		name, isHistory := source.GitPath(location.Source)
		home, err := filepath.Abs(name)
		if err != nil || source.IsRemote(location.Source) {
			continue
		}
		if !isHistory {
			home = cmp.Or(location.Found.Home, layout.Home(filepath.Dir(home)))
		}
		top := location.Found.Searched
		if checkout := git.Find(home); checkout != nil {
			top = checkout.Dir
		}
		for _, dir := range fragments.Reach(home, top) {
			if !seen[dir] {
				paths = append(paths, fragments.Watched(dir)...)
			}
			seen[dir] = true
		}
	}
	return paths
}
