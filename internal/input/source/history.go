package source

import (
	"path/filepath"
	"strings"

	"relnotes/internal/core/diag"
	"relnotes/internal/core/model"
	"relnotes/internal/input/charset"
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
	document.Repository = document.Checkout.Remote()
	return document, nil
}
