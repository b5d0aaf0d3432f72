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

func isBullet(block markdown.Block) bool { return block.Kind == markdown.Item }

func isTitle(block markdown.Block) bool {
	return block.Kind == markdown.Heading || block.Kind == markdown.Label || block.Kind == markdown.SectionEnd
}

// writesParagraphs reports whether a file gives its changes as paragraphs more than as bullets.
func writesParagraphs(entries []heading.Entry) bool {
	const fewestReleases = 3
	with, without, bullets, paragraphs := 0, 0, 0, 0
	for _, entry := range entries {
		bulletsBefore, paragraphsBefore := bullets, paragraphs
		for _, block := range entry.Blocks {
			if isBullet(block) {
				bullets++
			} else if isChangeText(block) {
				paragraphs++
			}
		}
		if bullets > bulletsBefore {
			with++
		} else if paragraphs > paragraphsBefore {
			without++
		}
	}
	manyLackBullets := without >= fewestReleases && without*2 > with
	return manyLackBullets || paragraphs > 2*bullets && paragraphs > 2*len(entries)
}

// noChangeText is a box, a table, a picture, a licence, or a line that links elsewhere or says that nothing changed.
var noChangeText = regexp.MustCompile(`(?i)^(?:[>|<]|\(.*\)$|:::|\[?!\[|\W*(?:\[[^\]]*\]\([^)]*\)\W*)+$|\W*https?://\S+$|` +
	`\W*(?:note\W+)?version bump only|\W*(?:full )?(?:change ?log|diff|commits?)\W*(?:\[|https?:)|` +
	`\W*(?:this release (?:has|contains) )?no (?:\S+ )?changes?\b|\W*(?:please )?(?:see|refer to) |` +
	`copyright\b|copying and distribution|permission is granted|local variables:)`)

func isChangeText(block markdown.Block) bool {
	return block.Kind == markdown.Paragraph && !noChangeText.MatchString(block.Text) &&
		!isNoChange(block.Text) && !heading.IsSignature(block.Text)
}

// body reads the blocks of a release, or those before the first, a section at a time.
func (r *reader) body(blocks []markdown.Block, hasReleases bool) {
	hasBullets := slices.ContainsFunc(blocks, isBullet)
	for len(blocks) > 0 {
		end := 1
		for end < len(blocks) && !isTitle(blocks[end]) {
			end++
		}
		title, section := markdown.Block{Level: r.releaseLevel}, blocks[:end]
		if isTitle(section[0]) {
			title, section = section[0], section[1:]
		}
		blocks = blocks[end:]
		isFollowed := len(blocks) > 0 && blocks[0].Kind != markdown.SectionEnd
		introduces := isFollowed && draft.Level(blocks[0]) > draft.Level(title)
		switch {
		case title.Kind == markdown.SectionEnd:
			r.End(title.Level, title.Line)
		case !introduces && r.isNoteHeading(title, section):
			r.addHeaded(title, section)
			continue
		case isTitle(title):
			r.enter(title)
		}
		isClosing := title.Kind == markdown.SectionEnd && title.Level == 0
		switch {
		case r.Release() == nil && hasReleases && !namesChanges(r.Current()):
			r.preamble(title, section)
		case r.Current().Prose || isClosing:
			r.prose(section)
		default:
			r.section(section, r.listsInParagraphs(title, section, hasBullets, introduces))
		}
	}
}

// maxChangeLines is the length up to which text without bullets is taken for changes, and not for an essay.
const maxChangeLines = 20

var introduction = regexp.MustCompile(`(?i)^(?:introduction|overview|summary|about)$`)

// listsInParagraphs reports whether a section's paragraphs are its changes. Those beside bullets mostly explain them.
func (r *reader) listsInParagraphs(title markdown.Block, section []markdown.Block, amidBullets, introduces bool) bool {
	if r.Release() == nil || r.isPost() || r.isUnder(introduction) {
		return false
	}
	lines, paragraphs, loose := 0, 0, 0
	for i, block := range section {
		switch {
		case isChangeText(block):
			paragraphs++
			lines += 1 + strings.Count(block.Text, "\n")
		case isBullet(block) && (i == 0 || !isBullet(section[i-1]) && !endsInColon(section[i-1].Text)):
			loose++
		}
	}
	switch {
	case introduces && (paragraphs == 1 || !r.inParagraphs):
		return false
	case slices.ContainsFunc(section, isBullet):
		return r.inParagraphs && paragraphs > 2*loose+1
	}
	if r.inParagraphs || title.Kind == markdown.Label && title.Marker != "" {
		return true
	}
	isAll := !amidBullets && (!r.isPage || len(r.Trail) == 0)
	return lines <= maxChangeLines && (isAll || title.Kind == markdown.Label || r.underKind())
}

func (r *reader) underKind() bool {
	return slices.ContainsFunc(r.Trail, func(above draft.Heading) bool { return namesChanges(above.Meaning) })
}

func (r *reader) isUnder(title *regexp.Regexp) bool {
	return len(r.Trail) > 0 && title.MatchString(r.Trail[len(r.Trail)-1].Title)
}

// section reads the blocks under one heading. Bullets are notes, and so are paragraphs if inParagraphs is set.
func (r *reader) section(blocks []markdown.Block, inParagraphs bool) {
	for i := 0; i < len(blocks); {
		block, end := blocks[i], i+1
		switch {
		case r.IsContents(block):
		case isBullet(block) && r.isPost() && stepOrTask.MatchString(block.Raw):
			r.AddProse(block)
		case isBullet(block):
			r.bullet(block)
		case inParagraphs && isChangeText(block):
			end = announced(blocks, i)
			r.addParagraph(block, blocks[i+1:end])
		case block.Kind == markdown.Paragraph && r.Release() != nil && breakingParagraph.MatchString(block.Text):
			r.add(block)
		case r.explains(blocks, i):
			end = announced(blocks, i)
			r.prose(blocks[i:end])
		default:
			startsList := i > 0 && end < len(blocks) && isBullet(blocks[i-1]) && isBullet(blocks[end])
			if startsList && (endsInColon(block.Text) || isWrapped(block.Text)) {
				r.End(draft.LabelLevel, block.Line) // A label ends where other words stand over the next list.
			}
			r.AddProse(block)
		}
		i = end
	}
}

// announced returns the index after the code that follows a paragraph, and the list or text that its colon announces.
func announced(blocks []markdown.Block, start int) int {
	end := start + 1
	for ; end < len(blocks); end++ {
		block, previous := blocks[end], blocks[end-1]
		isAnnounced := endsInColon(previous.Text) && (isBullet(block) || !block.Tight || block.Indent > previous.Indent)
		goesOn := previous.Kind == markdown.Code && (charset.StartsLower(block.Text) || strings.HasPrefix(block.Text, "["))
		if block.Kind != markdown.Code && !isAnnounced && !goesOn && (!isBullet(block) || !isBullet(previous)) {
			break
		}
	}
	return end
}

// stepOrTask is a bullet that a post's reader is to follow or tick off.
var stepOrTask = regexp.MustCompile(`^(?:\d+[.)]|. +\[[ xX]\]) `)

func (r *reader) isPost() bool { return r.Release() != nil && r.Release().Post != nil }

// explains reports whether the list that a paragraph announces is part of an explanation. In a post it is, unless a
// heading says that changes follow. Elsewhere it names people, or stands amid text and cites no PR though the file's
// changes do.
func (r *reader) explains(blocks []markdown.Block, start int) bool {
	if start+1 == len(blocks) || !isBullet(blocks[start+1]) || !endsInColon(blocks[start].Text) {
		return false
	}
	if thanksPeople.MatchString(blocks[start].Text) {
		return true
	}
	if r.isPost() {
		return !r.underKind()
	}
	end := announced(blocks, start)
	before := blocks[max(0, start-longExplanation):start]
	isAfterText := start > 0 && !isBullet(blocks[start-1]) || strings.Contains(blocks[start].Text, ". ")
	isBeforeText := end < len(blocks) && !endsInColon(blocks[end].Text)
	endsLongText := len(before) == longExplanation && !slices.ContainsFunc(before, r.cites)
	return r.oftenCites && isAfterText && (isBeforeText || endsLongText) && !slices.ContainsFunc(blocks[start:end], r.cites)
}

// longExplanation is the number of blocks after which a text is more than an introduction to a list.
const longExplanation = 3

// citesOften reports whether a good share of the first bullets cite their PRs or issues.
func (r *reader) citesOften(blocks []markdown.Block) bool {
	const sample, oneIn = 60, 3
	bullets, citing := 0, 0
	for _, block := range blocks {
		if isBullet(block) && bullets < sample {
			bullets++
			if r.cites(block) {
				citing++
			}
		}
	}
	return citing*oneIn > bullets
}

func (r *reader) cites(block markdown.Block) bool {
	return isBullet(block) && r.notes.attributed(block.Text)
}

func (r *reader) prose(blocks []markdown.Block) {
	for _, block := range blocks {
		r.AddProse(block)
	}
}

func (r *reader) bullet(block markdown.Block) {
	tagged := kindTag.MatchString(block.Text)
	// A list may go on from its breaking changes to tagged notes with no new heading.
	if tagged && !r.afterTag && r.Current().ActionRequired && r.HasItems() {
		r.End(r.Trail[len(r.Trail)-1].Level, block.Line)
	}
	r.afterTag = tagged
	r.add(block)
}

var aboutFile = regexp.MustCompile(`(?i)versioning|policy|legend|contents|convention|guidelines|\btags\b`)

// preamble reads a section in no release. Its bullets are notes that lack a version, unless they tell of the file.
func (r *reader) preamble(title markdown.Block, blocks []markdown.Block) {
	isProse := title.Kind == markdown.Label || r.isUnder(aboutFile) || len(r.Releases) > 0 || r.Current().Prose
	for i, block := range blocks {
		switch {
		case r.IsContents(block):
		case isBullet(block) && !isProse && !strings.Contains(block.Text, "](#") && !r.isLegend(blocks[i:]):
			r.section(blocks[i:], false)
			return
		default:
			r.AddProse(block)
			isProse = true
		}
	}
}

// legendEntry is one word, and then its explanation.
var legendEntry = regexp.MustCompile(`^\W*(\pL+)[\]*_\x60]* *(?:[\n:：=]|[-–] )`)

// isLegend reports whether a list explains the tags of the notes, by a word that they put in brackets.
func (r *reader) isLegend(list []markdown.Block) bool {
	const mostTags = 12
	return slices.ContainsFunc(list[:min(len(list), mostTags)], func(item markdown.Block) bool {
		match := legendEntry.FindStringSubmatch(item.Text)
		return isBullet(item) && match != nil &&
			strings.Count(r.Input.Text, "["+match[1]+"]") > strings.Count(item.Text, "["+match[1]+"]")
	})
}

// changeLine opens with a capital, and ends in an attribution or too early to have been wrapped, with no full stop.
var changeLine = regexp.MustCompile(`^\p{Lu}(?:.{0,50}[^.,:]|.*#\d+\)?)$`)

// addParagraph adds a paragraph, with the blocks that belong to it, as a note, or a note a line if each is a change.
func (r *reader) addParagraph(paragraph markdown.Block, belonging []markdown.Block) {
	lines := strings.Split(paragraph.Text, "\n")
	if slices.ContainsFunc(lines, func(line string) bool { return !changeLine.MatchString(strings.TrimSpace(line)) }) {
		lines = []string{paragraph.Text}
	}
	lines[len(lines)-1] = joinBlocks(lines[len(lines)-1], belonging)
	for i, text := range lines {
		r.add(markdown.Block{Kind: markdown.Paragraph, Line: paragraph.Line + i, Text: text, Raw: text})
	}
}

func joinBlocks(first string, blocks []markdown.Block) string {
	var text strings.Builder
	text.WriteString(first)
	for i, block := range blocks {
		if i == 0 || !isBullet(block) || !isBullet(blocks[i-1]) {
			text.WriteByte('\n')
		}
		text.WriteString("\n" + block.Raw)
	}
	return strings.TrimSpace(text.String())
}

var citation = regexp.MustCompile(`#\d\d`)

// isNoteHeading reports whether a heading is itself a change: it cites its PR, or stands under a kind's heading,
// and text explains it.
func (r *reader) isNoteHeading(title markdown.Block, section []markdown.Block) bool {
	if title.Kind != markdown.Heading || r.Release() == nil || r.isPost() ||
		title.Level <= r.releaseLevel && !r.isPage {
		return false
	}
	hasBullets := slices.ContainsFunc(section, isBullet)
	if citation.MatchString(title.Text) {
		return !hasBullets || r.inParagraphs || r.isPage
	}
	isUnderKind := slices.ContainsFunc(r.Trail, func(above draft.Heading) bool {
		return above.Level < title.Level && namesChanges(above.Meaning)
	})
	isKind := len(strings.Fields(title.Text)) < maxNameWords && namesChanges(meaningOf(draft.Title(title)))
	return isUnderKind && len(section) > 0 && !hasBullets && !isKind
}

// addHeaded makes one note of a heading and its text. The note keeps the anchor that the heading would have.
func (r *reader) addHeaded(title markdown.Block, section []markdown.Block) {
	r.End(title.Level, title.Line)
	note, found := r.notes.read(draft.Piece{Text: joinBlocks(title.Text, section), Line: title.Line}, r.Trail)
	found.Report(title.Line, r.Warn)
	note.Heading = draft.Title(title)
	r.AddNote(note, title.Line)
}
