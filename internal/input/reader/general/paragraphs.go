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

// paragraphs reads a release of a file that writesParagraphs. In a section with no bullets, each paragraph is a note,
// with the code after it. So is a heading that cites its PR, with all that stands under it.
func (r *reader) paragraphs(body []markdown.Block) {
	for len(body) > 0 {
		end := 1
		for end < len(body) && !isTitle(body[end]) {
			end++
		}
		section := body[:end]
		body = body[end:]
		switch {
		case r.isNoteHeading(section[0]):
			r.addHeaded(section)
		case slices.ContainsFunc(section, isBullet) || !isTitle(section[0]) && len(body) > 0:
			for _, block := range section {
				r.block(block, true)
			}
		default:
			r.addParagraphs(section)
		}
	}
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
		first.Text = joinBlocks(first.Text, section[1:end])
		r.add(first)
		section = section[end:]
	}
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

// isNoteHeading reports whether a heading is a change with its attribution, as Prettier's are.
func (r *reader) isNoteHeading(block markdown.Block) bool {
	return block.Kind == markdown.Heading && block.Level > r.releaseLevel && r.Release() != nil &&
		r.notes.attributed(block.Text)
}

// addHeaded makes one note of a heading and its text. The note keeps the anchor that the heading would have.
func (r *reader) addHeaded(section []markdown.Block) {
	title := section[0]
	r.Leave(title.Level)
	note, found := r.notes.read(draft.Piece{Text: joinBlocks(title.Text, section[1:]), Line: title.Line}, r.Trail)
	found.Report(title.Line, r.Warn)
	note.Heading = draft.Title(title)
	r.AddNote(note, title.Line)
}
