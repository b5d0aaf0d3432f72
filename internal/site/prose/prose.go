// Package prose finishes rendered text for a site: it translates our own words in it and highlights its code.
package prose

import (
	"regexp"
	"strings"

	"relnotes/internal/core/model"
	"relnotes/internal/input/markdown"
	"relnotes/internal/output/asset"
	"relnotes/internal/site/labels"
)

// Finish returns a text's HTML as a page shows it.
func Finish(html string, words *labels.Set) string { return highlight(Translate(html, words)) }

// No changelog text can look like these, as the renderer escapes its quotation marks.
var (
	labelledSpan = regexp.MustCompile(`<span data-label="([\w-]+)">[^<]*</span>`)
	ariaLabel    = regexp.MustCompile(` aria-label="(\w+)"`)
)

// Translate puts into a text's HTML the labels that the renderer named.
func Translate(html string, words *labels.Set) string {
	if !strings.Contains(html, `-label="`) {
		return html
	}
	html = withLabels(html, labelledSpan, words, "", "")
	return withLabels(html, ariaLabel, words, ` aria-label="`, `"`)
}

// withLabels replaces each match of a pattern by the label that its group names, between two texts.
func withLabels(html string, pattern *regexp.Regexp, words *labels.Set, before, after string) string {
	var out strings.Builder
	done := 0
	for _, span := range pattern.FindAllStringSubmatchIndex(html, -1) {
		label := markdown.Escape(words.T(html[span[2]:span[3]], nil))
		out.WriteString(html[done:span[0]] + before + label + after)
		done = span[1]
	}
	return out.String() + html[done:]
}

// PutMedia adds the projects' images and videos to a site.
func PutMedia(files *asset.Ledger, projects []*model.Project) {
	for _, project := range projects {
		for _, media := range project.Media {
			files.Put(strings.TrimPrefix(media.URL, "/"), media.Content)
		}
	}
}
