package source

import (
	"path"
	"strings"
)

// minOwnLinks is how many links to its PRs, issues and commits show that a text is about a repository.
// A changelog that only cites its neighbours has fewer.
const minOwnLinks = 30

// Own reports whether the document is a changelog of the repository that it lies in,
// and not a copy of another project's that is merely kept there.
func (d *Document) Own() bool {
	if d.Checkout == nil {
		return d.Repository != "" && changelogName.MatchString(d.File.Name)
	}
	return !d.Foreign && d.Conventional && (d.AtTop() || d.Manifest.Present || d.Searched != "")
}

// About returns the repository that the document is to be read in the light of, given the one that its links name.
// Its own repository comes first, unless the links lead to that by another address.
func (d *Document) About(linked string) string {
	if !d.Own() || d.Repository == "" || d.isOwnAddress(linked) {
		return linked
	}
	return d.Repository
}

// isOwnAddress reports whether a repository is the document's own: before a move or a new name, or upstream of a fork.
func (d *Document) isOwnAddress(linked string) bool {
	if linked == "" {
		return false
	}
	if strings.EqualFold(path.Base(linked), path.Base(d.Repository)) || d.HasRemote(linked) {
		return true
	}
	links := 0
	for _, place := range []string{"/pull/", "/issues/", "/commit/", "/compare/", "/-/"} {
		links += strings.Count(d.Text, linked+place)
	}
	const bytesPerLink = 2000 // a project's own links stand in every few notes
	return links >= minOwnLinks && links*bytesPerLink >= len(d.Text)
}
