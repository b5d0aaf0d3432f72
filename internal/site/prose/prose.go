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
	wordIn := func(pattern *regexp.Regexp, found string) string {
		return markdown.Escape(words.T(pattern.FindStringSubmatch(found)[1], nil))
	}
	html = labelledSpan.ReplaceAllStringFunc(html, func(span string) string { return wordIn(labelledSpan, span) })
	return ariaLabel.ReplaceAllStringFunc(html, func(attribute string) string {
		return ` aria-label="` + wordIn(ariaLabel, attribute) + `"`
	})
}

// PutMedia adds the projects' images and videos to a site.
func PutMedia(files *asset.Ledger, projects []*model.Project) {
	for _, project := range projects {
		for _, media := range project.Media {
			files.Put(strings.TrimPrefix(media.URL, "/"), media.Content)
		}
	}
}
