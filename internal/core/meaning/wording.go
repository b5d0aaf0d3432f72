package meaning

import (
	"slices"
	"strings"

	"relnotes/internal/core/memo"
	"relnotes/internal/core/model"
)

// wording is all that a text says by its own words, wherever it stands.
type wording struct {
	main clause
	// risk is the highest of any clause.
	risk risk
	// admits is set when the author says that it breaks something.
	admits        bool
	dropsPlatform bool
	// retirement is Removal or Deprecation if any clause does that to what users have in their hands.
	retirement model.Kind
}

var keptWordings = memo.New[string, wording]()

// wordingOf reads each text once, as many stand in several releases.
func (g *glossary) wordingOf(markdown string) wording {
	if known, ok := g.wordings.Load(markdown); ok {
		return known.(wording)
	}
	read := keptWordings.Get(markdown, func() wording { return readWording(markdown) })
	g.wordings.Store(markdown, read)
	return read
}

func readWording(markdown string) wording {
	sentences := Sentences(markdown)
	w := wording{main: mainClause(sentences)}
	if kind := foreignKind(markdown); kind != "" {
		w.main = clause{predicate: predicate{kind: kind}}
		if kind == model.Removal && strings.Contains(markdown, "`") {
			w.risk = sure
		}
	}
	for _, s := range sentences {
		for _, c := range s.clauses {
			w.risk, w.admits = max(w.risk, c.risk), w.admits || c.admits
			w.dropsPlatform = w.dropsPlatform || c.risk == sure && c.isPlatform
			if c.retires() && w.retirement != model.Removal {
				w.retirement = c.kind
			}
		}
	}
	w.admits = w.admits || isMarked(markdown)
	return w
}

// mainClause returns the clause that says what a note did. That is the first to decide in the
// first sentence, or else a retirement that the sentence leads up to, or else a hint.
func mainClause(sentences []*Sentence) clause {
	if len(sentences) == 0 {
		return clause{}
	}
	clauses := sentences[0].clauses
	first, decided := firstOf(clauses, clause.decides)
	isRemoval := func(c clause) bool { return c.kind == model.Removal && !c.hasObject() }
	gone, isGone := firstOf(clauses, isRemoval)
	_, mends := firstOf(clauses, func(c clause) bool { return c.kind == model.Bug })
	since, isSinceRemoved := clause{}, false
	if len(sentences) > 1 && pronouns[sentences[1].At(0)] {
		since, isSinceRemoved = firstOf(sentences[1].clauses, isRemoval)
	}
	switch {
	case isGone && !first.hasObject():
		return gone // "`a` was deprecated and is now removed."
	case first.kind == model.Deprecation && isSinceRemoved:
		return since // "`a` had been deprecated. It is now removed."
	case first.kind == model.Feature && mends:
		return clause{} // It adds something in order to mend something.
	case decided:
		return first
	}
	for _, s := range sentences[1:] {
		if later, found := firstOf(s.clauses, clause.retires); found && !s.isItem {
			return later
		}
	}
	hint, _ := firstOf(clauses, func(c clause) bool { return c.isHint })
	return hint
}

func firstOf(clauses []clause, test func(clause) bool) (clause, bool) {
	if i := slices.IndexFunc(clauses, test); i >= 0 {
		return clauses[i], true
	}
	return clause{}, false
}

// foreignKind reads the verb that opens a note in a script that has no words for the tables, such as Chinese.
func foreignKind(markdown string) model.Kind {
	const (
		verbLetters             = 2  // of a Chinese verb
		longestVerb             = 20 // of a Russian one, in bytes
		firstCyrillic, firstCJK = 0x400, 0x3000
	)
	_, text := cutEmoji(markdown)
	letters := []rune(text[:min(len(text), longestVerb)])
	switch {
	case len(letters) < verbLetters || letters[0] < firstCyrillic:
		return ""
	case letters[0] >= firstCJK:
		return kindOf(string(letters[:verbLetters]))
	}
	return OfHeading(string(letters)).Kind
}
