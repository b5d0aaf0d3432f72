package heading

import (
	"maps"
	"slices"

	"relnotes/internal/core/version"
	"relnotes/internal/input/markdown"
)

// BeforeAll is the index of a start that no block is, as the file's name gives the version.
const BeforeAll = -1

// Within returns the starts of a file that is named after a version. It may be a changelog of that version's line
// and of those before it. Otherwise it is about that one release, and headings such as "Python 3.9" are its topics.
func (s Starts) Within(named version.Version, blocks []markdown.Block) Starts {
	kept := s.ofNamed(named, blocks)
	for i := range s {
		if kept[i] == nil && blocks[i].Level == 0 {
			blocks[i].Kind = markdown.Label
		}
	}
	if len(kept) > 0 {
		return kept
	}
	start := &Start{version: named, sure: true}
	if len(blocks) > 1 && isHeading(blocks[0]) { // The date stands under the title.
		start.takeStatusLine(&blocks[1])
	}
	return Starts{BeforeAll: start}
}

// ofNamed returns the starts that are written as the first release in the file is, if that opens the file.
func (s Starts) ofNamed(named version.Version, blocks []markdown.Block) Starts {
	indexes := s.indexes()
	inLine := func(i int) bool { return s[i].version.Line() == named.Line() }
	isSure := func(i int) bool { return s[i].sure && s[i].version.Numbered() }
	first := slices.IndexFunc(indexes, func(i int) bool { return isSure(i) || inLine(i) })
	if first < 0 {
		return nil
	}
	own := s[indexes[first]]
	kept := maps.Clone(s)
	maps.DeleteFunc(kept, func(i int, start *Start) bool {
		switch {
		case start == own, !start.version.Numbered():
			return false
		case start.version.Key() == own.version.Key():
			return !start.Dated()
		}
		return !start.Dated() && start.prefix != own.prefix && (!start.sure || !inLine(i))
	})
	isItem := func(block markdown.Block) bool { return block.Kind == markdown.Item }
	opens := !slices.ContainsFunc(blocks[:indexes[first]], isItem)
	if own.Dated() || inLine(indexes[first]) && opens || own.sure && len(kept) > 1 {
		return kept
	}
	return nil
}
