package cli

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"relnotes/internal/core/model"
)

// filesRead returns the paths that were named, and those of the files that they led to, which no output may replace.
func (in *input) filesRead() []string {
	paths := slices.Concat(in.localPaths(), filesBelow(in.Settings.Theme))
	add := func(at model.Position) {
		if at.File != nil && (len(paths) == 0 || paths[len(paths)-1] != at.File.Path) {
			paths = append(paths, at.File.Path)
		}
	}
	for _, finding := range in.findings {
		paths = append(paths, finding.File) // a file that was read and skipped shows only here
	}
	for _, project := range in.projects {
		sections := slices.Clone(project.Intro)
		for _, release := range project.Releases {
			add(release.Source)
			sections = append(sections, release.Sections...)
		}
		for _, section := range sections {
			add(section.Source)
			for _, item := range section.Items {
				_, at := item.Text()
				add(at)
			}
		}
		for _, event := range project.Lifecycle.Events {
			add(event.Source)
		}
		for _, media := range project.Media {
			paths = append(paths, media.Path)
		}
	}
	return paths
}

// filesBelow lists a folder's files, each of which may be a link to somewhere else.
func filesBelow(folder string) []string {
	if folder == "" {
		return nil
	}
	var paths []string
	// What cannot be listed here cannot be read either, and is reported then.
	_ = fs.WalkDir(os.DirFS(folder), ".", func(name string, _ fs.DirEntry, _ error) error {
		paths = append(paths, filepath.Join(folder, name))
		return nil
	})
	return paths
}
