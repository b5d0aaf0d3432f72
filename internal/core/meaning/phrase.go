package meaning

import (
	"strings"

	"relnotes/internal/core/spelling"
)

// phrase is a pattern of words, whose slots are parted by spaces. A slot lists its words with | between them, and is
// optional if it ends in ?, or may repeat if it ends in *. Besides words, it may list NAME, NUMBER, GERUND, ANY, and END,
// which is the end of a clause. A phrase that starts with ^ matches only where a clause may open.
// Phrases are looked up by their first word, so a sentence costs little however many there are.
type phrase struct {
	opening bool
	slots   []slot
}

type slot struct {
	words       spelling.Set
	classes     class
	least, most int
}

// class is a sort of word that a slot may take.
type class int

const (
	anyWord class = 1 << iota
	anyName
	anyNumber
	anyGerund
	clauseEnd
)

var classes = map[string]class{
	"ANY": anyWord, "NAME": anyName, "NUMBER": anyNumber, "GERUND": anyGerund, "END": clauseEnd,
}

// maxRepeats is how many words a slot that repeats may take.
const maxRepeats = 5

func newPhrase(pattern string) phrase {
	var p phrase
	pattern, p.opening = strings.CutPrefix(pattern, "^")
	for written := range strings.FieldsSeq(pattern) {
		words := spelling.SetOf(strings.ReplaceAll(strings.TrimRight(written, "?*"), "|", " "))
		s := slot{words: words, least: 1, most: 1}
		for name, class := range classes {
			if words[name] {
				s.classes |= class
			}
		}
		switch written[len(written)-1] {
		case '?':
			s.least = 0
		case '*':
			s.least, s.most = 0, maxRepeats
		}
		p.slots = append(p.slots, s)
	}
	return p
}

// match returns where the phrase ends if it starts at an index, or else -1. Its slots take as few words as they can.
func (s *Sentence) match(slots []slot, index int) int {
	if len(slots) == 0 {
		return index
	}
	first := &slots[0]
	if first.classes&clauseEnd != 0 && s.endsClause(index) {
		return index
	}
	for taken := 0; taken <= first.most; taken++ {
		if taken >= first.least {
			if end := s.match(slots[1:], index+taken); end >= 0 {
				return end
			}
		}
		if index+taken >= len(s.Words) || !first.takes(&s.Words[index+taken]) {
			break
		}
	}
	return -1
}

func (s *Sentence) endsClause(index int) bool {
	return index >= len(s.Words) || s.Words[index].aside || s.At(index) == ","
}

func (s *slot) takes(w *Word) bool {
	return s.classes&anyWord != 0 && !w.aside ||
		s.classes&anyName != 0 && w.IsName() ||
		s.classes&anyNumber != 0 && isNumber(w.Lower) ||
		s.classes&anyGerund != 0 && w.isEnglish() && strings.HasSuffix(w.Lower, "ing") ||
		w.isEnglish() && s.words[w.Lower]
}

// isNumber is true of 18, 3.8 and v1.2.x.
func isNumber(word string) bool {
	word = strings.TrimPrefix(word, "v")
	return word != "" && spelling.IsDigit(word[0])
}
