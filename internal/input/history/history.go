// Package history reads a repository's tags and commits as its releases and their notes.
package history

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"relnotes/internal/core/diag"
	"relnotes/internal/core/model"
	"relnotes/internal/input/git"
	"relnotes/internal/input/reader/draft"
	"relnotes/internal/input/source"
	"relnotes/internal/input/tags"
)

// Read returns what the history that a git: source stands for says.
func Read(ctx context.Context, document *source.Document) (*draft.Part, error) {
	part, err := read(ctx, document)
	switch {
	case errors.Is(err, git.ErrNoGit):
		return nil, diag.Errorf(document.File.Path, 0, "%v, so the history cannot be read; install Git", err)
	case err != nil:
		return nil, diag.Errorf(document.File.Path, 0, "cannot read the history: %v", err)
	case len(part.Releases) == 0:
		return nil, diag.Errorf(document.File.Path, 0, "there is no changelog here, and no commit to make one from")
	}
	if !slices.ContainsFunc(part.Releases, func(r *model.Release) bool { return !r.FromCommits }) {
		part.Diagnostics.Note(document.File.Path, 0, Commits, "the notes are commits%s", suggestion(document))
	}
	if document.Checkout.Shallow() {
		const message = "this clone is shallow, so releases and commits are missing; " + git.Deepen
		part.Diagnostics.Warn(document.File.Path, 0, "shallow-clone", message)
	} else if !slices.ContainsFunc(part.Releases, func(r *model.Release) bool { return r.Version.Numbered() }) {
		const message = "no tag names a version, so every commit is Unreleased; tag a release, as with 'git tag v1.0.0'"
		part.Diagnostics.Warn(document.File.Path, 0, "no-tags", message)
	}
	return part, nil
}

// Commits is the code of the notice that a project's notes are its commits.
const Commits = "commits"

// releaseLists gives the start of the source that is a repository's releases, by the host of a public forge.
var releaseLists = map[string]string{
	"github.com": "github-releases:", "gitlab.com": "gitlab-releases:gitlab.com/",
	"codeberg.org": "forgejo-releases:codeberg.org/",
}

func suggestion(document *source.Document) string {
	const advice = "; if you write notes on the forge's page of releases, name "
	host, repository, _ := strings.Cut(strings.TrimPrefix(document.Repository, "https://"), "/")
	if scheme, isPublic := releaseLists[host]; isPublic {
		return advice + "the source " + scheme + repository
	}
	return advice + "that as the source, with github-releases:, gitlab-releases: or forgejo-releases:"
}

// reading is what all the products of one source share.
type reading struct {
	document *source.Document
	part     *draft.Part
	products []product
	history  *git.History
	files    files
}

func read(ctx context.Context, document *source.Document) (*draft.Part, error) {
	set, err := tags.Read(ctx, document.Checkout)
	if err != nil {
		return nil, err
	}
	document.Tagged = set.Versions()
	r := &reading{document: document, products: productsOf(document, set)}
	r.part = &draft.Part{
		Input: &draft.Input{Document: document}, Style: model.General, Authority: draft.Changelog,
		Repository: document.Repository,
	}
	var tips []git.Tag
	for _, p := range r.products {
		tips = append(tips, p.series.Tips()...)
	}
	if document.AtTop() {
		noteOtherTags(r.part, set, tips)
	}
	if r.history, err = document.Checkout.History(ctx, tips); err != nil {
		return nil, err
	}
	if err := r.readFiles(ctx); err != nil {
		return nil, err
	}
	for _, p := range r.products {
		releases, err := r.releases(ctx, p)
		if err != nil {
			return nil, err
		}
		r.part.Releases = append(r.part.Releases, releases...)
	}
	return r.part, nil
}

// readFiles asks which files each commit changes, as far as those may be a product's.
func (r *reading) readFiles(ctx context.Context) (err error) {
	var folders []string
	for _, p := range r.products {
		folders = append(folders, cmp.Or(p.folder, "."))
	}
	r.files, err = r.document.Checkout.Changes(ctx, r.history.Commits, folders...)
	if !errors.Is(err, git.ErrTreeless) {
		return err
	}
	if slices.ContainsFunc(r.products, func(p product) bool { return p.folder != "" }) {
		const message = "each package lists all the commits between its tags, less those whose scope is another's: %v"
		r.part.Diagnostics.Warn(r.document.File.Path, 0, "partial-clone", message, err)
	}
	return nil
}

// noteOtherTags says which tags look like another product's releases, and were not read.
func noteOtherTags(part *draft.Part, set tags.Set, read []git.Tag) {
	for _, product := range set.Products() {
		series := set.Named(product)
		wasRead := slices.ContainsFunc(series, func(tag tags.Tag) bool { return slices.Contains(read, tag.Tag) })
		if len(series) > 0 && !wasRead {
			const message = "passed over: %s and %d like it, as neither the repository nor a package in it is called %q"
			last := series[len(series)-1]
			part.Diagnostics.Note(part.Input.File.Path, 0, "passed-over", message, last.Name, len(series)-1, last.Product)
		}
	}
}
