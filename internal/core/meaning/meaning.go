// Package meaning is the one judge of what a note means: its kind, whether its author says that it breaks
// something, whether it may break all the same, and what it did to which names. It weighs what the source states,
// the headings above the note, the marks that open it, and its main clause. What it knows of words is in tables.
package meaning

import (
	"cmp"
	"slices"
	"strings"

	"relnotes/internal/core/model"
	"relnotes/internal/core/parallel"
)

// Sense is what a heading, a tag, a prefix or an emoji says of the notes that it marks.
type Sense struct {
	Kind model.Kind
	// OrKind is the second kind of a heading that covers two, such as "Deprecations and removals".
	OrKind         model.Kind
	ActionRequired bool
	// Chore is set for upkeep that users do not notice.
	Chore bool

	// isSized is set when the kind only follows from how large a change is, as under "Minor Changes".
	isSized bool
	// cautions is set when it asks for care without saying that anything breaks, as "Behaviour changes" does.
	cautions bool
}

// NamesChanges reports whether a heading says what sort of changes stand under it.
func (s Sense) NamesChanges() bool { return s.Kind != "" || s.ActionRequired }

// over returns what two marks say together, where the first outranks the second.
func (s Sense) over(other Sense) Sense {
	if s.Kind == "" {
		s.Kind, s.OrKind, s.isSized = other.Kind, other.OrKind, other.isSized
	}
	s.ActionRequired = s.ActionRequired || other.ActionRequired
	s.Chore, s.cautions = s.Chore || other.Chore, s.cautions || other.cautions
	return s
}

// Judge gives every note and passage of a project its meaning. A kind, a required action or a chore that a note
// already has is taken as stated by its source. The project's own headings and tags map to a kind, "breaking" or "chore".
func Judge(project *model.Project, ownHeadings map[string]string) {
	words := newGlossary(project, ownHeadings)
	parallel.Each(project.Releases, func(release *model.Release) {
		j := judge{glossary: words, step: stepTo(release, project), senses: map[string]Sense{}}
		for _, note := range release.Notes {
			if note.Symbol == nil && !note.Judged {
				j.note(note)
			}
			note.Kind = cmp.Or(note.Kind, model.Other)
		}
		for section, headings := range release.Outline() {
			j.prose(section, headings)
		}
	})
}

// judge reads the texts of one release.
type judge struct {
	*glossary
	step step
	// senses holds the sense of each heading that has been read.
	senses map[string]Sense
}

func (j judge) note(note *model.Note) {
	opening := j.opening(note)
	filed := j.filing(note, opening)
	if filed.NamesChanges() && SaysNothing(note.Markdown) {
		note.ActionRequired = false
		return
	}
	said, isBump := j.wordingOf(note.Markdown), isBump(note, opening)
	note.Kind, note.KindInferred = kindOfNote(note, opening, filed, said.main, isBump)
	isUpkeep := filed.Chore || note.Kind == "" && said.main.chore
	note.ActionRequired = filed.ActionRequired || said.admits
	note.MayBreak = !note.ActionRequired && j.mayBreak(note, filed, isUpkeep, said)
	breaks := note.ActionRequired || note.MayBreak
	if note.Kind == "" || breaks && note.KindInferred && said.main.isHint {
		note.Kind, note.KindInferred = model.Other, false
	}
	isChore := note.Chore || isUpkeep && note.Kind == model.Other || isBump && note.Kind == model.DependencyChange
	note.Chore = isChore && !breaks && len(note.Advisories) == 0
}

// kindOfNote returns a note's kind, if anything tells it, and whether only its wording does.
func kindOfNote(note *model.Note, opening Opening, filed Sense, said clause, isBump bool) (model.Kind, bool) {
	switch {
	case isBump && filed.Kind != model.Security && (filed.Kind == "" || isSurelyBump(opening)):
		return model.DependencyChange, false
	case strings.EqualFold(opening.Scope, "security") && cmp.Or(filed.Kind, said.kind) == model.Bug:
		return model.Security, false
	case filed.OrKind != "" && len(note.Advisories) > 0:
		return model.Security, false
	case filed.Kind != "":
		return narrowed(filed, said)
	case strings.HasPrefix(opening.Scope, "deps"):
		return model.DependencyChange, false
	case len(note.Advisories) > 0:
		return model.Security, false
	case filed.Chore:
		return "", false
	}
	return said.kind, said.kind != ""
}

// opening reads the marks that open a note. Under a heading that gives the kind, "**build:**" is a scope.
func (j judge) opening(note *model.Note) Opening {
	return j.readOpening(note.Markdown, note.Kind != "" || j.aboveNote(note).Kind != "")
}

// filing returns how a note's source and its author filed it.
func (j judge) filing(note *model.Note, opening Opening) Sense {
	stated := Sense{Kind: note.Kind, ActionRequired: note.ActionRequired, Chore: note.Chore}
	above := j.aboveNote(note)
	if note.Kind != "" {
		// Only the maintainer's own word outranks the kind that the source states.
		stated.ActionRequired = stated.ActionRequired || above.ActionRequired || opening.ActionRequired
		return j.ownAbove(note.Headings).over(stated)
	}
	// A heading outranks a type prefix, unless it only says how large the change is, as "Patch Changes" does.
	isSized := len(note.Headings) > 0 && strings.HasSuffix(strings.ToLower(note.Headings[len(note.Headings)-1]), " changes")
	above.isSized = isSized && above.Kind == model.Feature
	if isSized || above.OrKind != "" {
		above = opening.typed.over(above)
	}
	// A project's tag for an incompatible change also marks changes to its own tools, as a padlock does.
	if above.Chore {
		opening.tagged.ActionRequired = false
		if opening.pictured.Kind == model.Security {
			opening.pictured.Kind = ""
		}
	}
	return stated.over(opening.tagged).over(above).over(opening.typed).over(opening.pictured)
}

// retirements are the kinds that authors often file under one heading, whichever of the two it names.
var retirements = []model.Kind{model.Removal, model.Deprecation}

// narrowed lets a note's own words decide where its filing leaves a choice, and reports whether they did.
func narrowed(filed Sense, said clause) (kind model.Kind, inferred bool) {
	isRetirement := slices.Contains(retirements, filed.Kind)
	switch {
	case said.kind == filed.Kind, said.kind == filed.OrKind && said.kind != "":
		return said.kind, false
	case said.retires() && (filed.Kind == model.Other || filed.Kind == model.Deprecation || filed.OrKind != ""):
		return said.kind, true
	case filed.isSized && said.kind == model.Bug && !said.isHint:
		return said.kind, true
	case filed.OrKind == "":
		return filed.Kind, false
	case isRetirement && slices.Contains(retirements, filed.OrKind):
		return model.Deprecation, true
	}
	return said.kind, said.kind != ""
}
