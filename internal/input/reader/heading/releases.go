package heading

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"relnotes/internal/core/model"
	"relnotes/internal/core/version"
	"relnotes/internal/input/markdown"
	"relnotes/internal/input/reader/draft"
)

// Entry is a release, with the blocks that tell of it.
type Entry struct {
	Release *model.Release
	// Level is that of its heading, or 0 if it has none.
	Level  int
	Blocks []markdown.Block
}

// Cut returns the blocks before the first start, and the release of each start with its own.
// A line that only gives a release's date is taken out.
func (s Starts) Cut(b *draft.Builder, blocks []markdown.Block) (before []markdown.Block, entries []Entry) {
	starts := s.InOrder()
	bodies := make([][]markdown.Block, len(starts))
	for i, start := range slices.Backward(starts) {
		bodies[i] = start.takeStatus(slices.Concat(start.held, blocks[start.index+1:]))
		blocks = blocks[:max(start.index, 0)]
		if start.datedAbove && s[start.index-1] == nil {
			bodies[i] = slices.Concat(signature(blocks[start.index-1]), bodies[i])
			blocks = blocks[:start.index-1]
		}
	}
	order := cmp.Or(b.Input.DateOrder, settleOrder(starts))
	settle(starts, b.Style)
	for i, start := range starts {
		if i > 0 && start.continues(starts[i-1]) {
			last := &entries[len(entries)-1]
			last.Blocks = slices.Concat(last.Blocks, []markdown.Block{start.asSection()}, bodies[i])
			continue
		}
		entries = append(entries, Entry{start.release(b, order), start.block.Level, bodies[i]})
	}
	return blocks, entries
}

// settle decides what the starts of each product cannot say one by one.
func settle(starts []*Start, style model.Style) {
	products := map[string][]*Start{}
	for _, start := range starts {
		products[start.product] = append(products[start.product], start)
	}
	for _, own := range products {
		if style == model.General {
			settleVersions(own)
		}
		settlePending(own, len(starts) > 1)
	}
}

// continues reports whether a heading is that of a second version to come. A project has one Unreleased,
// so such a heading starts a section of it.
func (s *Start) continues(previous *Start) bool {
	return previous.product == s.product && s.pending && !s.isNumbered() && !previous.isNumbered()
}

func (s *Start) asSection() markdown.Block {
	line, _, _ := strings.Cut(s.block.Text, "\n")
	return markdown.Block{Kind: markdown.Heading, Level: s.block.Level + 1, Line: s.block.Line, Text: line}
}

func (s *Start) release(b *draft.Builder, order string) *model.Release {
	line, _ := s.Line()
	if s.tagged && monthAndYear.FindString(s.title) == s.title {
		s.title = "" // A month is no code name, and the tag gives the whole date.
	}
	release := &model.Release{
		Version: s.version, Planned: s.planned, Product: s.product, Title: s.title, Yanked: s.yanked,
		Heading: s.plain, Source: b.At(line),
	}
	if !s.date.found() || !s.version.Numbered() {
		return release
	}
	var ok bool
	release.Date, ok = s.date.resolve(order)
	release.Time = Moment(release.Date, s.plain)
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

// inDevelopment ends a version that a project has between its releases. R counts those from 9000.
var inDevelopment = regexp.MustCompile(`(?i)(?:dev\d*|snapshot|\.\d+\.\d+\.9\d{3})$`)

// settlePending makes Unreleased of each version that is still to come. One that
// was left unreleased while later ones came out keeps its place, as a pre-release.
func settlePending(starts []*Start, hasOthers bool) {
	newest := version.Unversioned
	for _, start := range starts {
		isDraft := start.undecided || !start.tagged && inDevelopment.MatchString(start.version.String())
		start.undecided = isDraft && !start.Dated()
		isOut := start.version.Numbered() && !start.pending && !start.undecided
		if isOut && version.Compare(start.version, newest) > 0 {
			newest = start.version
		}
	}
	for i, start := range starts {
		isAhead := version.Compare(start.version, newest) > 0
		switch {
		case isAhead && (start.pending || start.undecided && hasOthers), start.pending && i == 0:
			start.planned, start.title = start.version, start.version.String()
			start.version, start.pending = version.Unreleased, true
		case start.pending:
			start.title, start.version = version.Unreleased.String(), start.version.AsPrerelease()
		}
	}
}
