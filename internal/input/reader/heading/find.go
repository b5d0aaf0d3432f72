package heading

import (
	"maps"
	"slices"
	"strings"

	"relnotes/internal/core/version"
	"relnotes/internal/input/markdown"
	"relnotes/internal/input/reader/draft"
)

// Starts maps the index of a block to the release that it starts.
type Starts map[int]*Start

// Find returns the release headings among blocks, at whatever levels they
// stand. A file with none may use lines of text, or dates, as its headings.
func Find(blocks []markdown.Block, scheme version.Scheme) Starts {
	var starts Starts
	if slices.ContainsFunc(blocks, isMarked) {
		starts = marked(blocks, scheme)
	} else {
		starts = unmarked(blocks, scheme)
	}
	starts.dropMentions(blocks)
	return starts
}

// unmarked finds the releases of a file whose syntax did not say which headings start them.
func unmarked(blocks []markdown.Block, scheme version.Scheme) Starts {
	starts := candidates(blocks, scheme, isHeading)
	starts.dropNumbers(blocks)
	starts.dropTopics(blocks)
	if !starts.Numbered() {
		starts.addLines(blocks, scheme)
	}
	if !starts.Numbered() {
		starts.addDated(blocks)
	} else {
		starts.addOlderLines(blocks, scheme)
	}
	return starts
}

func isHeading(block markdown.Block) bool { return block.Kind == markdown.Heading }

func isMarked(block markdown.Block) bool { return isHeading(block) && block.Declared != 0 }

func marked(blocks []markdown.Block, scheme version.Scheme) Starts {
	isDebian := func(block markdown.Block) bool { return block.Declared == markdown.ADebianRelease }
	if slices.ContainsFunc(blocks, isDebian) {
		scheme = version.Debian
	}
	starts := candidates(blocks, scheme, isMarked)
	for i, block := range blocks {
		if isMarked(block) && starts[i] == nil {
			starts.addIfDated(i, block)
		}
	}
	return starts
}

// addLines makes releases of the lines that are versions, unless they are so rare as to be accidents.
func (s Starts) addLines(blocks []markdown.Block, scheme version.Scheme) {
	const maxBlocksARelease = 300
	lines := candidates(blocks, scheme, isLine)
	maps.DeleteFunc(lines, func(_ int, start *Start) bool { return !start.sure })
	if len(lines)*maxBlocksARelease > len(blocks) || lines[0] != nil || lines[1] != nil {
		maps.Copy(s, lines)
	}
}

// addOlderLines reads the end of a file that began before its authors used headings:
// lines after the last release that go on naming ever older versions.
func (s Starts) addOlderLines(blocks []markdown.Block, scheme version.Scheme) {
	last := slices.Max(s.indexes())
	oldest := s[last].version
	lines, older := candidates(blocks[last:], scheme, isLine), Starts{}
	for _, i := range lines.indexes() {
		line := lines[i]
		isPlain := line.sure || line.announced && line.prefix != "" && line.title == ""
		if isPlain && !line.whole && !line.version.Prerelease() && version.Compare(line.version, oldest) < 0 {
			older[last+i], oldest = line, line.version
		}
	}
	isNewestFirst := version.Compare(s[slices.Min(s.indexes())].version, s[last].version) >= 0
	if len(older) > 1 && isNewestFirst && s[last].version.Numbered() {
		maps.Copy(s, older)
	}
}

const maxLineBytes = 200

func isLine(block markdown.Block) bool {
	oneLine := len(block.Text) < maxLineBytes && !strings.Contains(block.Text, "\n")
	return block.Kind == markdown.Label || block.Kind == markdown.Paragraph && oneLine
}

func candidates(blocks []markdown.Block, scheme version.Scheme, eligible func(markdown.Block) bool) Starts {
	starts := Starts{}
	known := map[string]bool{} // These were seen not to be versions; most headings repeat.
	for i, block := range blocks {
		if !eligible(block) || known[block.Text] {
			continue
		}
		if start, ok := Parse(draft.Title(block), scheme); ok {
			starts[i] = &start
		} else {
			known[block.Text] = true
		}
	}
	return starts
}

// Numbered reports whether any of the headings names a version.
func (s Starts) Numbered() bool {
	for _, start := range s {
		if start.version.Numbered() {
			return true
		}
	}
	return false
}

// indexes returns the headings' places, in order.
func (s Starts) indexes() []int { return slices.Sorted(maps.Keys(s)) }

// dropNumbers keeps a doubtful number such as 42 only in a file that has several, and no other kind of version.
// A year is more likely to head that year's releases.
func (s Starts) dropNumbers(blocks []markdown.Block) {
	plausible := map[int]int{}
	dotted := false
	for i, start := range s {
		dotted = dotted || start.sure && start.version.Numbered() && !start.whole
		if start.Whole() && start.announced && !isYear(start.version.Number(0)) {
			plausible[blocks[i].Level]++
		}
	}
	for i, start := range s {
		switch {
		case !start.Whole(), start.sure:
		case !dotted && start.announced && plausible[blocks[i].Level] > 1 && !isYear(start.version.Number(0)):
			start.sure = true
		default:
			delete(s, i)
		}
	}
}

// A layout is where a file puts its releases.
type layout struct {
	sureAt map[int]int    // the number of sure headings at each level
	alike  map[string]int // the number of headings with each prefix
	top    int            // the highest level of any heading with a version
}

func (s Starts) layout(blocks []markdown.Block) layout {
	l := layout{sureAt: map[int]int{}, alike: map[string]int{}, top: draft.LabelLevel}
	for i, start := range s {
		if start.sure && start.version.Numbered() && !start.pending {
			l.sureAt[blocks[i].Level]++
		}
		l.alike[start.prefix]++
		l.top = min(l.top, blocks[i].Level)
	}
	return l
}

// dropTopics keeps a doubtful heading only where the file puts its releases, and drops the file's title.
func (s Starts) dropTopics(blocks []markdown.Block) {
	s.dropRepeats(blocks)
	if s.startsWithTitle(blocks) {
		delete(s, 0)
	}
	l := s.layout(blocks)
	current := 0 // This is the level of the release that we are in.
	for _, i := range s.indexes() {
		if l.keeps(s[i], blocks[i].Level, current) {
			current = blocks[i].Level
		} else {
			delete(s, i)
		}
	}
}

// dropRepeats drops a heading such as "Bug fixes - 4.57.2" that stands under the heading of the same version.
// Under "OpenSSL 3.0" it is the heading with the date that starts the release.
func (s Starts) dropRepeats(blocks []markdown.Block) {
	above := -1
	for _, i := range s.indexes() {
		isUnder := above >= 0 && blocks[i].Level > blocks[above].Level
		repeats := isUnder && version.Compare(s[i].version, s[above].version) == 0
		switch {
		case repeats && (!s[i].sure || s[above].sure && (s[above].Dated() || !s[i].Dated())):
			delete(s, i)
		case repeats, !isUnder, s[i].sure:
			above = i
		}
	}
}

// dropMentions drops an entry such as "2024-05-06: Zip 6.3 support", whose version is another thing's. Its version
// stands in a sentence, whose words no release shares, and does not fit between the releases around it.
func (s Starts) dropMentions(blocks []markdown.Block) {
	alike := s.layout(blocks).alike
	var listed []int
	for _, i := range s.indexes() {
		if s[i].version.Numbered() {
			listed = append(listed, i)
		}
	}
	var mentions []int
	for place := 1; place < len(listed)-1; place++ {
		above, start, below := s[listed[place-1]], s[listed[place]], s[listed[place+1]]
		inSentence := start.InSentence() && alike[start.prefix] == 1
		fits := version.Compare(above.version, start.version) == version.Compare(start.version, below.version)
		if inSentence && !fits && above.prefix == below.prefix {
			mentions = append(mentions, listed[place])
		}
	}
	for _, i := range mentions {
		delete(s, i)
	}
}

// startsWithTitle reports whether the first block is a title such as "# Changelog 1.4", over that line's releases.
func (s Starts) startsWithTitle(blocks []markdown.Block) bool {
	first := s[0]
	if first == nil || blocks[0].Level != 1 || first.Dated() || first.prefix == "" || !first.version.Numbered() {
		return false
	}
	sureAt := s.layout(blocks).sureAt
	namesLine := strings.Count(first.version.String(), ".") < 2
	others := 0
	for i, start := range s {
		if i > 0 && (start.sure || start.version.Line() == first.version.Line()) && blocks[i].Level > 1 {
			others++
		}
	}
	return namesLine && sureAt[1] <= 1 && others > 0
}

func (l layout) keeps(start *Start, level, current int) bool {
	notNested := current == 0 || level <= current
	switch {
	case !start.version.Numbered(), start.pending:
		return notNested || start.pending && l.sureAt[level] > 0
	case start.sure, start.announced && start.prefix != "" && start.title == "" && l.alike[start.prefix] > 2:
		return true
	case len(l.sureAt) == 0:
		return level == l.top || l.alike[start.prefix] > 1 && notNested
	}
	introduced := start.announced && !topicWords.MatchString(start.title)
	repeated := l.alike[start.prefix] > 1 && start.title == ""
	return l.sureAt[level] > 0 && (introduced || repeated || start.prefix == "" && level <= current)
}

// addDated makes releases of headings that are only a date.
func (s Starts) addDated(blocks []markdown.Block) {
	for i, block := range blocks {
		if isHeading(block) {
			s.addIfDated(i, block)
		}
	}
}

func (s Starts) addIfDated(index int, block markdown.Block) {
	if start, ok := ParseDated(draft.Title(block)); ok {
		s[index] = &start
	}
}

// ParseDated reads a heading of a file that names its releases by their dates.
func ParseDated(plain string) (Start, bool) {
	when, rest := cutDate(plain)
	iso, ok := when.resolve("")
	named, _ := version.Parse(iso, version.Semantic) // Every ISO date is a version.
	return Start{version: named, plain: plain, title: words(rest), date: when, sure: true}, ok
}
