package source

import (
	"context"
	"net/url"
	"path"
	"strings"

	"relnotes/internal/core/diag"
	"relnotes/internal/core/model"
	"relnotes/internal/input/charset"
	"relnotes/internal/input/remote"
)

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
