// Package kubernetes reads changelogs in the format of the Kubernetes release
// tool, of every era and from any repository.
package kubernetes

import (
	"regexp"
	"strings"

	"relnotes/internal/markdown"
	"relnotes/internal/model"
	"relnotes/internal/reader/credit"
	"relnotes/internal/reader/draft"
	"relnotes/internal/reader/heading"
	"relnotes/internal/version"
)

// Format is the Kubernetes CHANGELOG and its drafts.
var Format = draft.Format{Claims: claims, Read: draft.Separately(read)}

// Repository is the home of Kubernetes itself.
const Repository = "https://github.com/kubernetes/kubernetes"

var toolHeading = regexp.MustCompile(`(?i)^(?:changes by kind|changelog since v\d|downloads for v\d|urgent upgrade notes)`)

// Marked reports whether blocks hold a heading or a SIG tag that only this format has.
func Marked(blocks []markdown.Block) bool {
	for _, block := range blocks {
		if block.Kind == markdown.Heading && toolHeading.MatchString(block.Text) || block.Kind == markdown.Item && strings.Contains(block.Text, ") [SIG ") {
			return true
		}
	}
	return false
}

// Shaped reports whether a block carries this format's attribution: a PR with its author.
func Shaped(block markdown.Block) bool {
	if block.Kind != markdown.Item && block.Kind != markdown.Paragraph {
		return false
	}
	_, found := cutCredits(credit.Parser{}, block.Text)
	return len(found.Links) > 0 && len(found.Authors) > 0 || strings.Contains(block.Text, Repository+"/pull/")
}

func claims(input *draft.Input) bool {
	if input.Linked == Repository {
		return !input.IsJSON()
	}
	for i, start := range heading.Find(input.Blocks, version.Semantic) {
		if start.Dated() && !Marked(input.Blocks) || input.Blocks[i].Level != 1 && !Marked(input.Blocks) {
			return false
		}
	}
	items, shaped := 0, 0
	for _, block := range input.Blocks {
		if block.Kind == markdown.Item {
			if items++; Shaped(block) && strings.Contains(block.Text, "), [@") {
				shaped++
			}
		}
	}
	return Marked(input.Blocks) || shaped*2 > items
}

// findReleases returns the level-1 headings that are only a version: the
// lower ones, such as Docker's "##### 1.9.1", are topics. Only a file of
// another project that has none of those may put its releases at level 2.
func findReleases(input *draft.Input) heading.Starts {
	starts := heading.Find(input.Blocks, version.Semantic)
	level := 2
	for i, start := range starts {
		if input.Blocks[i].Level == 1 && start.Bare() || input.Linked == Repository {
			level = 1
		}
	}
	for i, start := range starts {
		if input.Blocks[i].Level != level || !start.Bare() && (!start.Sure() || input.Linked == Repository) {
			delete(starts, i)
		}
	}
	return starts
}

func read(input *draft.Input) (*draft.Part, error) {
	b := draft.NewBuilder(input, model.Kubernetes)
	if input.Linked == Repository || input.Linked == "" && strings.Contains(input.Text, "[SIG ") && input.Repository == "" {
		b.Project = "kubernetes"
	}
	releases := findReleases(input).Releases(b, input.Blocks)
	if len(releases) == 0 && b.StartNamed() {
		b.Authority = draft.Draft
	}
	done := 0
	for i := range input.Blocks {
		if release := releases[i]; release != nil {
			Fill(b, input.Blocks[done:i])
			b.Start(release)
			done = i + 1
		}
	}
	Fill(b, input.Blocks[done:])
	return b.Finish(), nil
}

// Fill reads the blocks of one release.
func Fill(b *draft.Builder, blocks []markdown.Block) {
	r := reader{b, credit.Parser{Repository: b.Repository}}
	for len(blocks) > 0 {
		blocks = blocks[r.next(blocks):]
	}
}

type reader struct {
	*draft.Builder
	credits credit.Parser
}

// next reads the first block and those that belong with it, and returns their number.
func (r reader) next(blocks []markdown.Block) int {
	block := blocks[0]
	switch {
	case block.Text == "", r.IsContents(block):
	case block.Kind == markdown.Heading:
		title := draft.Title(block)
		if advisoryTitle.MatchString(title) {
			return r.advisory(title, blocks)
		}
		r.enter(block, title)
	case block.Kind == markdown.Label:
		r.label(block)
	case r.Current().Role == model.Dependencies && r.dependency(block):
	case block.Kind == markdown.Item:
		return r.bullet(blocks)
	case block.Kind == markdown.Paragraph && r.Current().Role != model.Downloads && r.authored(block.Text):
		r.note(draft.Piece{Text: block.Text, Line: block.Line})
	default:
		r.AddProse(block)
	}
	return 1
}

// label treats a line such as **Auth** as a heading if it names a SIG or a kind, and as prose if not.
func (r reader) label(block markdown.Block) {
	title := draft.Title(block)
	if meaning, known := meaningOf(title); known {
		r.Enter(block, title, meaning)
		return
	}
	r.Leave(draft.LabelLevel)
	block.Kind, block.Text = markdown.Paragraph, block.Raw
	r.AddProse(block)
}

func (r reader) enter(block markdown.Block, title string) {
	r.Leave(block.Level)
	meaning, _ := meaningOf(title)
	above := r.Current()
	if children := foldedChildren[above.Role]; children != nil {
		if children.MatchString(title) {
			meaning = above
		} else if meaning.Role != above.Role {
			for r.Current().Role == above.Role { // the folded block is over
				r.Leave(r.Trail[len(r.Trail)-1].Level)
			}
		}
	} else if above.Prose && meaning.Kind == "" {
		meaning.Prose = true
	}
	r.Enter(block, title, meaning)
}

// bullet reads a list item, with the blocks that fell out of it.
func (r reader) bullet(blocks []markdown.Block) int {
	item := blocks[0]
	count := r.extent(blocks)
	for _, stray := range blocks[1:count] {
		if stray.Kind == markdown.Item {
			item.Text += "\n" + stray.Raw[stray.Indent:]
		} else {
			item.Text += "\n\n" + stray.Text
		}
	}
	if r.Current().Prose && !r.attributed(item.Text) {
		for _, block := range blocks[:count] {
			r.AddProse(block)
		}
		return count
	}
	for _, piece := range draft.Split(item, r.attributed) {
		for _, piece := range unglue(piece) {
			r.note(piece)
		}
	}
	return count
}

// extent returns how many blocks make up the note that starts with a list
// item. Until its attribution has come, a note takes in what is indented
// further than its marker, and unindented text that ends in an attribution.
func (r reader) extent(blocks []markdown.Block) int {
	const reach = 40
	count := 1
	for i := 1; i < min(len(blocks), reach); i++ {
		block := blocks[i]
		inside := block.Indent > blocks[0].Indent
		if block.Kind == markdown.Heading || block.Kind == markdown.Item && (!inside || blocks[0].Indent == 0) {
			break
		}
		if i == 1 && r.attributed(blocks[0].Text) {
			break
		}
		if r.attributed(block.Text) {
			return i + 1
		}
		if inside && count == i {
			count++
		}
	}
	return count
}
