package meaning

import (
	"slices"

	"relnotes/internal/core/model"
	"relnotes/internal/core/spelling"
)

// clause is a verb of a sentence's main clause, with what it says of its subject or its object.
type clause struct {
	predicate
	// The words from start up to end are those that the verb is about.
	start, end int
	// isPublic is set when those name something that users have in their hands, isPlatform when that is what the
	// project runs on, and isUpkeep when they say that it is the project's own affair.
	isPublic, isPlatform, isUpkeep bool
	// hasName is set when the sentence spells out a name.
	hasName bool
}

var (
	// subordinators start a part of a sentence that gives a condition or a reason, and relatives one that describes.
	subordinators = spelling.SetOf("when whenever if unless because while whether although though until where so before")
	conditions    = spelling.SetOf("when whenever if unless")
	relatives     = spelling.SetOf("that which who whose")
	finiteVerbs   = spelling.SetOf("is are was were has have had will")
	// pronouns stand for what the sentence before names, and with one of nowWords tell what has become of it.
	pronouns   = spelling.SetOf("it they these")
	nowWords   = spelling.SetOf("now")
	laterWords = spelling.SetOf("future next upcoming later soon eventually")
	// leadIns may stand before the verb that opens a clause.
	leadIns = spelling.SetOf("also finally now we officially completely fully hard soft formally further additionally")
	// objectEnds start what a verb says besides its object.
	objectEnds = spelling.SetOf("in from on of to for with about after before during as by at since into via")
)

// markAsides marks the words of subordinate clauses. One ends at a comma. A relative one also ends at a second verb,
// as in "The flags that were deprecated are removed", and a condition at "now": "A pour when closed now fails".
func (s *Sentence) markAsides() {
	inAside, isRelative, isCondition, verbs := false, false, false, 0
	for i := range s.Words {
		w := &s.Words[i]
		switch {
		case w.Code != "":
		case subordinators[w.Lower], !inAside && relatives[w.Lower] && s.At(i-1) != "note":
			inAside, isRelative, isCondition, verbs = true, relatives[w.Lower], conditions[w.Lower], 0
			if !finiteVerbs[s.At(i+1)] {
				verbs++
			}
		case w.Lower == ",", w.opens, w.Lower == "now" && isCondition:
			inAside = false
		case finiteVerbs[w.Lower] && isRelative && s.At(i-1) != "and":
			verbs++
			inAside = inAside && verbs < 2
		}
		w.aside = w.aside || inAside
	}
}

// findClauses finds the predicates of a sentence's main clause. What follows "Fix" describes the fault, so it ends there.
func (s *Sentence) findClauses() {
	s.markAsides()
	subject := 0
	for i := 0; i < len(s.Words); i++ {
		if s.Words[i].opens {
			subject = i
		}
		c, end, found := s.clauseAt(i, subject)
		if !found {
			continue
		}
		s.clauses = append(s.clauses, c)
		if c.isFinal {
			return
		}
		if c.risk != possible { // So vague a phrase may be the start of a surer one.
			i = end - 1
		}
	}
}

func (s *Sentence) clauseAt(index, subject int) (c clause, end int, found bool) {
	candidates := predicatesByWord[s.At(index)]
	if len(candidates) == 0 || !s.Words[index].isEnglish() {
		return clause{}, 0, false
	}
	opens := s.opensClause(index)
	for _, p := range candidates {
		if s.Words[index].aside && !p.admits || p.phrase.opening && !opens {
			continue
		}
		end = s.match(p.phrase.slots[1:], index+1)
		if end < 0 || !p.phrase.opening && s.isNegated(index) {
			continue
		}
		c = clause{predicate: *p, start: subject, end: index}
		if c.hasObject() {
			c.start, c.end = index+1, s.objectEnd(end)
		}
		// "Will no longer be served" tells of this release, unless it names a later time.
		if c.deed == Removed && s.HasBetween(futureWords, index-1, index) && (s.Due != "" || s.Has(laterWords)) {
			c.kind, c.deed, c.risk = model.Deprecation, Deprecated, harmless
		}
		s.describe(&c)
		if c.isPublic || !p.ofPublic {
			return c, end, true
		}
	}
	return clause{}, 0, false
}

// continueList takes an item that has no verb for the object of a lead such as "Remove:".
func (s *Sentence) continueList(lead *Sentence) {
	if len(lead.Words) > 1 || lead.Deed != Removed || len(s.clauses) > 0 {
		return
	}
	c := clause{predicate: predicate{kind: model.Removal, deed: Removed, risk: sure}, end: s.objectEnd(0)}
	if s.describe(&c); c.isPublic {
		s.clauses = []clause{c}
	}
}

func (s *Sentence) isNegated(index int) bool {
	return negations[s.At(index-1)] || s.At(index-1) == "no" || s.At(index-1) == "longer"
}

// opensClause reports whether a verb with no subject may stand at an index, as in "Add `a` and remove `b`".
func (s *Sentence) opensClause(index int) bool {
	switch {
	case index+1 < len(s.Words) && s.Words[index+1].opens:
		return false // The word is a tag or a topic.
	case s.Words[index].opens:
		return true
	case leadIns[s.At(index-1)]:
		return s.opensClause(index - 1)
	case s.At(index-1) == "and", s.At(index-1) == ",":
		isJoinedToVerb := index > 1 && s.Words[index-2].opens
		endsSeries := s.At(index-4) == "," && !s.Words[index-3].IsName() // "to create, update, and delete"
		followsName := index > 1 && (s.Words[index-2].IsName() || s.At(index-2) == "," && !endsSeries)
		return len(s.clauses) > 0 && s.clauses[0].phrase.opening && (followsName || isJoinedToVerb)
	}
	return false
}

// objectEnd returns where the object that starts at an index ends. "Support for" and its like go on.
func (s *Sentence) objectEnd(index int) int {
	for ; index < len(s.Words) && !s.Words[index].aside; index++ {
		leadsToSuccessor := index+1 < len(s.Words) && s.Words[index+1].Successor
		if leadsToSuccessor || objectEnds[s.At(index)] && s.Words[index].Code == "" && !leadsOn[s.At(index-1)] {
			break
		}
	}
	return index
}

// decides reports whether a clause settles a note's kind, if only as none.
func (c clause) decides() bool {
	return c.kind != "" && !c.isHint || c.chore || c.isFinal || c.phrase.opening && c.deed == Removed
}

// hasObject reports whether a clause is about the words after its verb.
func (c clause) hasObject() bool { return c.phrase.opening || c.takesObject }

// retires reports whether a clause removes or deprecates what users have in their hands.
func (c clause) retires() bool { return c.isPublic && slices.Contains(retirements, c.kind) }
