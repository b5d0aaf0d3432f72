package source

import (
	"path/filepath"
	"strings"

	"relnotes/internal/core/diag"
	"relnotes/internal/core/model"
	"relnotes/internal/input/charset"
	"relnotes/internal/input/layout"
)

// NamesFile reports whether the path of a git: source is that of a file, which the work tree need not have.
func NamesFile(name string) bool {
	return !isFolder(name) && isFolder(filepath.Dir(name)) && IsText(name)
}

// atTags returns the document that stands for a file as the tags have it. It has no text: its reader asks Git.
func (p *placer) atTags(location Location) (*Document, error) {
	name, _ := GitPath(location.Source)
	document := &Document{File: &model.File{Name: charset.Clean(filepath.Base(name)), Path: name}, AtTags: true}
	p.locate(document, location.Found)
	if document.Checkout == nil {
		return nil, diag.Errorf(location.Source, 0, "this is neither a folder nor a file in a Git repository")
	}
	return document, nil
}

// InCheckout returns the path of a local document from the top of its checkout, as Git writes it.
func (d *Document) InCheckout() string {
	absolute, _ := filepath.Abs(d.File.Path) // its checkout was found from that path
	relative, _ := layout.Within(d.Checkout.Dir, absolute)
	return relative
}

// Revision returns the document as a tag or a commit has it, given the file's content there.
func (d *Document) Revision(name string, content []byte) (*Document, error) {
	revision := *d
	revision.File = &model.File{Name: d.File.Name, Path: d.File.Path + "@" + strings.ReplaceAll(name, "/", "-")}
	if remote := d.Checkout.Remote(); remote != "" {
		revision.File.URL = remote + "/blob/" + name + "/" + d.InCheckout()
	}
	return &revision, revision.Decode(content)
}
