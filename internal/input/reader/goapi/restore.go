package goapi

import (
	"strings"

	"relnotes/internal/core/model"
)

// Restore completes the symbols of notes that were exported, and so have only their event and their platforms.
// The notes are oldest first.
func Restore(notes []*model.Note) {
	histories := map[string]*[]*model.Note{}
	for _, note := range notes {
		symbol, ref := note.Symbol, note.Refs[0]
		symbol.Package, symbol.Signature, _ = strings.Cut(strings.TrimSuffix(note.Plain, remarkOn(symbol)), ": ")
		symbol.Name = strings.TrimPrefix(ref, symbol.Package+".")

		declarations, values, hasValues := strings.Cut(symbol.Signature, " = ")
		e := &entry{declarations: strings.Split(declarations, "; ")}
		e.name = symbol.Name
		if hasValues {
			e.values = strings.Split(values, " or ")
		}
		symbol.Declaration = e.declaration()
		for _, link := range note.Links {
			if number, isProposal := strings.CutPrefix(link.Label, "proposal #"); isProposal {
				symbol.Proposals = append(symbol.Proposals, number)
			}
		}
		note.HTML = htmlOf(symbol)

		if histories[ref] == nil {
			histories[ref] = &[]*model.Note{}
		}
		symbol.History = histories[ref]
		*symbol.History = append(*symbol.History, note)
	}
}
