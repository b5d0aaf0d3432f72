package source

import (
	"context"
	"path/filepath"
	"strings"

	"relnotes/internal/input/remote"
)

// Location is one SOURCE, and the project that it was assigned to, if any.
type Location struct {
	Project, Source string
}

// Relative returns the location of a source that a config in dir names.
func Relative(dir, project, source string) Location {
	if source = strings.TrimSpace(source); !IsRemote(source) && !filepath.IsAbs(source) {
		source = filepath.Join(dir, source)
	}
	return Location{project, source}
}

// Load returns the documents at the locations, each once, in the order given.
func Load(ctx context.Context, client *remote.Client, locations []Location) ([]*Document, error) {
	var all []*Document
	seen := map[Location]bool{}
	for _, location := range locations {
		if len(locations) > 1 && isBystander(location.Source) {
			continue // the shell expanded a glob
		}
		documents, err := load(ctx, client, location.Source)
		if err != nil {
			return nil, err
		}
		for _, document := range documents {
			identity := Location{location.Project, location.Source + document.File.Path}
			if !IsRemote(location.Source) {
				identity.Source, _ = filepath.Abs(document.File.Path) // it was just read
			}
			if !seen[identity] {
				seen[identity] = true
				document.Origin, document.Project = location.Source, location.Project
				if IsRemote(location.Source) {
					document.Origin = remoteName(location.Source)
				}
				all = append(all, document)
			}
		}
	}
	return all, nil
}

func load(ctx context.Context, client *remote.Client, source string) ([]*Document, error) {
	if IsRemote(source) {
		return loadRemote(ctx, client, source, nil)
	}
	return loadLocal(source)
}
