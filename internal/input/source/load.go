package source

import (
	"context"
	"path/filepath"
	"regexp"
	"strings"

	"relnotes/internal/core/diag"
	"relnotes/internal/core/model"
	"relnotes/internal/input/remote"
)

// Location is one SOURCE, and the project that it was assigned to, if any.
type Location struct {
	Project, Source string
}

var remoteSource = regexp.MustCompile(`^(?i:https?://|github:|github-releases:)`)

// IsRemote reports whether a source is fetched rather than read from disk.
func IsRemote(source string) bool { return remoteSource.MatchString(source) }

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
				if IsRemote(location.Source) && strings.Contains(location.Source, "://") {
					document.Origin = document.File.Path
				}
				all = append(all, document)
			}
		}
	}
	return all, nil
}

func load(ctx context.Context, client *remote.Client, source string) ([]*Document, error) {
	scheme, spec, _ := strings.Cut(source, ":")
	if !IsRemote(source) {
		return loadLocal(source)
	}
	if strings.HasPrefix(spec, "//") {
		return loadURL(ctx, client, source)
	}
	repo, pattern, ok := remote.ParseRepo(spec)
	switch {
	case ok && strings.EqualFold(scheme, "github"):
		return loadGitHub(ctx, client, source, repo, pattern)
	case ok && pattern == "" && repo.Ref == "":
		data, err := client.Releases(ctx, repo)
		document := &Document{File: &model.File{Name: "releases.json", Path: source}, Folder: repo.Name, Repository: client.WebURL(repo)}
		return []*Document{document}, document.receive(data, err)
	}
	return nil, diag.Errorf(source, 0, "write this as github:OWNER/REPO/PATH@REF or github-releases:OWNER/REPO")
}
