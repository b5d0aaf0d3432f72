package general

import (
	"regexp"
	"slices"
	"strings"

	"relnotes/internal/input/markdown"
	"relnotes/internal/input/reader/draft"
	"relnotes/internal/input/reader/heading"
)

func isBullet(block markdown.Block) bool { return block.Kind == markdown.Item }

func isTitle(block markdown.Block) bool {
	return block.Kind == markdown.Heading || block.Kind == markdown.Label || block.Kind == markdown.SectionEnd
}

// writesParagraphs reports whether most of a file's releases give their changes without bullets.
func writesParagraphs(bodies [][]markdown.Block) bool {
	const fewestReleases = 3
	with, without := 0, 0
	for _, body := range bodies {
		switch {
		case slices.ContainsFunc(body, isBullet):
			with++
		case slices.ContainsFunc(body, isChangeText), slices.ContainsFunc(body, isCitingHeading):
			without++
		}
	}
	return without >= fewestReleases && without*2 > with
}

// noChangeText is a box, a table, a picture, or a line that only links elsewhere or says that nothing changed.
var noChangeText = regexp.MustCompile(`(?i)^(?:[>|<]|:::|\[?!\[|\W*(?:\[[^\]]*\]\([^)]*\)\W*)+$|\W*https?://\S+$|` +
	`\W*(?:note\W+)?version bump only|\W*(?:full )?(?:change ?log|diff|commits?)\W*(?:\[|https?:)|` +
	`\W*(?:this release (?:has|contains) )?no (?:\S+ )?changes?\b|\W*(?:please )?(?:see|refer to) )`)

func isChangeText(block markdown.Block) bool {
	return block.Kind == markdown.Paragraph && block.Text != "" && !noChangeText.MatchString(block.Text) &&
		!isBareLabel(block.Text) && !isNoChange(block.Text) && !heading.IsStatusLine(block.Text)
}

// paragraphs reads a release whose changes may lack bullets. In a section with none, each paragraph is a note,
// with the code after it, unless the heading is itself the change: then it is one note with all under it.
func (r *reader) paragraphs(body []markdown.Block) {
	for len(body) > 0 {
		end := 1
		for end < len(body) && !isTitle(body[end]) {
			end++
		}
		section := body[:end]
		body = body[end:]
		first := section[0]
		level := r.releaseLevel
		if isTitle(first) && first.Kind != markdown.SectionEnd {
			level = draft.Level(first)
			r.Leave(level)
		}
		introduces := len(body) > 0 && draft.Level(body[0]) > level
		if !introduces && r.isNoteHeading(section) {
			r.addHeaded(section)
			continue
		}
		if isTitle(first) {
			r.block(first, true)
			section = section[1:]
		}
		listsChanges := r.inParagraphs || r.underKind() || !isTitle(first) && len(section) <= maxPageParagraphs
		if listsChanges && !introduces && !slices.ContainsFunc(section, isBullet) {
			r.addParagraphs(section)
			continue
		}
		for _, block := range section {
			r.block(block, true)
		}
	}
}

// maxPageParagraphs is the length up to which a release's page with no headings is its changes, and not an essay.
const maxPageParagraphs = 5

func (r *reader) underKind() bool {
	return slices.ContainsFunc(r.Trail, func(above draft.Heading) bool { return namesChanges(above.Meaning) })
}

func (r *reader) addParagraphs(section []markdown.Block) {
	for len(section) > 0 {
		first, end := section[0], 1
		if !isChangeText(first) || r.Current().Prose || r.Release() == nil {
			r.block(first, true)
			section = section[1:]
			continue
		}
		for end < len(section) && (section[end].Kind == markdown.Code || strings.HasSuffix(section[end-1].Text, ":")) {
			end++
		}
		lines := changesIn(first.Text)
		lines[len(lines)-1] = joinBlocks(lines[len(lines)-1], section[1:end])
		for i, text := range lines {
			r.add(markdown.Block{Kind: markdown.Paragraph, Line: first.Line + i, Text: text, Raw: text})
		}
		section = section[end:]
	}
}

// changeLine opens with a capital, and ends in an attribution or too early to have been wrapped, with no full stop.
var changeLine = regexp.MustCompile(`^\p{Lu}(?:.{0,50}[^.,:]|.*#\d+\)?)$`)

// changesIn returns a paragraph's lines if each is a change, and else the whole of it.
func changesIn(paragraph string) []string {
	lines := strings.Split(paragraph, "\n")
	for _, line := range lines {
		if !changeLine.MatchString(strings.TrimSpace(line)) {
			return []string{paragraph}
		}
	}
	return lines
}

func joinBlocks(first string, blocks []markdown.Block) string {
	texts := []string{first}
	for _, block := range blocks {
		texts = append(texts, block.Raw)
	}
	return strings.TrimSpace(strings.Join(texts, "\n\n"))
}

var citation = regexp.MustCompile(`#\d\d`)

func isCitingHeading(block markdown.Block) bool {
	return block.Kind == markdown.Heading && citation.MatchString(block.Text)
}

// isNoteHeading reports whether a section's heading is a change: it cites its PR, or stands under a kind's heading.
func (r *reader) isNoteHeading(section []markdown.Block) bool {
	title := section[0]
	if title.Kind != markdown.Heading || r.Release() == nil || title.Level <= r.releaseLevel && !r.isPage {
		return false
	}
	isLabel := len(strings.Fields(title.Text)) <= 2 && namesChanges(meaningOf(draft.Title(title)))
	explained := len(section) > 1 && !slices.ContainsFunc(section, isBullet)
	return isCitingHeading(title) || r.underKind() && explained && !isLabel
}

// addHeaded makes one note of a heading and its text. The note keeps the anchor that the heading would have.
func (r *reader) addHeaded(section []markdown.Block) {
	title := section[0]
	note, found := r.notes.read(draft.Piece{Text: joinBlocks(title.Text, section[1:]), Line: title.Line}, r.Trail)
	found.Report(title.Line, r.Warn)
	note.Heading = draft.Title(title)
	r.AddNote(note, title.Line)
}
