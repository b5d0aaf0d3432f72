package kubernetes

import (
	"relnotes/internal/core/model"
	"relnotes/internal/input/markdown"
	"relnotes/internal/input/reader/credit"
	"relnotes/internal/input/reader/draft"
)

// Fill reads the blocks of one release.
func Fill(b *draft.Builder, blocks []markdown.Block) {
	r := reader{b, credit.Reader{Repository: b.Repository}}
	for len(blocks) > 0 {
		blocks = blocks[r.next(blocks):]
	}
}

type reader struct {
	*draft.Builder
	credits credit.Reader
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
		item.Children = append(item.Children, stray)
		if stray.Kind == markdown.Item {
			item.Text += "\n" + stray.Raw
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
