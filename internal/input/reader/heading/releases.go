package heading

import (
	"slices"
	"strings"

	"relnotes/internal/core/model"
	"relnotes/internal/input/markdown"
	"relnotes/internal/input/reader/draft"
)

// Releases returns the release that each heading starts, with its date. A date
// on the line after a heading is taken out of blocks.
func (s Starts) Releases(b *draft.Builder, blocks []markdown.Block) map[int]*model.Release {
	indexes := make([]int, 0, len(s))
	var dates []date
	for i, start := range s {
		if !start.date.found() && i+1 < len(blocks) && s[i+1] == nil {
			start.date = takeDateLine(&blocks[i+1])
		}
		indexes, dates = append(indexes, i), append(dates, start.date)
	}
	slices.Sort(indexes)
	order := b.Input.DateOrder
	if order == "" {
		order = settleOrder(dates)
	}
	releases := make(map[int]*model.Release, len(s))
	for _, i := range indexes {
		start := s[i]
		release := &model.Release{Version: start.version, Product: start.product, Title: start.title, Yanked: start.yanked, Heading: start.plain, Source: b.At(blocks[i].Line)}
		if start.date.found() && start.version.Numbered() {
			var ok bool
			if release.Date, ok = start.date.resolve(order); !ok {
				code, why := start.date.explain(order)
				b.Warn(blocks[i].Line, code, "%s; release %s is shown without a date", why, start.version)
				release.Title = strings.TrimSpace(release.Title + " " + start.date.text)
			}
		}
		releases[i] = release
	}
	return releases
}
