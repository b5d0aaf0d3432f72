package cli

import (
	"path/filepath"
	"slices"

	"relnotes/internal/input/git"
	"relnotes/internal/input/source"
)

// watchedPaths returns the files, folders and globs whose change would change the site.
func (in *input) watchedPaths() []string {
	paths := in.localPaths()
	if in.searched {
		paths = append(paths, filepath.Join(in.Settings.Dir(), "{CHANGE,NEWS,HISTORY}*"))
	}
	for _, location := range in.Locations {
		dir, _ := source.GitPath(location.Source)
		checkout := git.Find(dir)
		if checkout != nil && !source.IsRemote(location.Source) {
			paths = append(paths, checkout.RefPaths()...)
		}
		if location.Found.Home != location.Found.Searched { // A new package would stand beside this one.
			paths = append(paths, filepath.Join(filepath.Dir(location.Found.Home), "*", filepath.Base(location.Source)))
		}
	}
	paths = append(paths, in.fragmentPaths()...)
	return slices.Compact(slices.Sorted(slices.Values(paths)))
}

// mediaPaths returns the images and videos that were read.
func (in *input) mediaPaths() []string {
	var paths []string
	for _, project := range in.projects {
		for _, media := range project.Media {
			if media.Path != "" {
				paths = append(paths, media.Path)
			}
		}
	}
	return paths
}
