package source

import (
	"context"
	"encoding/json"
	"maps"
	"net/url"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"relnotes/internal/core/diag"
	"relnotes/internal/input/layout"
)

var (
	// releaseVersion matches how Kubernetes' release tool names a release.
	releaseVersion = regexp.MustCompile(`^v?\d+\.\d+\.\d+(?:-[\w.]+)?$`)
	// indexStart matches the start of an object whose keys are versions.
	indexStart = regexp.MustCompile(`^\s*\{\s*"v?\d+\.\d`)
)

// releaseOf returns the version of the release tool's notes at a path such as v1.30.0/release-notes.json.
func releaseOf(name string) string {
	folder := path.Base(path.Dir(name))
	if strings.TrimSuffix(path.Base(name), ".gz") == "release-notes.json" && releaseVersion.MatchString(folder) {
		return folder
	}
	return ""
}

// index returns the address of each version's notes, if the document is a release-notes-index.json.
func (d *Document) index() map[string]string {
	var addresses map[string]string
	if !indexStart.MatchString(d.Text) || json.Unmarshal([]byte(d.Text), &addresses) != nil {
		return nil
	}
	return addresses
}

// followIndex returns the documents of one source or, if that names an index, the documents which it lists.
func (l *Loader) followIndex(ctx context.Context, places *placer, documents []*Document) ([]*Document, error) {
	if len(documents) != 1 || documents[0].Incidental || documents[0].Searched != "" || documents[0].index() == nil {
		return documents, nil
	}
	index, addresses := documents[0], documents[0].index()
	var listed []*Document
	var failures diag.List
	for _, release := range slices.Sorted(maps.Keys(addresses)) {
		found, err := l.loadListed(ctx, places, index, addresses[release])
		if ctx.Err() != nil {
			return nil, context.Cause(ctx)
		}
		if err != nil {
			const message = "the notes of %s are left out: %s"
			failures.Warn(index.File.Path, index.lineOf(`"`+release+`"`), "passed-over", message, release, causeOf(err))
		}
		for _, document := range found {
			document.Release, document.Folder, document.Incidental = release, index.Folder, true
			listed = append(listed, document)
		}
	}
	if len(listed) == 0 {
		return nil, diag.Errorf(index.File.Path, failures[0].Line, "%s; nor can any others be read", failures[0].Message)
	}
	l.Findings = append(l.Findings, failures...)
	return listed, nil
}

func (d *Document) lineOf(text string) int {
	before, _, _ := strings.Cut(d.Text, text)
	return 1 + strings.Count(before, "\n")
}

// loadListed loads one address of an index. The user did not name it, so it
// gets no token that the index did not get, and no file outside the index's project.
func (l *Loader) loadListed(ctx context.Context, places *placer, index *Document, address string) ([]*Document, error) {
	base := &url.URL{}
	if index.Home == "" {
		base, _ = url.Parse(index.File.URL) // it was just fetched
	}
	target, err := url.Parse(address)
	if err != nil || path.Ext(target.Path) != ".json" {
		return nil, diag.Errorf("", 0, "%s is not the address of a JSON file", remoteName(address))
	}
	if !base.IsAbs() && !target.IsAbs() {
		dir := filepath.Dir(index.File.Path)
		name := filepath.Join(dir, address)
		if !layout.BoundsOf(dir).Hold(name) {
			return nil, diag.Errorf("", 0, "%s lies outside the project's folder", address)
		}
		return l.load(ctx, places, Location{Source: name})
	}
	target = base.ResolveReference(downloadOf(target, base))
	isWeb := target.Host != "" && (target.Scheme == "https" || target.Scheme == "http")
	if !isWeb || l.Client.LendsToken(target, base) {
		return nil, diag.Errorf("", 0, "an index may not name %s", remoteName(address))
	}
	return download{client: l.Client, source: target.String()}.load(ctx, l.Check)
}

// downloadOf returns the web address of a file in a gs:// bucket, and any other address as it is. The bucket is
// served by the index's own host if the index lies above the file there. Else it is Kubernetes', as its site assumes.
func downloadOf(address, index *url.URL) *url.URL {
	if address.Scheme != "gs" {
		return address
	}
	if index.IsAbs() && strings.HasPrefix(address.Path, strings.TrimSuffix(path.Dir(index.Path), "/")+"/") {
		return &url.URL{Scheme: index.Scheme, Host: index.Host, Path: address.Path}
	}
	return &url.URL{Scheme: "https", Host: "dl.k8s.io", Path: address.Path}
}
