package post

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"relnotes/internal/core/model"
	"relnotes/internal/core/version"
	"relnotes/internal/input/markdown"
	"relnotes/internal/input/reader/draft"
	"relnotes/internal/input/reader/general"
	"relnotes/internal/input/reader/heading"
)

// takeOpening returns a post's blocks without a first heading that is its title or its version, and gives
// the release what that heading says.
func takeOpening(b *draft.Builder, release *model.Release, statedVersion string) []markdown.Block {
	blocks := b.Input.Blocks
	if len(blocks) == 0 || blocks[0].Kind != markdown.Heading {
		return blocks
	}
	title := draft.Title(blocks[0])
	starts := heading.Find(blocks[:1], version.Semantic)
	switch {
	case starts[0] != nil && starts[0].Sure():
		_, entries := starts.Cut(b, blocks[:1])
		own := entries[0].Release
		if stated, ok := version.Parse(statedVersion, version.Semantic); ok && stated.Key() != own.Version.Key() {
			return blocks
		}
		release.Version, release.Date, release.Time, release.Yanked = own.Version, own.Date, own.Time, own.Yanked
		if release.Title != "" && own.Title != "" && own.Title != release.Title {
			return blocks
		}
		release.Title = cmp.Or(release.Title, own.Title)
	case title == release.Title, release.Title == "" && blocks[0].Level == 1:
		release.Title = title
	default:
		return blocks
	}
	release.Heading = title
	return blocks[1:]
}

// fill reads a post as a changelog's release is read, but for the lists that are part of its prose.
func fill(b *draft.Builder, blocks []markdown.Block) {
	for len(blocks) > 0 {
		// What a heading means is known only once it has been read, so each is read on its own.
		end := 1
		for !isHeading(blocks[0]) && end < len(blocks) && !isHeading(blocks[end]) {
			end++
		}
		general.Fill(b, withProseLists(blocks[:end], listsChanges(b)))
		blocks = blocks[end:]
	}
}

func isHeading(block markdown.Block) bool {
	return block.Kind == markdown.Heading || block.Kind == markdown.Label
}

// listsChanges reports whether the current heading names a kind of change, such as "Fixed".
func listsChanges(b *draft.Builder) bool {
	return slices.ContainsFunc(b.Trail, func(h draft.Heading) bool { return h.Kind != "" || h.ActionRequired })
}

var (
	stepMarker = regexp.MustCompile(`^ *\d+[.)]`)
	taskMarker = regexp.MustCompile(`^\[[ xX]\] `)
)

// withProseLists turns each list that is prose into one paragraph: numbered steps, things to tick
// off, and a list that ends the sentence before it.
func withProseLists(blocks []markdown.Block, ofChanges bool) []markdown.Block {
	var result []markdown.Block
	for len(blocks) > 0 {
		list := blocks[:listLength(blocks)]
		blocks = blocks[len(list):]
		introduced := !ofChanges && len(result) > 0 && endsInColon(result[len(result)-1])
		isProse := introduced || isStep(list[0]) || taskMarker.MatchString(list[0].Text)
		if list[0].Kind == markdown.Item && isProse {
			result = append(result, asParagraph(list))
		} else {
			result = append(result, list...)
		}
	}
	return result
}

func isStep(item markdown.Block) bool { return stepMarker.MatchString(item.Raw) }

// listLength returns how many of the blocks are one list, or 1 if they start with none.
func listLength(blocks []markdown.Block) int {
	length := 1
	for blocks[0].Kind == markdown.Item && length < len(blocks) {
		if next := blocks[length]; next.Kind != markdown.Item || isStep(next) != isStep(blocks[0]) {
			break
		}
		length++
	}
	return length
}

func endsInColon(block markdown.Block) bool {
	text := strings.TrimRight(block.Text, "*_ ")
	return block.Kind == markdown.Paragraph && (strings.HasSuffix(text, ":") || strings.HasSuffix(text, "："))
}

func asParagraph(list []markdown.Block) markdown.Block {
	var lines []string
	for _, item := range list {
		lines = append(lines, item.Raw)
	}
	text := strings.Join(lines, "\n")
	return markdown.Block{Kind: markdown.Paragraph, Line: list[0].Line, Text: text, Raw: text}
}
