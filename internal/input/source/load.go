package source

import (
	"context"
	"path/filepath"
	"strings"

	"relnotes/internal/core/diag"
	"relnotes/internal/input/remote"
)

// Location is one SOURCE, and the project that it was assigned to, if any.
type Location struct {
	Project, Source string
	Found           Found
}

// Found is what a search of a folder knows of a source that it found. Both paths are absolute.
type Found struct {
	// Searched is the folder that was searched.
	Searched string
	// Home is the folder of the project or package that the source describes.
	Home string
}

// Relative returns the location of a source that a config in dir names.
func Relative(dir, project, source string) Location {
	source = strings.TrimSpace(source)
	prefix := ""
	if path, ok := GitPath(source); ok {
		prefix, source = GitPrefix, path
	}
	if !IsRemote(source) && !filepath.IsAbs(source) {
		source = filepath.Join(dir, source)
	}
	return Location{Project: project, Source: prefix + source}
}

// Loader reads the documents at locations.
type Loader struct {
	// Client is needed only for remote sources.
	Client *remote.Client
	// Check keeps a download out of the cache. It may be nil.
	Check Check
	// Findings says which files of a folder or a glob were passed over, and why.
	Findings diag.List
}

// Load is Loader.Load for a caller that has no use for a check or for findings.
func Load(ctx context.Context, client *remote.Client, locations []Location) ([]*Document, error) {
	return (&Loader{Client: client}).Load(ctx, locations)
}

// Load returns the documents at the locations, each once, in the order given.
func (l *Loader) Load(ctx context.Context, locations []Location) ([]*Document, error) {
	type identity struct{ project, address string }
	var all []*Document
	seen := map[identity]bool{}
	places := newPlacer()
	for _, location := range locations {
		if len(locations) > 1 && isBystander(location.Source) {
			continue // the shell expanded a glob
		}
		documents, err := l.load(ctx, places, location)
		if err == nil {
			documents, err = l.followIndex(ctx, places, documents)
		}
		if err != nil {
			return nil, err
		}
		for _, document := range documents {
			key := identity{location.Project, address(location.Source, document)}
			if seen[key] {
				continue
			}
			seen[key] = true
			document.Origin, document.Project = location.Source, location.Project
			if IsRemote(location.Source) {
				document.Origin = remoteName(location.Source)
			}
			all = append(all, document)
		}
	}
	return all, nil
}

// address is equal for two ways to name one document.
func address(source string, document *Document) string {
	switch {
	case IsRemote(source), IsRemote(document.File.Path):
		return source + document.File.Path
	case document.History:
		return GitPrefix + document.Home
	case document.AtTags:
		return GitPrefix + document.Checkout.Dir + "/" + document.InCheckout()
	}
	absolute, _ := filepath.Abs(document.File.Path) // it was just read
	return absolute
}

func (l *Loader) load(ctx context.Context, places *placer, at Location) ([]*Document, error) {
	if IsRemote(at.Source) {
		return download{client: l.Client, source: at.Source}.load(ctx, l.Check)
	}
	if name, ok := GitPath(at.Source); ok {
		open := places.history
		if NamesFile(name) {
			open = places.atTags
		}
		document, err := open(at)
		return []*Document{document}, err
	}
	documents, err := l.loadLocal(at)
	for _, document := range documents {
		places.locate(document, at.Found)
	}
	return documents, err
}
