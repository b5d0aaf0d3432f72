package heading

import (
	"maps"
	"slices"

	"relnotes/internal/core/version"
	"relnotes/internal/input/markdown"
)

// Starts maps the index of a block to the release that it starts.
type Starts map[int]*Start

// Evidence is what is known of a document's releases from outside its text.
type Evidence struct {
	Scheme version.Scheme
	// OnlyHeadings is set when no line or bullet starts a release.
	OnlyHeadings bool
	// Tagged has the versions that the repository's tags name.
	Tagged []version.Version
	// Named is the version that the file is named after, if it is valid.
	Named version.Version
}

// Find is Choose for the formats that start each release with a heading.
func Find(blocks []markdown.Block, scheme version.Scheme) Starts {
	starts, _ := Choose(blocks, Evidence{Scheme: scheme, OnlyHeadings: true})
	return starts
}

// Choose returns the blocks that start releases, and those that look the part but were left out.
// It scores each block that may be one by the tables of signs, and takes the best sequence.
func Choose(blocks []markdown.Block, evidence Evidence) (chosen, passed Starts) {
	all := candidates(blocks, evidence)
	var numbered, dated []*Start
	for _, start := range all {
		if !start.byDate {
			numbered = append(numbered, start)
		}
		if start.byDate || !start.version.Numbered() {
			dated = append(dated, start)
		}
	}
	numbered = withoutDays(numbered)
	best := bestSequence(score(numbered))
	if !evidence.Named.Valid() && namesByDate(best, dated) {
		best = bestSequence(score(dated))
	}
	if slices.ContainsFunc(all, (*Start).isDeclared) {
		best = slices.DeleteFunc(all, func(start *Start) bool { return !start.isDeclared() })
		numbered = nil
	}
	if evidence.Named.Valid() && isOnePage(best, blocks) {
		return Starts{BeforeAll: {version: evidence.Named, surroundings: surroundings{index: BeforeAll}}}, nil
	}
	chosen, passed = Starts{}, Starts{}
	for _, start := range best {
		chosen[start.index] = start
	}
	for _, start := range numbered {
		if chosen[start.index] == nil && start.looksThePart() {
			passed[start.index] = start
		}
	}
	return chosen, passed
}

// BeforeAll is the index of a start that no block is, as the file's name gives the version.
const BeforeAll = -1

// InOrder returns the starts as they stand in the document.
func (s Starts) InOrder() []*Start {
	return slices.SortedFunc(maps.Values(s), func(a, b *Start) int { return a.index - b.index })
}

// withoutDays drops the starts such as 31.12.2015, which date the changes of a file that has versions as well.
func withoutDays(starts []*Start) []*Start {
	const fewestVersions = 3
	isVersion := func(s *Start) bool { return !s.isDay() && s.isNumbered() && s.clear && (s.tagged || s.Dated()) }
	if count(starts, isVersion) < fewestVersions {
		return starts
	}
	return slices.DeleteFunc(starts, (*Start).isDay)
}

// namesByDate reports whether a file names its releases by their dates, with at most a stray version among them.
func namesByDate(versions, dates []*Start) bool {
	const datesPerStrayVersion = 10
	return count(versions, (*Start).isNumbered)*datesPerStrayVersion < count(dates, (*Start).isNumbered)
}

// isOnePage reports whether a file that is named after a version is about that release alone. It may as well be
// the changelog of that version's line, which opens with a release of that line or has dates.
func isOnePage(starts []*Start, blocks []markdown.Block) bool {
	place := slices.IndexFunc(starts, (*Start).isNumbered)
	if place < 0 {
		return true
	}
	first := starts[place]
	opens := !slices.ContainsFunc(blocks[:first.index], isItem)
	return !first.Dated() && (first.offLine || !opens) && (!first.clear || len(starts) == 1)
}

// bestSequence returns the starts whose scores add up to the most, where each step out of version order costs
// something. So a doubtful start counts only if its version fits between those around it.
func bestSequence(starts []*Start) []*Start {
	newestFirst, fallingTotal := sequence(starts, 1)
	oldestFirst, risingTotal := sequence(starts, -1)
	if risingTotal > fallingTotal {
		return oldestFirst
	}
	return newestFirst
}

// sequence returns the best sequence and its total. direction is how each version should compare with the next.
func sequence(starts []*Start, direction int) (best []*Start, total int) {
	const reach = 64 // Looking back no further keeps the time linear.
	totals := make([]int, len(starts))
	before := make([]int, len(starts))
	last := -1
	for i, start := range starts {
		before[i] = -1
		if total > outOfOrder {
			totals[i], before[i] = total-outOfOrder, last
		}
		for j := max(0, i-reach); j < i; j++ {
			if totals[j] > totals[i] && version.Compare(starts[j].version, start.version)*direction > 0 {
				totals[i], before[i] = totals[j], j
			}
		}
		totals[i] += start.score
		if totals[i] > total {
			total, last = totals[i], i
		}
	}
	for i := last; i >= 0; i = before[i] {
		best = append(best, starts[i])
	}
	slices.Reverse(best)
	return best, total
}

func count(starts []*Start, holds func(*Start) bool) int {
	found := 0
	for _, start := range starts {
		if holds(start) {
			found++
		}
	}
	return found
}
