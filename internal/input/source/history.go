package source

import (
	"context"
	"path/filepath"
	"strings"

	"relnotes/internal/core/diag"
	"relnotes/internal/core/model"
	"relnotes/internal/core/version"
	"relnotes/internal/input/charset"
	"relnotes/internal/input/git"
	"relnotes/internal/input/tags"
)

// GitPrefix starts a source that is the tags and commits of a local repository.
const GitPrefix = "git:"

// GitPath returns the folder that a git: source names.
func GitPath(source string) (dir string, ok bool) {
	dir, ok = strings.CutPrefix(source, GitPrefix)
	if ok && dir == "" {
		dir = "."
	}
	return dir, ok
}

// history returns the document that stands for a folder's history. It has no text: its reader asks Git.
func (p *placer) history(location Location) (*Document, error) {
	dir, _ := GitPath(location.Source)
	if strings.HasPrefix(dir, "//") || IsRemote(dir) {
		return nil, diag.Errorf(remoteName(location.Source), 0, "git: takes a folder on this machine; clone the repository")
	}
	home, err := filepath.Abs(dir)
	if err != nil || !isFolder(home) {
		return nil, diag.Errorf(location.Source, 0, "there is no such folder; write this as git:PATH")
	}
	if filepath.Base(home) == ".git" {
		home = filepath.Dir(home)
	}
	document := &Document{
		File:    &model.File{Name: "git", Path: location.Source},
		Folder:  charset.Clean(strings.TrimSuffix(filepath.Base(home), ".git")),
		Place:   p.place(home, home, location.Found),
		History: true,
	}
	if document.Checkout == nil {
		return nil, diag.Errorf(location.Source, 0, "this folder is not in a Git repository")
	}
	document.Conventional = true
	document.Repository, document.Forge = document.Checkout.Remote(), forgeOf(document.Checkout)
	return document, nil
}

// HasRemote reports whether a repository is one of the remotes of the checkout.
func (p Place) HasRemote(repository string) bool {
	return p.Checkout != nil && p.Checkout.HasRemote(repository)
}

// AddTagged gives each document that is a checkout's own changelog the versions that its tags name.
func AddTagged(ctx context.Context, documents []*Document) {
	tagged := map[*git.Checkout][]version.Version{}
	for _, document := range documents {
		checkout := document.Checkout
		if checkout == nil || !document.Own() {
			continue
		}
		if _, known := tagged[checkout]; !known {
			set, _ := tags.Read(ctx, checkout) // Tags only help here. The stage that dates releases reports a failure.
			tagged[checkout] = set.Versions()
		}
		document.Tagged = tagged[checkout]
	}
}
