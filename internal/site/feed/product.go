package feed

import (
	"cmp"
	"slices"
	"time"

	"relnotes/internal/core/model"
	"relnotes/internal/core/route"
)

// product is a project with what its feeds share.
type product struct {
	*model.Project
	sources route.Sources
	recent  []*model.Release // those that are released, the most recent first
	// moments holds the time by which each release is ordered. One without a date is
	// no older than the release that it builds on, so it takes that one's.
	moments map[*model.Release]time.Time
}

func newProduct(project *model.Project) *product {
	p := &product{Project: project, sources: route.NewSources(project), moments: map[*model.Release]time.Time{}}
	for _, release := range slices.Backward(project.Releases) {
		p.moments[release] = cmp.Or(momentOf(release), p.moments[release.Parent])
		if release.IsOut() {
			p.recent = append(p.recent, release)
		}
	}
	p.sortRecentFirst(p.recent)
	if len(p.recent) > 0 && p.moments[p.recent[0]].IsZero() {
		p.recent = withMaintainedLines(p.recent, project.History)
	}
	return p
}

// momentOf returns when a release came out: the start of its day, unless a source has the time. It is zero with no date.
func momentOf(release *model.Release) time.Time {
	day, _ := time.Parse(time.DateOnly, release.Date)
	return cmp.Or(release.Time, day)
}

func (p *product) sortRecentFirst(releases []*model.Release) {
	slices.SortFunc(releases, func(a, b *model.Release) int {
		return cmp.Or(p.moments[b].Compare(p.moments[a]), b.Order-a.Order)
	})
}

// withMaintainedLines serves a project that has release branches and no dates. It moves the last release of
// each of the newest lines to the front, so that a patch on an older line still reaches subscribers.
func withMaintainedLines(highestFirst []*model.Release, history model.History) []*model.Release {
	const maintainedLines = 5
	if history == model.Linear {
		return highestFirst
	}
	var heads, rest []*model.Release
	for i, release := range highestFirst {
		endsLine := i == 0 || release.Version.Patch() && highestFirst[i-1].Version.Line() != release.Version.Line()
		if endsLine && len(heads) < maintainedLines {
			heads = append(heads, release)
		} else {
			rest = append(rest, release)
		}
	}
	return append(heads, rest...)
}
