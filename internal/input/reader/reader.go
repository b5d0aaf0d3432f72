// Package reader hands each document to the reader of its format.
package reader

import (
	"slices"
	"strings"

	"relnotes/internal/core/diag"
	"relnotes/internal/core/parallel"
	"relnotes/internal/input/charset"
	"relnotes/internal/input/layout"
	"relnotes/internal/input/markdown"
	"relnotes/internal/input/reader/draft"
	"relnotes/internal/input/reader/general"
	"relnotes/internal/input/reader/ghreleases"
	"relnotes/internal/input/reader/goapi"
	"relnotes/internal/input/reader/guide"
	"relnotes/internal/input/reader/kotlin"
	"relnotes/internal/input/reader/krel"
	"relnotes/internal/input/reader/kubernetes"
	"relnotes/internal/input/reader/mixed"
	"relnotes/internal/input/reader/post"
	"relnotes/internal/input/source"
)

// formats lists the formats; the first to claim an input reads it.
var formats = []*draft.Format{
	&post.Format,
	&ghreleases.Format,
	&krel.Format,
	&goapi.Format,
	&kotlin.Format,
	&kubernetes.Format,
	&general.Format,
	&guide.Format, // It takes from the general format, once the syntax is known.
}

type claim struct {
	input  *draft.Input
	format *draft.Format // nil when none knows the input
}

type sorted struct {
	claims      []claim
	diagnostics diag.List
}

// Read returns what the documents say. dateOrder gives the config's date_order for a project ID.
func Read(documents []*source.Document, dateOrder func(project string) string) ([]*draft.Part, diag.List, error) {
	var diagnostics diag.List
	all := parallel.Map(documents, func(document *source.Document) *waiting {
		return newWaiting(document, dateOrder(document.Project))
	})
	for _, w := range all {
		diagnostics = append(diagnostics, w.diagnostics...)
	}
	for _, w := range all {
		if !slices.Contains(w.formats, nil) {
			continue
		}
		if err := draft.CheckJSON(w.document.File.Path, w.document.Text); err != nil {
			return nil, diagnostics, err
		}
	}
	var parts []*draft.Part
	for _, read := range parallel.Map(batchesOf(all), batch.read) {
		if read.err != nil {
			return nil, diagnostics, read.err
		}
		parts = append(parts, read.parts...)
	}
	for _, part := range parts {
		diagnostics = append(diagnostics, part.Diagnostics...)
	}
	return parts, diagnostics, checkYield(documents, parts, &diagnostics)
}

// sortOut finds a document's format, or the formats of its shares if it is mixed.
func sortOut(document *source.Document) sorted {
	var s sorted
	if document.BadLine > 0 {
		s.diagnostics.Warn(document.File.Path, document.BadLine, "encoding", charset.NotUTF8)
	}
	document = withoutConflicts(document, &s.diagnostics)
	if (document.FrontMatter != "" || post.Unclosed(document)) && s.takePost(document) {
		return s
	}
	if goapi.IsList(document.Text) {
		s.claims = []claim{{&draft.Input{Document: document}, &goapi.Format}}
		return s
	}
	input := &draft.Input{Document: document}
	own := cutText{uncommented: document.Text}
	if !document.IsJSON() {
		api, rest := mixed.CutGo(document.Text)
		if api != "" {
			share := *document
			share.Text = api
			s.claims = append(s.claims, claim{&draft.Input{Document: &share}, &goapi.Format})
		}
		own = cut(document, rest)
	}
	input.Blocks, input.Linked = own.blocks, own.linked()
	if forKubernetes, forKotlin, ok := mixed.Split(input.Blocks); ok {
		input.Blocks = forKubernetes
		share := &draft.Input{Document: document, Blocks: forKotlin}
		s.claims = append(s.claims, claim{input, &kubernetes.Format}, claim{share, &kotlin.Format})
		s.warnOf(document, own.problems)
		return s
	}
	c := claim{input: input}
	if i := slices.IndexFunc(formats, func(format *draft.Format) bool { return format.Claims(input) }); i >= 0 {
		c.format = formats[i]
	}
	if c.format == &general.Format {
		own.recut(document.File.Name)
		input.Blocks = own.blocks
	}
	if c.format == &general.Format && guide.Format.Claims(input) {
		c.format = &guide.Format
	}
	if layout.Readme.MatchString(document.File.Name) {
		input.Blocks = changelogIn(input)
	}
	s.warnOf(document, own.problems)
	s.claims = append(s.claims, c)
	return s
}

// takePost claims a post whole. It comes first because no share of a draft may reach another format.
func (s *sorted) takePost(document *source.Document) bool {
	own := cut(document, document.Text)
	input := &draft.Input{Document: document, Blocks: own.blocks, Linked: own.linked()}
	if !post.Format.Claims(input) {
		return false
	}
	s.warnOf(document, own.problems)
	s.claims = []claim{{input, &post.Format}}
	return true
}

func (s *sorted) warnOf(document *source.Document, problems []markdown.Problem) {
	for _, problem := range problems {
		if problem.Include {
			s.diagnostics.Note(document.File.Path, problem.Line, "not-included", "%s", problem.Message)
		} else {
			s.diagnostics.Warn(document.File.Path, problem.Line, "unclosed", "%s", problem.Message)
		}
	}
}

// checkYield fails for a source that gave no release, and warns of a file that was passed over.
func checkYield(documents []*source.Document, parts []*draft.Part, diagnostics *diag.List) error {
	fruitful := map[string]bool{}
	for _, part := range parts {
		if len(part.Releases) > 0 || part.Project == "go" {
			fruitful[part.Input.File.Path], fruitful[part.Input.Origin] = true, true
		}
	}
	for _, part := range parts {
		if part.Withheld && len(fruitful) == 0 {
			return diag.Errorf(part.Input.File.Path, 0, "it is a draft, and there is nothing else to publish")
		}
		if part.Withheld {
			fruitful[part.Input.File.Path] = true
		}
	}
	for _, document := range documents {
		why := whyBarren(document)
		switch {
		case fruitful[document.File.Path]:
		case document.Incidental && fruitful[document.Origin] && strings.HasPrefix(document.File.Name, "index."):
		case !document.Incidental || !fruitful[document.Origin]:
			return diag.Errorf(document.File.Path, 0, "%s", why)
		default:
			diagnostics.Warn(document.File.Path, 0, "passed-over", "passed over: %s", why)
		}
	}
	return nil
}

// whyBarren says why a document gave no release.
func whyBarren(document *source.Document) string {
	const noHeading = `no release or note was found in it; ` +
		`a release starts with a heading such as "## 1.2.0 - 2024-01-31"`
	switch {
	case strings.TrimSpace(document.Text) == "[]":
		return "it lists no releases"
	case document.IsJSON():
		return `it holds neither published releases, nor the notes of the Kubernetes release tool, ` +
			`nor an export with "schema": 1`
	case document.FrontMatter != "":
		return noHeading + ", or is a post with a version or a date in its front matter"
	}
	return noHeading
}
