package heading

import (
	"slices"
	"strings"

	"relnotes/internal/core/version"
	"relnotes/internal/input/charset"
	"relnotes/internal/input/markdown"
)

// outOfOrder is what it costs to take a start whose version does not follow from the one before it.
// A score above this makes a release wherever it stands, and one above 0 makes a release if it is in order.
const outOfOrder = 7

// ownSigns are what a start shows by itself and beside its neighbours.
var ownSigns = []struct {
	weight int
	holds  func(*Start) bool
}{
	{+3, func(s *Start) bool { return s.clear }},
	{+3, (*Start).hasTime},
	{+3, (*Start).isHeading},
	{+3, func(s *Start) bool { return s.tagged && !s.whole }},
	{+2, (*Start).isWorded},
	{+2, (*Start).sharesWording},
	{+1, (*Start).standsApart},
	{+1, func(s *Start) bool { return s.standsApart() && isItem(s.next) }},
	{-2, (*Start).isIndented},
	{-2, (*Start).runsOn},
	{-3, (*Start).isBullet},
	{-3, (*Start).isBareNumber},
	{-3, func(s *Start) bool { return s.wraps }},
	{-4, (*Start).isSentence},
	{-4, (*Start).headsNothing},
	{-4, (*Start).isNumberedNote},
	{-4, func(s *Start) bool { return s.byDate && !s.isHeading() && s.alike == 1 }},
	{-6, (*Start).isField},
	{-6, (*Start).headsItsLine},
	{-6, (*Start).repeatsAbove},
	{-12, (*Start).isYear},
	{-16, func(s *Start) bool { return rangeEnd.MatchString(s.title) }},
	{-8, func(s *Start) bool { return s.offLine && !s.Dated() && !s.announced }},
}

// relativeSigns are what a start shows beside the one that is written in the file's usual way.
var relativeSigns = []struct {
	weight int
	holds  func(s, usual *Start) bool
}{
	{+2, func(s, usual *Start) bool { return s.layout() == usual.layout() }},
	{+2, (*Start).isWordedLike},
	{+3, func(s, usual *Start) bool {
		return s.isHeading() && s.layout() == usual.layout() && s.isWordedLike(usual)
	}},
	{-4, func(s, usual *Start) bool { return s.standsBelow(usual) && (!s.isHeading() || !s.Dated()) }},
	{-4, func(s, usual *Start) bool {
		return usual.isHeading() && (s.isIndented() || !s.isHeading() && !s.isNumbered())
	}},
	{-4, func(s, usual *Start) bool { return s.isBullet() && !usual.isBullet() && (!s.isWorded() || !s.Dated()) }},
	{-4, func(s, usual *Start) bool { return s.lacksDot() && !usual.lacksDot() && (!s.Dated() || s.datedAbove) }},
	{-4, (*Start).namesAnotherThing},
}

// score returns the starts that have more for them than against them.
func score(starts []*Start) []*Start {
	alike := map[shape]int{}
	for _, start := range starts {
		alike[start.shape()]++
	}
	totals := map[shape]int{}
	var above, usual *Start
	for _, start := range starts {
		start.alike, start.above, start.score = alike[start.shape()], above, 0
		for _, sign := range ownSigns {
			if sign.holds(start) {
				start.score += sign.weight
			}
		}
		if start.score <= 0 || !start.isNumbered() {
			continue
		}
		above = start
		totals[start.shape()] += start.score
		if start.isHeading() { // Lines outvote headings only by far.
			totals[start.shape()] += start.score
		}
		if usual == nil || totals[start.shape()] > totals[usual.shape()] {
			usual = start
		}
	}
	for _, start := range starts {
		for _, sign := range relativeSigns {
			if usual != nil && sign.holds(start, usual) {
				start.score += sign.weight
			}
		}
	}
	return slices.DeleteFunc(slices.Clone(starts), func(start *Start) bool { return start.score <= 0 })
}

// A layout is where and how a start is typed.
type layout struct {
	level, indent int
	sign          string // its bullet or its underline
}

// A wording is what a start says before its version, and whether that has dots.
type wording struct {
	prefix string
	whole  bool
}

// A shape is equal for the starts that are written alike.
type shape struct {
	layout
	wording
}

// centredFrom is the column from which a line counts as centred, and its exact place says nothing.
const centredFrom = 14

func (s *Start) layout() layout {
	switch {
	case s.isHeading():
		return layout{level: s.block.Level, sign: string(s.block.Underline)}
	case s.isBullet():
		return layout{indent: s.block.Indent, sign: s.block.Marker}
	}
	return layout{indent: min(s.block.Indent, centredFrom)}
}

func (s *Start) wording() wording { return wording{strings.ToLower(s.prefix), s.whole} }
func (s *Start) shape() shape     { return shape{s.layout(), s.wording()} }

func (s *Start) isNumbered() bool { return s.version.Numbered() }
func (s *Start) isDeclared() bool { return s.block.Declared != 0 }
func (s *Start) isHeading() bool  { return s.block.Kind == markdown.Heading }
func (s *Start) isBullet() bool   { return isItem(s.block) }

// isWorded reports whether words such as "Version" or "Changes in" say that a release starts.
func (s *Start) isWorded() bool { return s.announced && s.prefix != "" }

// sharesWording reports whether other starts have the same words before their versions, as "Seedbox 1.2" may.
func (s *Start) sharesWording() bool { return s.prefix != "" && s.alike > 1 }

func (s *Start) isCentred() bool {
	return s.block.Indent >= centredFrom && !s.block.Tight && s.prefix != "" && !s.isBullet()
}

func (s *Start) standsApart() bool {
	return !s.isHeading() && !s.isBullet() && (s.block.Indent == 0 || s.isCentred())
}

func (s *Start) isIndented() bool { return !s.isHeading() && s.block.Indent > 1 && !s.isCentred() }

// isBareNumber reports whether the version has no dot, and no word to say that it is one.
func (s *Start) isBareNumber() bool {
	return s.whole && !s.isWorded() && !numberWords.MatchString(s.prefix)
}

// isNumberedNote reports whether a line is like "13367 [PATCH] Trim names", a change that opens with its issue.
func (s *Start) isNumberedNote() bool {
	return s.isBareNumber() && s.title != "" && !s.isHeading() && !s.Dated()
}

// isField reports whether a line only gives a value, as "Stable tag: 1.7" and an address with a version do.
func (s *Start) isField() bool {
	isValue := strings.Contains(s.plain, s.prefix+": ") || strings.Contains(s.prefix, "://")
	return isValue && !s.announced && !s.isHeading() && !s.Dated()
}

func (s *Start) lacksDot() bool {
	return s.isNumbered() && !s.isWorded() && !strings.Contains(s.version.String(), ".")
}

// isYear reports whether the number is more likely to head a year's releases than to be one.
func (s *Start) isYear() bool {
	return s.whole && isYear(s.version.Number(0)) && !s.Dated() && !numberWords.MatchString(s.prefix)
}

// isDay reports whether the version is a date with its year last, which no calendar version has.
func (s *Start) isDay() bool {
	const lastDay = 31
	return s.version.Number(0) <= lastDay && s.version.Number(1) <= lastDay && isYear(s.version.Number(2)) &&
		!s.tagged && !s.Dated() && s.prefix == ""
}

// runsOn reports whether words follow the version with no sign to set them off, as in "2.0 migration".
func (s *Start) runsOn() bool { return s.title != "" && !s.setOff && (!s.hasTime() || s.datedAbove) }

// isSentence reports whether the version is only spoken of, as in "Zip 6.3 support" and "Update to Zip 6.3".
func (s *Start) isSentence() bool {
	isAnothers := s.product != "" && !s.announced && s.alike == 1
	isTopic := !s.announced && topicWords.MatchString(s.prefix)
	nextWord, _, _ := strings.Cut(s.title, " ")
	goesOn := s.runsOn() && (topicWords.MatchString(nextWord) || !s.isHeading() && charset.StartsLower(s.title))
	return isAnothers && s.title != "" && !s.setOff || isTopic || goesOn
}

// headsNothing reports whether a line has nothing under it, as each has in a list of versions.
func (s *Start) headsNothing() bool {
	if s.isHeading() || s.isWorded() || len(s.held) > 0 {
		return false
	}
	if s.isBullet() {
		return !standsUnder(s.next, s.block)
	}
	return !s.Dated() && (s.over != nil && !s.over.isBullet() || s.next.Kind == markdown.SectionEnd)
}

// headsItsLine reports whether a heading such as "Changelog 1.4" stands right over a release of that line.
func (s *Start) headsItsLine() bool {
	if s.over == nil || s.Dated() || !s.over.isHeading() || !s.over.standsBelow(s) {
		return false
	}
	return s.over.version.Line() == s.version.Line() && strings.Count(s.version.String(), ".") < 2
}

// repeatsAbove reports whether a start such as "Bug fixes in 2.5" stands in the release that it names.
func (s *Start) repeatsAbove() bool {
	above := s.above
	if above == nil || version.Compare(above.version, s.version) != 0 || above.layout() == s.layout() {
		return false
	}
	return !above.standsBelow(s) && (above.Dated() || !s.Dated()) && !above.headsItsLine()
}

// standsBelow reports whether a start is typed as something within the other's release would be.
func (s *Start) standsBelow(other *Start) bool {
	if other.isHeading() {
		return !s.isHeading() || s.block.Level > other.block.Level
	}
	return s.isIndented() && s.block.Indent > other.block.Indent+1
}

// isWordedLike reports whether two starts have the same words, or are two headings with only a product's name.
func (s *Start) isWordedLike(other *Start) bool {
	isNamed := func(s *Start) bool { return s.isHeading() && s.product != "" && !s.announced && s.title == "" }
	return s.wording() == other.wording() || isNamed(s) && isNamed(other) && s.layout() == other.layout()
}

// namesAnotherThing reports whether a name that the releases do not have stands before the version: "Python 3.9".
func (s *Start) namesAnotherThing(usual *Start) bool {
	isOther := s.prefix != "" && !s.announced && !s.isWordedLike(usual)
	isRepeated := s.sharesWording() && !s.standsBelow(usual) && s.title == ""
	return isOther && !isRepeated && !s.hasTime() && s.product != usual.product
}

// looksThePart reports whether a reader would take a start for a release's, so that leaving it out needs a word.
func (s *Start) looksThePart() bool {
	isPlain := s.Dated() || s.title == "" && !s.isBullet() && !s.isIndented()
	return s.clear && s.isNumbered() && !s.version.Prerelease() && isPlain && !s.headsNothing() && !s.isBareNumber()
}
