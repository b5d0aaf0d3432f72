package general

import (
	"regexp"
	"strings"

	"relnotes/internal/core/meaning"
	"relnotes/internal/core/model"
	"relnotes/internal/input/markdown"
)

// scopes is what the notes of a file, taken together, show about the words that open them.
type scopes struct {
	// inTopics is set when the notes often start with "name: ", as HashiCorp's do.
	inTopics bool
	// counts says how many notes open with each scope.
	counts map[string]int
}

func surveyScopes(texts []string) scopes {
	const fewest, oneIn = 2, 8
	s, topics := scopes{counts: map[string]int{}}, 0
	for _, text := range texts {
		opening := meaning.ReadOpening(text, false)
		s.counts[opening.Scope]++
		if opening.Topic != "" {
			topics++
		}
	}
	s.inTopics = topics >= fewest && topics*oneIn >= len(texts)
	return s
}

// add gives a note the groups that its opening names. The note is headed if a heading above it gives its kind.
func (s scopes) add(note *model.Note, text string, headed bool) {
	opening := meaning.ReadOpening(text, headed)
	names := opening.Scope
	// Bold words that no other note opens with are the note's own title.
	isTitle := opening.Type == "" && s.counts[names] < 2 && titleWords.MatchString(names)
	switch {
	case isTitle:
		return
	case names == "" && s.inTopics:
		names = opening.Topic
	}
	for name := range strings.SplitSeq(names, ",") {
		note.AddGroup(scopeGroup(markdown.Plain(strings.TrimSpace(name))))
	}
}

var (
	titleWords = regexp.MustCompile(`^\p{Lu}[^,]* `)
	// noScope is a PR or an issue where a scope would stand, as in "fix(#12):", a word for all the rest, or a call
	// for attention.
	noScope = regexp.MustCompile(`^(?i:(?:gh|pr|issue)?[ #!-]*\d+|.*#\d+|misc\.?|miscellaneous|others?|various|` +
		`important|attention|caution|notice)$`)
)

// contextGroup takes the bullet that a note is nested in for a scope, unless it says what a heading would.
func contextGroup(name string) model.GroupName {
	const maxContextWords = 2
	if len(strings.Fields(name)) > maxContextWords || meaning.OfHeading(name).NamesChanges() {
		return model.GroupName{}
	}
	return scopeGroup(name)
}

// scopeGroup returns the group that a scope names, which is empty if it names none.
func scopeGroup(name string) model.GroupName {
	const maxScopeWords = 3
	if name == "" || len(strings.Fields(name)) > maxScopeWords || noScope.MatchString(name) || meaning.IsMark(name) {
		return model.GroupName{}
	}
	return model.GroupName{Slug: model.GroupSlug(name), Name: name}
}
