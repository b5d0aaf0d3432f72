package source

import (
	"context"
	"net/url"
	"path"
	"regexp"
	"strings"

	"relnotes/internal/core/diag"
	"relnotes/internal/core/model"
	"relnotes/internal/input/charset"
	"relnotes/internal/input/remote"
)

var remoteSource = regexp.MustCompile(`^(?i:https?://|github:|(?:github|gitlab|forgejo)-releases:)`)

// IsRemote reports whether a source is fetched rather than read from disk.
func IsRemote(source string) bool { return remoteSource.MatchString(source) }

// signIn matches what stands between a source's scheme and its host: a user and perhaps a password.
var signIn = regexp.MustCompile(`(?i)^(github:|\w+-releases:)[^/]*@`)

// remoteName returns a remote source as messages may show it.
func remoteName(source string) string {
	if before, address, found := strings.Cut(source, "://"); found {
		start := strings.LastIndexByte(before, ':') + 1
		return before[:start] + remote.Redact(before[start:]+"://"+address)
	}
	return signIn.ReplaceAllString(source, "$1")
}

// download fetches the documents of one remote source.
type download struct {
	client *remote.Client
	fetch  *remote.Fetch
	source string
	// data is nil for changelogs. Else it accepts the names of the files to take, which are left undecoded.
	data func(name string) bool
}

// Download returns the files of a remote source that holds data and no changelog, with their bytes in Text.
// Of a folder or a glob, it takes the files whose names accept allows.
func Download(ctx context.Context, client *remote.Client, name string, accept func(string) bool) ([]*Document, error) {
	return download{client: client, source: name, data: accept}.load(ctx, nil)
}

func (d download) fill(document *Document, content []byte) error {
	if d.data != nil {
		document.Text = string(content)
		return nil
	}
	return document.Decode(content)
}

func (d download) documents(ctx context.Context) ([]*Document, error) {
	if repository, ok := remote.ParseHosted(d.source); ok {
		data, err := d.fetch.HostedReleases(ctx, repository)
		return d.releases(repository.Forge.Kind, repository.WebURL(), d.fetch.ResolveUploads(ctx, repository, data), err)
	} else if repository.Forge != nil {
		return nil, diag.Errorf(remoteName(d.source), 0, "write this as %s", repository.Forge.Usage)
	}
	scheme, spec, _ := strings.Cut(d.source, ":")
	switch {
	case strings.HasPrefix(spec, "//"):
		return d.address(ctx, d.source)
	case strings.HasPrefix(spec, "https://"): // an address was pasted after the scheme
		_, spec, _ = strings.Cut(strings.TrimPrefix(spec, "https://"), "/")
	}
	places := remote.ParsePlaces(spec)
	switch {
	case len(places) == 0:
	case strings.EqualFold(scheme, "github"):
		return d.gitHubFiles(ctx, places)
	case places[0].Ref == "" && (places[0].Pattern == "" || places[0].Pattern == "releases"):
		return d.gitHubReleases(ctx, places[0].Repo)
	}
	const usage = "write this as github:OWNER/REPO/PATH@REF or github-releases:OWNER/REPO"
	return nil, diag.Errorf(remoteName(d.source), 0, usage)
}

func (d download) failed(err error) error {
	return diag.Errorf(remoteName(d.source), 0, "cannot fetch this source: %v", err)
}

func (d download) address(ctx context.Context, address string) ([]*Document, error) {
	u, err := url.Parse(address)
	if err != nil {
		return nil, diag.Errorf(remoteName(address), 0, "cannot fetch this source")
	}
	places, releases := d.client.Pasted(u)
	switch {
	case releases:
		return d.gitHubReleases(ctx, places[0].Repo)
	case len(places) > 0:
		return d.gitHubFiles(ctx, places)
	}
	if file, ok := remote.ParseHostedFile(u); ok {
		return d.hostedFile(ctx, file, documentAt(u))
	}
	data, err := d.fetch.Get(ctx, address)
	if index, isPage := remote.IndexOfPage(u, data); isPage {
		u = index
		data, err = d.fetch.Get(ctx, u.String())
	}
	if err != nil {
		return nil, d.failed(err)
	}
	document := documentAt(u)
	document.address = u
	return []*Document{document}, d.fill(document, data)
}

func (d download) hostedFile(ctx context.Context, file remote.HostedFile, document *Document) ([]*Document, error) {
	data, err := d.fetch.HostedFile(ctx, file)
	if err != nil {
		return nil, d.failed(err)
	}
	document.Repository, document.Forge = file.WebURL(), file.Forge.Kind
	document.Folder = path.Base(document.Repository)
	return []*Document{document}, d.fill(document, d.fetch.ResolveUploads(ctx, file.Hosted, data))
}

// documentAt returns what an address says of the document there.
func documentAt(u *url.URL) *Document {
	public := remote.Redact(u.String())
	document := &Document{
		File:   &model.File{Name: charset.Clean(path.Base(u.Path)), Path: public, URL: public},
		Folder: path.Base(path.Dir(u.Path)),
	}
	if document.Release = releaseOf(u.Path); document.Release != "" {
		document.Folder = path.Base(path.Dir(path.Dir(u.Path)))
	}
	if parts := strings.SplitN(u.Path, "/", 4); u.Host == remote.RawHost && len(parts) == 4 {
		document.Folder, document.Repository = parts[2], "https://github.com/"+parts[1]+"/"+parts[2]
		document.File.URL = document.Repository + "/blob/" + parts[3]
	}
	if document.Folder == "/" || document.Folder == "." {
		document.Folder = u.Hostname()
	}
	return document
}

func (d download) gitHubReleases(ctx context.Context, repo remote.Repo) ([]*Document, error) {
	data, err := d.fetch.Releases(ctx, repo)
	return d.releases(model.GitHub, d.client.WebURL(repo), data, err)
}

// releases returns the document of a repository's list of releases, or the failure to fetch that list.
func (d download) releases(forge model.Forge, repository string, data []byte, err error) ([]*Document, error) {
	if err != nil {
		return nil, d.failed(err)
	}
	document := &Document{
		File:   &model.File{Name: "releases.json", Path: remoteName(d.source)},
		Folder: path.Base(repository), Repository: repository, Forge: forge,
	}
	return []*Document{document}, d.fill(document, data)
}

func (d download) gitHubFiles(ctx context.Context, places []remote.Place) ([]*Document, error) {
	choice := remote.Choice{Changelog: changelogName.MatchString, Readable: mayBeChangelog}
	if d.data != nil {
		choice = remote.Choice{Changelog: d.data, Readable: d.data}
	}
	files, err := d.fetch.Files(ctx, places, choice)
	if err != nil {
		return nil, d.failed(err)
	}
	documents := make([]*Document, len(files))
	for i, file := range files {
		web := d.client.WebURL(file.Repo)
		documents[i] = &Document{
			File: &model.File{
				Name: charset.Clean(path.Base(file.Path)),
				Path: "github:" + path.Join(file.Owner, file.Name, file.Path),
				URL:  web + "/blob/" + file.RefOrHead() + "/" + file.Path,
			},
			Folder: file.Name, Repository: web, Forge: model.GitHub, Incidental: !file.Named,
			Release: releaseOf(file.Path),
		}
		if err := d.fill(documents[i], file.Content); err != nil {
			return nil, err
		}
	}
	return documents, nil
}
