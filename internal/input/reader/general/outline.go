package general

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"relnotes/internal/core/model"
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
		case block.Kind == markdown.Paragraph && !r.isPost() && isLabel(block, next):
			block.Kind = markdown.Label
			block.Text = strings.Trim(block.Text, `\[]# `)
			result = append(result, block)
		case block.Kind == markdown.Label && !block.Bold && opensSentence(block.Text):
			block.Kind = markdown.Paragraph
			result = append(result, block)
		case isBullet(block) && categories:
			amongOthers := i > 0 && isParent(blocks[i-1]) || isParent(next)
			result = append(result, r.unfold(block, next, 1, amongOthers)...)
		default:
			result = append(result, block)
		}
	}
	return result
}

// The most words that a name may have, and that a label may have which signs or its place set off.
const (
	maxNameWords      = 3
	maxSetOffWords    = 6
	maxLabelTextBytes = 90
)

var (
	// sentence has a word or a sign that shows it to say something, where a label only names.
	sentence = regexp.MustCompile(`(?i)\b(?:th(?:is|ese|at)|we|you|it|is|are|was|were|has|have|will|can|now|` +
		`following|see|example|instance)\b|^as |[.:;!?\]] |[.!;,。]$|CVE-|\]\(|://|\x60`)
	// deed is a verb with its object, which is a change however short: "Fix tests".
	deed = regexp.MustCompile(`(?i)^(?:add|fix|remov|updat|upgrad|improv|chang|us|mak|support|drop|allow|renam|new|` +
		`bump|deprecat|implement|enabl|disabl|introduc|replac|refactor|mov|switch|revert)(?:e|e?s|p?ed)? \S`)
	// kindOfChange is a noun that makes a name of such words, as in "Fixed bugs" and "Changes to code".
	kindOfChange = regexp.MustCompile(`(?i)\b(?:(?:bug ?)?fix(?:es|ing)|bug ?fix|bugs|issues|features?|changes|` +
		`improvements|enhancements|removals|deprecations|additions|functionality)\b`)
	// openEnded is a bullet whose sentence the bullets in it complete, or one over a list of languages.
	openEnded     = regexp.MustCompile(`(?i)\s(?:for|of|to|in|by|with|from)\W*$|translat|[(@#]`)
	ofThisRelease = regexp.MustCompile(` (?:in|to|for|of) this (?:release|version)$`)
	// catchAll is a category that is no part of the product.
	catchAll = regexp.MustCompile(`(?i)^(?:misc|other|general|various|note|highlight|chang|updat|detail|minor|major)|changes$`)
)

// opensSentence reports whether a line that is laid out as a label is rather the start of what its list completes.
func opensSentence(line string) bool {
	_, words := nameIn(markdown.Block{Text: line})
	return words == 0 && endsInColon(line) && meaningOf(line) == draft.Meaning{}
}

// nameIn returns the words of a one-line block, without emphasis or a closing colon, unless they are a sentence.
func nameIn(block markdown.Block) (name string, words int) {
	if block.Kind != markdown.Paragraph || len(block.Text) > maxLabelTextBytes || strings.Contains(block.Text, "\n") {
		return "", 0
	}
	name = ofThisRelease.ReplaceAllString(strings.Trim(block.Text, `*_:： \[]#`), "")
	if catchAll.MatchString(name) && !strings.Contains(name, " ") {
		name = strings.TrimSuffix(name, ".") // It is short for a word.
	}
	if sentence.MatchString(name) || !strings.ContainsFunc(name, unicode.IsLetter) || isNoChange(name) {
		return "", 0
	}
	return name, countWords(strings.TrimLeft(name, "0123456789"))
}

// countWords leaves out the words that only join two others. A script without spaces is measured by its letters.
func countWords(text string) int {
	const lettersAWord = 4
	words := 0
	for word := range strings.FieldsSeq(text) {
		if word != "and" && word != "&" && word != "/" {
			words++
		}
		if strings.ContainsFunc(word, func(r rune) bool { return unicode.Is(unicode.Han, r) }) {
			words += (utf8.RuneCountInString(word) - 1) / lettersAWord
		}
	}
	return words
}

// namesKind reports whether a name is like "Bug fixes" or "SECURITY", and unlike "Fix tests".
func namesKind(name string, words int) bool {
	return words <= maxSetOffWords && (words == 1 || kindOfChange.MatchString(name)) && !isDeed(name) &&
		namesChanges(meaningOf(name))
}

func isDeed(name string) bool {
	firstTwo := strings.SplitN(name, " ", 3)
	return deed.MatchString(name) && !kindOfChange.MatchString(strings.Join(firstTwo[:2], " "))
}

func startsLower(text string) bool {
	first, _ := utf8.DecodeRuneInString(text)
	return unicode.IsLower(first)
}

func endsInColon(text string) bool {
	text = strings.TrimRight(text, "*_ ")
	return strings.HasSuffix(text, ":") || strings.HasSuffix(text, "：")
}

// isEmphasised reports whether all of a text is in bold or in italics.
func isEmphasised(text string) bool {
	sign := text[:1]
	return strings.Contains("*_", sign) && strings.HasSuffix(text, sign) && !strings.Contains(strings.Trim(text, sign), sign)
}

// isLabel reports whether a paragraph stands in for a heading. The less sets it off, the shorter it has to be.
func isLabel(block, next markdown.Block) bool {
	name, words := nameIn(block)
	if words == 0 || next.Kind == markdown.SectionEnd || next.Kind == markdown.Heading || strings.ContainsAny(name[:1], "<>|") {
		return false
	}
	isCapitals := name == strings.ToUpper(name) && name != strings.ToLower(name) && !next.Tight
	isOver := isBullet(next) || next.Kind == markdown.Paragraph && next.Indent > block.Indent
	switch {
	case meaningOf(name).Prose:
		return true
	case endsInColon(block.Text):
		isShort := words <= maxNameWords+1
		isOverText := next.Kind != markdown.Code && (next.Tight || isCapitals || namesChanges(meaningOf(name)))
		return isOver && (isShort || kindOfChange.MatchString(name)) && !heading.HasDate(name) || isOverText && isShort
	case isEmphasised(block.Text), strings.HasSuffix(block.Text, "]") && !strings.Contains(name, "["):
		return words <= maxSetOffWords && (isOver || namesKind(name, words)) && !heading.HasDate(name)
	case namesKind(name, words) && words < maxNameWords:
		return isOver || !next.Tight && !block.Tight
	case startsLower(name), strings.ContainsAny(name, "0123456789(),"), isDeed(name):
		return false
	}
	return (isOver || isCapitals) && words <= maxNameWords || isOver && !isBullet(next) && !next.Tight && words <= maxSetOffWords
}

// isParent reports whether a block is a bullet of a few words with other bullets in it.
func isParent(block markdown.Block) bool {
	if len(block.Children) < 2 || !isBullet(block.Children[1]) {
		return false
	}
	name, words := nameIn(block.Children[0])
	return words > 0 && words <= maxNameWords && !isDeed(name)
}

// unfold returns a category's bullet as a label with what it holds, and any other as it is.
// The label's level counts from that of a line such as "Fixed:".
func (r *reader) unfold(item, next markdown.Block, level int, amongOthers bool) []markdown.Block {
	whole := []markdown.Block{item}
	isSibling := next.Marker == item.Marker || strings.ContainsAny(item.Marker, ".)")
	if len(item.Children) == 0 || len(item.Children) == 1 && (isSibling || isTitle(next)) {
		return whole
	}
	lead := item.Children[0]
	name, words := nameIn(lead)
	if words == 0 || isDeed(name) {
		return whole
	}
	label := markdown.Block{Kind: markdown.Label, Level: level, Line: item.Line, Layout: item.Layout, Text: lead.Text}
	isOutline := strings.HasPrefix(item.Marker, "**") && words <= maxSetOffWords
	if len(item.Children) == 1 || isOutline { // It heads what follows, as in an Emacs outline.
		headsText := isOutline || words <= maxNameWords && endsInColon(lead.Text) && (isBullet(next) || next.Indent < item.Indent)
		if !headsText && (!isBullet(next) || !namesKind(name, words)) {
			return whole
		}
		label.Level = -1
		return append([]markdown.Block{label}, r.outline(item.Children[1:], true)...)
	}
	_, nested := draft.Nested(item)
	if !isBullet(item.Children[1]) || !namesKind(name, words) && !r.isCategory(item, nested, amongOthers) {
		return whole
	}
	blocks := []markdown.Block{label}
	for _, child := range nested {
		blocks = append(blocks, r.unfold(child, child, level+1, false)...)
	}
	return append(blocks, markdown.Block{Kind: markdown.SectionEnd, Level: draft.Level(label), Line: item.Line})
}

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
	return changes > 1 || changes == 1 && (amongOthers || endsInColon(lead))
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
		var category model.Note
		addContext(&category, title)
		for _, group := range category.Groups {
			meaning.Group = group
		}
	}
	r.Enter(block, title, meaning)
}

// namesChanges reports whether a heading says what sort of changes stand under it.
func namesChanges(meaning draft.Meaning) bool { return meaning.Kind != "" || meaning.ActionRequired }

var (
	otherReleases = regexp.MustCompile(
		`(?i)^(?:prior|previous|older|earlier|past|recent) (?:releases?|versions?|change ?logs?|changes)`)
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
