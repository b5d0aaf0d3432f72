// Package ghreleases reads a forge's list of releases: GitHub's, as the API or
// the gh tool gives it, GitLab's and Forgejo's.
package ghreleases

import (
	"cmp"
	"slices"
	"strings"

	"relnotes/internal/core/diag"
	"relnotes/internal/core/model"
	"relnotes/internal/core/version"
	"relnotes/internal/input/charset"
	"relnotes/internal/input/markdown"
	"relnotes/internal/input/reader/draft"
	"relnotes/internal/input/reader/general"
	"relnotes/internal/input/reader/kubernetes"
	"relnotes/internal/input/source"
)

// Format is a forge's releases in JSON.
var Format = draft.Format{Claims: claims, Read: draft.Separately(read)}

func claims(input *draft.Input) bool { return input.HasKey("tag_name", "tagname") }

// entry is a published release, with what its tag says.
type entry struct {
	record
	line    int
	product string
	version version.Version
}

// list returns a document's published releases.
func list(document *source.Document) ([]*entry, error) {
	var entries []*entry
	byProduct := map[string][]*entry{}
	add := func(r record, line int) {
		if r.Draft || r.IsDraft {
			return
		}
		e := &entry{record: r, line: line}
		e.product, e.version = r.productAndVersion()
		entries = append(entries, e)
		byProduct[e.product] = append(byProduct[e.product], e)
	}
	each := draft.EachRecord[record]
	if strings.HasPrefix(strings.TrimSpace(document.Text), "{") {
		each = draft.EachObject[record]
	}
	err := each(document.File.Path, document.Text, add)
	for _, own := range byProduct {
		settle(own)
	}
	return entries, err
}

// settle reads the versions of one product in the light of each other, and of the forge's flag.
func settle(entries []*entry) {
	var versions []version.Version
	for _, e := range entries {
		versions = append(versions, e.version)
	}
	for i, settled := range version.Settle(versions) {
		if entries[i].flaggedPrerelease() {
			settled = settled.AsPrerelease()
		}
		entries[i].version = settled
	}
}

func read(input *draft.Input) (*draft.Part, error) {
	entries, err := list(input.Document)
	if err != nil {
		return nil, err
	}
	b := draft.NewBuilder(input, model.General)
	for _, e := range entries {
		b.FixedLine = e.line
		b.Repository = cmp.Or(e.repository(), b.Repository)
		b.Start(start(b, e))
		body := e.text()
		if _, why := source.OverLimit(body); why != "" {
			return nil, diag.Errorf(input.File.Path, e.line, "in the text of this release, %s", why)
		}
		fill(b, body)
	}
	return b.Finish(), nil
}

func fill(b *draft.Builder, body string) {
	blocks, problems := markdown.Outline(body)
	for _, problem := range problems {
		b.Warn(0, "unclosed", "%s", problem.Message)
	}
	if kubernetes.Marked(blocks) {
		kubernetes.Fill(b, blocks)
	} else {
		general.Fill(b, blocks)
	}
}

func start(b *draft.Builder, e *entry) *model.Release {
	name := strings.Join(strings.Fields(charset.Clean(e.Name)), " ")
	if !e.version.Numbered() {
		const message = "the tag %q holds no version; its notes are listed as Unversioned"
		b.Warn(0, "no-version", message, diag.Excerpt(e.tag()))
		return &model.Release{Version: e.version, Title: cmp.Or(name, e.tag()), Waiting: e.Upcoming, Source: b.At(0)}
	}
	release := &model.Release{Version: e.version, Product: e.product, Title: e.title(name), Source: b.At(0)}
	release.Date, release.Time = e.date()
	if release.Date != "" {
		release.DateFrom = model.FromRelease
	}
	release.Waiting = e.Upcoming || release.Future()
	return release
}

// title returns what a release's name says beyond its tag, such as a code name.
func (e *entry) title(name string) string {
	for _, repeated := range []string{e.tag(), "v" + e.version.String(), e.version.String()} {
		name = strings.Replace(name, repeated, "", 1)
	}
	name = strings.Trim(name, " -–—:/()")
	if slices.Contains([]string{"release", "version", strings.ToLower(e.product)}, strings.ToLower(name)) {
		return ""
	}
	return name
}
