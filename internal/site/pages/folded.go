package pages

import (
	"cmp"

	"relnotes/internal/core/model"
	"relnotes/internal/core/route"
	"relnotes/internal/input/markdown"
)

// folded returns the dependencies and downloads of a release, as far as it has any.
func (b *builder) folded(page *Page, release *model.Release) []block {
	var folded []block
	for _, fold := range []struct {
		role      model.Role
		id, title string
	}{{model.Dependencies, route.DependenciesAnchor, "Dependencies"}, {model.Downloads, route.DownloadsAnchor, "Downloads"}} {
		entry := block{ID: fold.id, Title: fold.title}
		var parts []fragment
		present := false
		if fold.role == model.Dependencies && len(release.Dependencies) > 0 {
			parts, entry.Note = []fragment{func(h html) { writeDependencies(h, release.Dependencies) }}, count(len(release.Dependencies), "change")
		}
		for _, s := range release.Sections {
			if present = present || s.Role == fold.role; s.Role == fold.role && len(s.Items) > 0 {
				parts = append(parts, func(h html) { writeCaption(h, s.Title) }, b.items(s.Items))
			}
		}
		if present && len(parts) == 0 {
			parts, entry.Note = []fragment{func(h html) { h.raw("<p>Nothing has changed.</p>") }}, "none"
		}
		if len(parts) > 0 {
			entry.HTML = page.html(each(parts, func(h html, write fragment) { write(h) }))
			folded = append(folded, entry)
		}
	}
	return folded
}

func writeDependencies(h html, rows []model.Dependency) {
	h.raw(`<table class="dependencies"><tr><th>Module</th><th>From</th><th>To</th></tr>`)
	for _, row := range rows {
		h.raw("<tr><td>")
		h.link(row.URL, row.Module)
		h.raw("</td><td>", cmp.Or(markdown.Escape(row.From), "<em>added</em>"), "</td><td>", cmp.Or(markdown.Escape(row.To), "<em>removed</em>"), "</td></tr>")
	}
	h.raw("</table>")
}
