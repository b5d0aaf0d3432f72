// Package former keeps the anchors that readers have linked to. An anchor comes
// from a note's refs or its text, and both change whenever attributions are read
// better. So each bullet is also read as the first release of relnotes read it,
// and whatever now stands on its line answers to the anchors that this gives.
// What this package returns for a given text can never change.
package former

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"relnotes/internal/core/model"
	"relnotes/internal/input/markdown"
	"relnotes/internal/input/reader/credit"
	"relnotes/internal/input/reader/draft"
)

// noteParagraph matches the only paragraphs that were notes.
var noteParagraph = regexp.MustCompile(`^[*_\W]*BREAKING[ -]CHANGES?[*_]*:[*_]*\s+\S`)

// Keep gives what b has built since the last call the anchors of the bullets in
// blocks, which are the same text read as Markdown, whatever its syntax is.
func Keep(b *draft.Builder, blocks []markdown.Block, repository string) {
	places := b.TakePlaces()
	slices.SortStableFunc(places, func(a, b draft.Place) int { return cmp.Compare(a.Line, b.Line) })
	r := reader{credit.Parser{Repository: repository}}
	for _, block := range blocks {
		for _, piece := range r.pieces(block) {
			place := placeOf(piece, places)
			if place.Note != nil {
				place.Note.Former = append(place.Note.Former, r.read(piece))
			} else if place.Section != nil {
				place.Section.Former = append(place.Section.Former, r.read(piece))
			}
		}
	}
}

type reader struct{ credits credit.Parser }

func (r reader) pieces(block markdown.Block) []draft.Piece {
	switch {
	case block.Kind == markdown.Item:
		return draft.Split(block, r.attributed)
	case block.Kind == markdown.Paragraph && noteParagraph.MatchString(block.Text):
		return []draft.Piece{{Text: block.Text, Line: block.Line}}
	}
	return nil
}

func (r reader) read(piece draft.Piece) model.Former {
	text, found := r.cutCredits(piece.Text)
	note := model.Note{Text: model.Text{Markdown: piece.With(text)}}
	found.Give(&note)
	return draft.AsFormer(&note)
}

// placeOf returns the first place within a piece's lines or, if it is now a part of something larger, that.
func placeOf(piece draft.Piece, places []draft.Place) draft.Place {
	i, _ := slices.BinarySearchFunc(places, piece.Line, func(place draft.Place, line int) int {
		return cmp.Compare(place.Line, line)
	})
	lastLine := piece.Line + strings.Count(piece.Text, "\n")
	switch {
	case i < len(places) && places[i].Line <= lastLine:
		return places[i]
	case i > 0:
		return places[i-1]
	}
	return draft.Place{}
}
