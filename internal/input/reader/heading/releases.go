package heading

import (
	"strings"

	"relnotes/internal/core/model"
	"relnotes/internal/core/version"
	"relnotes/internal/input/markdown"
	"relnotes/internal/input/reader/draft"
)

// Releases returns the release that each heading starts, with its date. A date
// on the line after a heading is taken out of blocks.
func (s Starts) Releases(b *draft.Builder, blocks []markdown.Block) map[int]*model.Release {
	indexes := s.indexes()
	products := map[string][]*Start{}
	var dates []date
	for _, i := range indexes {
		if i+1 < len(blocks) && s[i+1] == nil {
			s[i].takeStatusLine(&blocks[i+1])
		}
		if i+2 < len(blocks) && s[i+1] == nil && s[i+2] == nil {
			s[i].takeLateDate(&blocks[i+1], &blocks[i+2])
		}
		dates = append(dates, s[i].date)
		products[s[i].product] = append(products[s[i].product], s[i])
	}
	for _, starts := range products {
		if b.Style == model.General {
			settleVersions(starts)
		}
		settlePending(starts)
	}
	order := b.Input.DateOrder
	if order == "" {
		order = settleOrder(dates)
	}
	releases := make(map[int]*model.Release, len(s))
	var previous *Start
	for _, i := range indexes {
		if !s[i].continues(previous) {
			releases[i] = s[i].release(b, lineOf(blocks, i), order)
		}
		previous = s[i]
	}
	return releases
}

func lineOf(blocks []markdown.Block, index int) int {
	if index == BeforeAll {
		return 1
	}
	return blocks[index].Line
}

// continues reports whether a heading is that of a second version to come. A project has one Unreleased,
// so such a heading starts a section of it.
func (s *Start) continues(previous *Start) bool {
	if previous == nil || previous.product != s.product {
		return false
	}
	return s.pending && !s.version.Numbered() && !previous.version.Numbered()
}

func (s *Start) release(b *draft.Builder, line int, order string) *model.Release {
	release := &model.Release{
		Version: s.version, Planned: s.planned, Product: s.product, Title: s.title, Yanked: s.yanked,
		Heading: s.plain, Source: b.At(line),
	}
	if !s.date.found() || !s.version.Numbered() {
		return release
	}
	var ok bool
	release.Date, ok = s.date.resolve(order)
	if !ok {
		code, why := s.date.explain(order)
		b.Warn(line, code, "%s; release %s is shown without a date", why, s.version)
		release.Title = strings.TrimSpace(release.Title + " " + s.date.text)
	}
	return release
}

func settleVersions(starts []*Start) {
	listed := make([]version.Version, len(starts))
	for i, start := range starts {
		listed[i] = start.version
	}
	for i, settled := range version.Settle(listed) {
		starts[i].version = settled
	}
}

// settlePending makes Unreleased of each version that is still to come. One that
// was left unreleased while later ones came out keeps its place, as a pre-release.
func settlePending(starts []*Start) {
	newest := version.Unversioned
	for _, start := range starts {
		isOut := start.version.Numbered() && !start.pending && !start.undecided
		if isOut && version.Compare(start.version, newest) > 0 {
			newest = start.version
		}
	}
	for i, start := range starts {
		isAhead := version.Compare(start.version, newest) > 0
		switch {
		case isAhead && (start.pending || start.undecided && newest.Numbered()), start.pending && i == 0:
			start.planned, start.title = start.version, start.version.String()
			start.version, start.pending = version.Unreleased, true
		case start.pending:
			start.title, start.version = version.Unreleased.String(), start.version.AsPrerelease()
		}
	}
}
