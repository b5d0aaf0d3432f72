package general

import (
	"regexp"
	"slices"
	"strings"

	"relnotes/internal/input/charset"
	"relnotes/internal/input/markdown"
	"relnotes/internal/input/reader/draft"
	"relnotes/internal/input/reader/heading"
)

// outline returns blocks with a label in place of each line or bullet that only names what stands under it.
func (r *reader) outline(blocks []markdown.Block, categories bool) []markdown.Block {
	var result []markdown.Block
	for i, block := range blocks {
		next := markdown.Block{Kind: markdown.SectionEnd}
		if i+1 < len(blocks) {
			next = blocks[i+1]
		}
		switch {
		case isBullet(block) && categories:
			amongOthers := i > 0 && isParent(blocks[i-1]) || isParent(next)
			result = append(result, r.unfold(block, next, 1, amongOthers)...)
			continue
		case !r.isPost() && (line{nameIn(block), block, next}).isLabel():
			block.Kind, block.Text = markdown.Label, strings.Trim(block.Text, `\[]# `)
		case block.Kind == markdown.Label && !block.Bold && opensSentence(block.Text):
			block.Kind = markdown.Paragraph
		}
		result = append(result, block)
	}
	return result
}

// opensSentence reports whether a line that is laid out as a label is rather the start of what its list completes.
func opensSentence(text string) bool {
	return nameIn(markdown.Block{Text: text}).words == 0 && endsInColon(text) && meaningOf(text) == draft.Meaning{}
}

// A line is a name with the block that it stands over.
type line struct {
	name
	block, next markdown.Block
}

// labels lists the ways in which a line stands in for a heading. The less sets it off, the shorter it has to be.
var labels = []struct {
	maxWords int
	holds    func(line) bool
}{
	{2 * maxSetOffWords, func(l line) bool { return l.hasColon() && l.isOver() && kindOfChange.MatchString(l.text) }},
	{maxSetOffWords, func(l line) bool { return meaningOf(l.text).Prose }},
	{maxSetOffWords, func(l line) bool { return isWrapped(l.block.Text) && (l.isOver() || l.isKind()) }},
	{maxSetOffWords, func(l line) bool { return l.isBare() && l.isOver() && !isBullet(l.next) && !l.next.Tight }},
	{maxNameWords + 1, func(l line) bool { return l.hasColon() && (l.isOver() || l.isOverText()) }},
	{maxNameWords, func(l line) bool { return l.isBare() && (l.isOver() || l.isCapitals()) }},
	{maxNameWords - 1, func(l line) bool { return l.isKind() && (l.isOver() || !l.block.Tight && !l.next.Tight) }},
}

func (l line) isLabel() bool {
	headsNothing := l.next.Kind == markdown.SectionEnd || l.next.Kind == markdown.Heading
	if l.words == 0 || headsNothing || strings.ContainsAny(l.text[:1], "<>|") || heading.HasDate(l.text) {
		return false
	}
	for _, label := range labels {
		if l.words <= label.maxWords && label.holds(l) {
			return true
		}
	}
	return false
}

func (l line) hasColon() bool { return endsInColon(l.block.Text) }

// isOver reports whether a list or indented text follows.
func (l line) isOver() bool {
	return isBullet(l.next) || l.next.Kind == markdown.Paragraph && l.next.Indent > l.block.Indent
}

// isOverText reports whether what follows is a section's text, and not the end of the line's sentence.
func (l line) isOverText() bool {
	return l.next.Kind != markdown.Code && (l.next.Tight || l.isCapitals() || namesChanges(meaningOf(l.text)))
}

func (l line) isCapitals() bool {
	return l.text == strings.ToUpper(l.text) && l.text != strings.ToLower(l.text) && !l.next.Tight
}

// isBare reports whether a name looks like a title with no sign to set it off.
func (l line) isBare() bool {
	return !l.hasColon() && !charset.StartsLower(l.text) && !strings.ContainsAny(l.text, "0123456789(),") && !l.isDeed()
}

// isParent reports whether a block is a bullet of a few words with other bullets in it.
func isParent(block markdown.Block) bool {
	if len(block.Children) < 2 || !isBullet(block.Children[1]) {
		return false
	}
	lead := nameIn(block.Children[0])
	isShort := lead.words <= maxNameWords ||
		lead.words <= maxSetOffWords && endsInColon(block.Children[0].Text) && opensWithKind(lead.text)
	return lead.words > 0 && isShort && !lead.isDeed()
}

// unfold returns a category's bullet as a label with what it holds, and any other as it is.
// The label's level counts from that of a line such as "Fixed:".
func (r *reader) unfold(item, next markdown.Block, level int, amongOthers bool) []markdown.Block {
	whole := []markdown.Block{item}
	isSibling := next.Marker == item.Marker || strings.ContainsAny(item.Marker, ".)")
	if len(item.Children) == 0 || len(item.Children) == 1 && (isSibling || isTitle(next)) {
		return whole
	}
	lead := line{nameIn(item.Children[0]), item.Children[0], next}
	label := markdown.Block{Kind: markdown.Label, Level: level, Line: item.Line, Layout: item.Layout}
	label.Text = lead.block.Text
	switch {
	case lead.words == 0 || lead.isDeed():
		return whole
	case lead.headsWhatFollows(item):
		label.Level = -1
		return slices.Concat([]markdown.Block{label}, r.outline(item.Children[1:], true))
	case len(item.Children) == 1 || !isBullet(item.Children[1]):
		return whole
	}
	_, nested := draft.Nested(item)
	if !lead.isKind() && !r.isCategory(item, nested, amongOthers) {
		return whole
	}
	blocks := []markdown.Block{label}
	for _, child := range nested {
		blocks = append(blocks, r.unfold(child, child, level+1, false)...)
	}
	return append(blocks, markdown.Block{Kind: markdown.SectionEnd, Level: draft.Level(label), Line: item.Line})
}

// headsWhatFollows reports whether a bullet is a heading for the blocks after it, as "** Bug fixes" is in an outline.
func (l line) headsWhatFollows(item markdown.Block) bool {
	if strings.HasPrefix(item.Marker, "**") {
		return l.words <= maxSetOffWords
	}
	isOpen := l.words <= maxNameWords && l.hasColon() && (isBullet(l.next) || l.next.Indent < item.Indent)
	return len(item.Children) == 1 && (isOpen || isBullet(l.next) && l.isKind())
}

// openEnded is a bullet whose sentence the bullets in it complete, or one over a list of languages.
var openEnded = regexp.MustCompile(`(?i)\s(?:for|of|to|in|by|with|from)\W*$|translat|[(@#]`)

// isCategory reports whether a bullet stands over changes of their own, and not over the details of one.
// Over a single change it takes a colon, a neighbour of the same sort or an attribution to show that.
func (r *reader) isCategory(item markdown.Block, nested []markdown.Block, amongOthers bool) bool {
	lead := item.Children[0].Text
	if !isParent(item) || openEnded.MatchString(lead) {
		return false
	}
	changes := 0
	for _, child := range nested {
		if r.notes.attributed(child.Text) {
			return true
		}
		isOnlyCode := strings.HasPrefix(child.Text, "`") && strings.HasSuffix(child.Text, "`")
		if countWords(child.Text) >= maxNameWords && !isOnlyCode {
			changes++
		}
	}
	return changes > 1 || changes == 1 && (amongOthers || endsInColon(lead) || isCatchAll(lead))
}

// enter starts the section under a heading or a label.
func (r *reader) enter(block markdown.Block) {
	title := draft.Title(block)
	meaning := meaningOf(title)
	isTopic := !namesChanges(meaning) && !meaning.Prose
	if block.Kind == markdown.Heading && r.Release() != nil && block.Level <= r.releaseLevel && isTopic && !r.isPage {
		r.strayHeading(block, title)
	}
	if block.Kind == markdown.Label && block.Level > 0 && isTopic && !meaning.Chore && !catchAll.MatchString(title) {
		meaning.Group = contextGroup(title)
	}
	r.Enter(block, title, meaning)
}

// namesChanges reports whether a heading says what sort of changes stand under it.
func namesChanges(meaning draft.Meaning) bool { return meaning.Kind != "" || meaning.ActionRequired }

var (
	otherReleases = regexp.MustCompile(
		`(?i)^(?:prior|previous|older|earlier|past|recent) (?:releases?|versions?|change ?logs?|changes)|` +
			`^(?:history|archives?)$`)
	looksNumbered = regexp.MustCompile(`^\[?[vV]?\d+\.(?:\d+\.)?[xX?]\b.*\d{4}`)
)

// strayHeading deals with a heading that stands where a release's would, and is none.
func (r *reader) strayHeading(block markdown.Block, title string) {
	switch {
	case otherReleases.MatchString(title):
		r.Start(nil)
	case heading.HasDate(title) || looksNumbered.MatchString(title):
		const message = "the heading %q stands where a release would but names no version; what is under it stays in %s"
		r.Warn(block.Line, "not-a-version", message, title, r.Release().Version)
	case block.Level < r.topLevel:
		r.Start(nil)
	}
}
