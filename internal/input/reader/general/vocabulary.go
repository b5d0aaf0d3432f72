package general

import (
	"regexp"
	"strings"

	"relnotes/internal/core/meaning"
	"relnotes/internal/input/reader/draft"
)

var (
	breakingParagraph = regexp.MustCompile(`^[*_\W]*BREAKING[ -]CHANGES?[*_]*:[*_]*\s+\S`)
	peopleHeading     = regexp.MustCompile(`^\W*(?:(?:new|first[ -]time|code|all|our|community|\d+) )?` +
		`(?:contributors|` +
		`committers|authors|credits|sponsors|(?:special |many )?thanks|thank you|acknowledge?ments)` +
		`(?:(?: to| for| in| of) (?:all |our |the |this |these )*(?:contributors|sponsors|release|version)| to)?[\W\d]*$`)
	// thanksPeople is a sentence over a list of their names.
	thanksPeople = regexp.MustCompile(`(?i)(?:\bthank[^.]*\b(?:people|contributors|individuals|folks|everyone)\b|` +
		`following (?:people|contributors|individuals) (?:have )?(?:contributed|helped))[^.]*:\W*$`)
	kindTag = regexp.MustCompile(`^\[[A-Z]{4,12}\] `)
)

// meaningOf returns what a heading or label says of the blocks under it.
func meaningOf(title string) draft.Meaning {
	if peopleHeading.MatchString(strings.ToLower(emojiCode.ReplaceAllString(title, ""))) {
		return draft.Meaning{Prose: true}
	}
	sense := meaning.OfHeading(title)
	// Whether "Major Changes" break depends on the version, but they are changes.
	requiresAction := sense.ActionRequired || title == meaning.MajorChanges
	return draft.Meaning{Kind: sense.Kind, ActionRequired: requiresAction, Chore: sense.Chore}
}

var emojiCode = regexp.MustCompile(`:[a-z0-9_+-]+:`)

var (
	saysNothing = regexp.MustCompile(`(?i)^[\s*_(]*(?:\.{3}|…|none(?: yet| known| so far)?|n/a|tbd|todo|nothing(?: yet)?|no|` +
		`(?:please )?(?:(?:add|put|write)(?: your \w+)?|your \w+) here|` +
		`(?:there (?:are|were) )?no (?:known )?(?:breaking )?changes?)(?: (?:in|for) this (?:release|version))?[\s*_).!]*$`)
	courtesy = regexp.MustCompile(`^(?:\S+ made their first contribution|` +
		`(?:(?:Many|Special|Big) t|T)hank(?:s| you) to (?:\w+ ){0,3}contributors\b)`)
	// diffLink is a few words and the address of all that a release changed.
	diffLink = regexp.MustCompile(`(?i)^\W*(?:\w+\W+){0,2}(?:change ?log|changes|diff|commits|history)\W+(?:see\W+)?` +
		`(?:\S+\]\()?https?://\S+/compare/\S+$`)
)

// isNoChange reports whether a bullet only says that its section is empty, thanks the contributors or links to the diff.
func isNoChange(text string) bool {
	if label := breakingParagraph.FindString(text); label != "" {
		text = text[len(label)-1:]
	}
	return saysNothing.MatchString(text) || courtesy.MatchString(text) ||
		strings.Contains(text, "/compare/") && diffLink.MatchString(text)
}
