package source

import (
	"context"
	"net/url"
	"path"
	"path/filepath"
	"regexp"
	"strings"

	"relnotes/internal/charset"
	"relnotes/internal/diag"
	"relnotes/internal/model"
	"relnotes/internal/remote"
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

func (d *Document) receive(data []byte, err error) error {
	if err != nil {
		return diag.Errorf(d.File.Path, 0, "cannot fetch this source: %v", err)
	}
	return d.Decode(data)
}

func loadURL(ctx context.Context, client *remote.Client, address string) ([]*Document, error) {
	public := remote.Redact(address)
	u, err := url.Parse(address)
	if err != nil {
		return nil, diag.Errorf(public, 0, "cannot fetch this source")
	}
	document := &Document{File: &model.File{Name: charset.Clean(path.Base(u.Path)), Path: public, URL: public}, Folder: path.Base(path.Dir(u.Path))}
	if parts := strings.SplitN(u.Path, "/", 4); u.Host == "raw.githubusercontent.com" && len(parts) == 4 {
		document.Folder, document.Repository = parts[2], "https://github.com/"+parts[1]+"/"+parts[2]
		document.File.URL = document.Repository + "/blob/" + parts[3]
	}
	if document.Folder == "/" || document.Folder == "." {
		document.Folder = u.Hostname()
	}
	return []*Document{document}, document.receive(client.Get(ctx, address))
}

func loadGitHub(ctx context.Context, client *remote.Client, source string, repo remote.Repo, pattern string) ([]*Document, error) {
	files, err := client.Find(ctx, repo, pattern)
	if err != nil {
		return nil, diag.Errorf(source, 0, "cannot fetch this source: %v", err)
	}
	var documents []*Document
	for _, file := range files {
		name := path.Base(file.Path)
		incidental := file.Path != pattern
		if incidental && !mayBeChangelog(name) || pattern == "" && !changelogName.MatchString(name) {
			continue
		}
		web := client.WebURL(repo)
		document := &Document{
			File:   &model.File{Name: charset.Clean(name), Path: "github:" + path.Join(repo.Owner, repo.Name, file.Path), URL: web + "/blob/" + repo.RefOrHead() + "/" + file.Path},
			Folder: repo.Name, Repository: web, Incidental: incidental,
		}
		if err := document.receive(client.File(ctx, repo, file)); err != nil {
			return nil, err
		}
		documents = append(documents, document)
	}
	if len(documents) == 0 {
		return nil, diag.Errorf(source, 0, "no changelog in the repository matches this path")
	}
	return documents, nil
}
