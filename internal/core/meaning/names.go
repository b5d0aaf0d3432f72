package meaning

import (
	"slices"
	"strings"

	"relnotes/internal/core/spelling"
)

// DeedTo returns what a sentence does to the word at an index. A successor, a condition and an owner are only mentioned.
func (s *Sentence) DeedTo(index int) Deed {
	if w := s.Words[index]; w.Successor || w.aside && !s.inherited || w.isArgument {
		return Mentioned
	}
	deed := Mentioned
	for _, c := range s.clauses {
		if c.start <= index && index < c.end && s.At(index-1) != "about" && !s.IsOwner(index) {
			deed = max(deed, c.deed)
		}
	}
	// An adjective, a list's lead or a heading retires too, but not what a verb does something else to.
	if (deed == Mentioned || s.inherited) && s.Retires(index) {
		return s.Deed
	}
	// A feature is promoted in words, and its gate is named beside them.
	promotes := func(c clause) bool { return c.deed == Promoted }
	isGate := s.Words[index].Shape == spelling.UpperCamel && s.HasBetween(gateNouns, index+1, index+3)
	if deed == Mentioned && isGate && slices.ContainsFunc(s.clauses, promotes) {
		return Promoted
	}
	return deed
}

var gateNouns = spelling.SetOf("gate gates")

// IsAbout reports whether a sentence is about the word at an index: it changes it, gives it up for
// something else, or has it as its subject and says nothing that the tables know.
func (s *Sentence) IsAbout(index int) bool {
	w := s.Words[index]
	switch {
	case w.isArgument, w.aside:
		return false
	case s.DeedTo(index) >= Changed, s.At(index-2) == "instead" && s.At(index-1) == "of":
		return true
	case len(s.clauses) > 0 || s.Deed != Mentioned:
		return false
	}
	start := index
	for !s.Words[start].opens && start > 0 && (s.Words[start-1].IsName() || Fillers[s.At(start-1)]) {
		start--
	}
	return s.Words[start].opens && !s.opensList && !s.HasBetween(instead, index, len(s.Words))
}

var instead = spelling.SetOf("instead")

var signatureNouns = spelling.SetOf("signature signatures overload overloads form")

// IsOneSignature reports whether the function at an index lives on, and only one way to call it is meant.
func (s *Sentence) IsOneSignature(index int) bool {
	next := index + 1
	for next < len(s.Words) && s.Words[next].isArgument {
		next++
	}
	return signatureNouns[s.At(next)]
}

var ownerWords = spelling.SetOf("of on from in for to")

// IsOwner reports whether the word at an index says whose an earlier name is, as in "the `a` option of `b`".
func (s *Sentence) IsOwner(index int) bool {
	if s.Words[index].Successor || s.Words[index].aside {
		return false
	}
	for i := index - 1; i > 0; i-- {
		switch {
		case s.At(i) == "and" && s.At(i-1) == ",", s.At(i) == "the" && s.At(i-1) == "and", s.Words[i+1].opens:
			return false
		case ownerWords[s.At(i)] && s.Words[i].Code == "" && !leadsOn[s.At(i-1)]:
			return slices.ContainsFunc(s.Words[:i], func(w Word) bool { return w.IsName() || interfaceNouns[w.Lower] })
		}
	}
	return false
}

// NameDeed is what a note does to one name.
type NameDeed struct {
	// Key is the name's flat spelling.
	Key  string
	Deed Deed
	// IsExperiment is set when the note calls it an alpha or an experiment.
	IsExperiment bool
}

var experiments = spelling.SetOf("alpha experimental")

// Deeds returns what a note's sentences do to each flag, gate, metric and key, by the first that does anything.
func Deeds(sentences []*Sentence) []NameDeed {
	const reachOfExperiment = 3
	var names []NameDeed
	for _, s := range sentences {
		for i, w := range s.Words {
			if w.Shape <= spelling.Capitalised && !w.Quoted || w.Shape > spelling.Flag {
				continue
			}
			key := spelling.Flat(w.Text)
			at := slices.IndexFunc(names, func(name NameDeed) bool { return name.Key == key })
			if at < 0 {
				firstPart, _, _ := strings.Cut(strings.TrimLeft(w.Lower, "-"), "-")
				isExperiment := experiments[firstPart] || s.HasBetween(experiments, i-reachOfExperiment, i+reachOfExperiment)
				at, names = len(names), append(names, NameDeed{key, sentences[0].deedToSpeltOut(w), isExperiment})
			}
			if names[at].Deed == Mentioned {
				names[at].Deed = s.DeedTo(i)
			}
		}
	}
	return names
}

// deedToSpeltOut reads a sentence that has a gate as words: "Ephemeral containers are generally available".
func (s *Sentence) deedToSpeltOut(gate Word) Deed {
	if gate.Shape != spelling.UpperCamel {
		return Mentioned
	}
	for i, w := range s.Words {
		twoWords := w.Lower + strings.TrimSuffix(s.At(i+1), "s")
		if len(twoWords) > len(w.Lower) && strings.HasPrefix(gate.Lower, twoWords) {
			return s.DeedTo(i)
		}
	}
	return Mentioned
}
