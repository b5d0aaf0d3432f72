// Package ghreleases reads GitHub Releases as the API or the gh tool lists them.
package ghreleases

import (
	"cmp"
	"regexp"
	"strings"
	"time"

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

// Format is GitHub Releases JSON.
var Format = draft.Format{Claims: claims, Read: draft.Separately(read)}

type record struct {
	Name, Body  string
	Draft       bool
	Tag         string `json:"tag_name"`
	Published   string `json:"published_at"`
	HTMLURL     string `json:"html_url"`
	TagName     string // this and the next two are the gh tool's spellings
	PublishedAt string
	IsDraft     bool
}

func claims(input *draft.Input) bool { return input.HasKey("tag_name", "tagname") }

var tagVersion = regexp.MustCompile(`(?:` + version.Pattern + `|\d{4}-\d\d-\d\d|^[vr]?\d+)$`)

func (r record) tag() string { return charset.Clean(strings.TrimSpace(cmp.Or(r.Tag, r.TagName))) }

func (r record) version() (version.Version, bool) {
	found := cmp.Or(tagVersion.FindString(r.tag()), tagVersion.FindString(strings.TrimSpace(r.Name)))
	return version.Parse(strings.TrimPrefix(found, "r"), version.Semantic)
}

func (r record) date() string {
	published := strings.TrimSpace(cmp.Or(r.Published, r.PublishedAt))
	if instant, err := time.Parse(time.RFC3339, published); err == nil {
		return instant.UTC().Format(time.DateOnly)
	}
	day := published[:min(len(published), len(time.DateOnly))]
	if _, err := time.Parse(time.DateOnly, day); err != nil {
		return ""
	}
	return day
}

func eachRelease(document *source.Document, use func(record, int)) error {
	text := document.Text
	if strings.HasPrefix(strings.TrimSpace(text), "{") { // one release on its own
		if err := draft.CheckJSON(document.File.Path, text); err != nil {
			return err
		}
		text = "[" + text + "]"
	}
	return draft.EachRecord(document.File.Path, text, func(r record, line int) {
		if !r.Draft && !r.IsDraft {
			use(r, line)
		}
	})
}

// Dates returns the day on which each release was published, by version key.
func Dates(document *source.Document) (map[string]string, error) {
	dates := map[string]string{}
	return dates, eachRelease(document, func(r record, _ int) {
		if v, ok := r.version(); ok && r.date() != "" {
			dates[v.Key()] = r.date()
		}
	})
}

func read(input *draft.Input) (*draft.Part, error) {
	b := draft.NewBuilder(input, model.General)
	var tooLarge error
	err := eachRelease(input.Document, func(r record, line int) {
		b.FixedLine = line
		if repository, _, found := strings.Cut(r.HTMLURL, "/releases/"); found && markdown.Web(repository) {
			b.Repository = charset.Clean(repository)
		}
		b.Start(start(b, r))
		body := charset.Clean(r.Body)
		if _, why := source.OverLimit(body); why != "" {
			tooLarge = diag.Errorf(input.File.Path, line, "in the text of this release, %s", why)
			return
		}
		blocks, problems := markdown.Outline(body)
		for _, problem := range problems {
			b.Warn(line, "unclosed", "%s", problem.Message)
		}
		if kubernetes.Marked(blocks) {
			kubernetes.Fill(b, blocks)
		} else {
			general.Fill(b, blocks)
		}
	})
	return b.Finish(), cmp.Or(err, tooLarge)
}

func start(b *draft.Builder, r record) *model.Release {
	name := strings.Join(strings.Fields(charset.Clean(r.Name)), " ")
	v, ok := r.version()
	if !ok {
		b.Warn(0, "no-version", "the tag %q holds no version; its notes are listed as Unversioned", diag.Excerpt(r.tag()))
		return &model.Release{Version: version.Unversioned, Title: cmp.Or(name, r.tag()), Source: b.At(0)}
	}
	for _, repeated := range []string{r.tag(), "v" + v.String(), v.String()} {
		name = strings.Replace(name, repeated, "", 1)
	}
	if name = strings.Trim(name, " -–—:/()"); strings.EqualFold(name, "release") || strings.EqualFold(name, "version") {
		name = ""
	}
	return &model.Release{Version: v, Date: r.date(), Title: name, Source: b.At(0)}
}
