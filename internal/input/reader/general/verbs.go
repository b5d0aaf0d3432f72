package general

import (
	"regexp"
	"slices"
	"strings"

	"relnotes/internal/core/model"
	"relnotes/internal/input/reader/draft"
)

// Words that the rows of verbs share. The text is in lower case by then.
const (
	adds    = `(?:add(?:s|ed|ing)?|introduce[sd]?|implement(?:s|ed)?|new)`
	fixes   = `(?:fix(?:e[sd]|ing)?|bugfix|correct(?:s|ed)?|resolve[sd]|repair(?:s|ed)?|prevent(?:s|ed)?)`
	removes = `(?:remov(?:e[sd]?|ing)|drop(?:s|ped)?|delete[sd]?)`
	touches = `(?:` + adds + `|` + fixes + `|` + removes + `|update[sd]?|improve[sd]?|clarif(?:y|ie[sd])|more)`
	// someWords skips as far as the object of a verb, and no further.
	someWords = ` (?:(?:a|an|the|some|more|missing|new|broken|minor|few|several|various|small|flaky|failing|` +
		`unit|regression|integration|additional|api) )*`
)

var chore = draft.Meaning{Chore: true}

func kind(k model.Kind) draft.Meaning { return draft.Meaning{Kind: k} }

// verbs says what a sentence's opening shows; the first row that matches wins.
// A row with no meaning stops a later one from guessing. A wrong kind is worse
// than none, so verbs that go with any kind, such as "use" and "allow", are absent.
var verbs = []struct {
	opening *regexp.Regexp
	meaning draft.Meaning
}{
	{starts(touches + someWords + `(?:tests?(?: cases?| suite| coverage)?|testcases?|ci|github actions?|` +
		`lint(?:er|ing)?|benchmarks?)` +
		`(?:$|[.,]| (?:for|to|on|in|of|that|with|and|failures?|errors?|job|workflow)\b)`), chore},
	{starts(`(?:refactor(?:s|ed|ing)?|reformat(?:s|ted)?|(?:code )?clean[ -]?ups?|cleaned up)\b`), chore},
	{starts(touches + someWords + `(?:docs?|documentation|docstrings?|readme|man ?pages?|spelling|examples?)\b`),
		kind(model.Documentation)},
	{starts(`document(?:s|ed|ation)?\b`), kind(model.Documentation)},
	{starts(fixes + someWords + `typos?\b`), draft.Meaning{}},
	{starts(fixes + `\b`), kind(model.Bug)},
	{starts(`deprecat(?:e[sd]?|ing)\b`), kind(model.Deprecation)},
	{starts(adds + someWords + `deprecation`), kind(model.Deprecation)},
	{starts(removes + ` .{0,20}\b(?:unused|unnecessary|unneeded|redundant|duplicated?|dead|extra|extraneous|spurious|` +
		`stray|use|usage|uses|calls?|dependenc\w+|warnings?|internal|private|need)\b`), draft.Meaning{}},
	{starts(removes + " (?:the )?`[^`]+`(?:$|[.,;]| and| in favou?r)"), kind(model.Removal)},
	{starts(removes + ` (?:\S+ ){0,4}?(?:support|deprecated|options?|flags?|methods?|functions?|class(?:es)?|apis?|` +
		`parameters?|arguments?|commands?|modules?|settings?|keys?|propert(?:y|ies))\b`), kind(model.Removal)},
	{starts(`(?:speed(?:s|ed)? ?up|sped up|faster|optimi[sz]e[sd]?|(?:improve[sd]?|better|increase[sd]?) ` +
		`(?:\S+ ){0,3}(?:performance|speed)|reduce[sd]? (?:\S+ ){0,2}(?:memory|allocations?|overhead|cpu))\b`),
		kind(model.Performance)},
	{starts(adds + ` (?:an? |the |some )?(?:missing|back|\S+ checks?|checks?|notes?|comments?|workaround|links?)\b`),
		draft.Meaning{}},
	{starts(`(?:` + adds + `|supports?|expose[sd]?|you can now)\b`), kind(model.Feature)},
}

func starts(pattern string) *regexp.Regexp { return regexp.MustCompile(`^` + pattern) }

// infer returns what the opening verb of a sentence shows, which may come after a topic and a colon.
func infer(sentence string) draft.Meaning {
	sentence = strings.ToLower(strings.TrimLeft(sentence, "[*_ "))
	sentence = strings.ReplaceAll(sentence, "\n", " ")
	openings := []string{sentence}
	if prefix := topic.FindString(sentence); prefix != "" {
		openings = append(openings, sentence[len(prefix):])
	}
	for _, opening := range openings {
		for _, verb := range verbs {
			if verb.opening.MatchString(opening) {
				return verb.meaning
			}
		}
	}
	return draft.Meaning{}
}

var (
	// sureBump is what Dependabot, Renovate and changesets write.
	sureBump = regexp.MustCompile(`(?i)^(?:bumps? \S+ from \S+ to \S|bump the \S+ group|lock ?file maintenance|` +
		`(?:update[sd]?|bump(?:s|ed)?|upgrade[sd]?|pin) (?:all )?(?:\S+ ){0,2}(?:dependenc(?:y|ies)|deps)\b)`)
	// versionBump is "Upgrade zlib to 1.3".
	versionBump = regexp.MustCompile(`(?i)^(?:update[sd]?|bump(?:s|ed)?|upgrade[sd]?) (?:\S+ ){1,2}` +
		`(?:from \S+ )?to (?:version )?\W{0,2}v?\d+(?:\.\d+)+\S*$`)
	bumpVerb = regexp.MustCompile(`(?i)^(?:update|bump|upgrade)`)
	// requirement is a bump that users must follow, or one that is of no dependency.
	requirement = regexp.MustCompile(`(?i)\b(?:minimum|minimal|min|msrv|requir\w+|support\w*|version to)\b`)
	bumpBots    = []string{"dependabot", "renovate", "dependabot-preview", "pre-commit-ci"}
)

func isSurelyBump(o opening) bool {
	return sureBump.MatchString(o.sentence) || strings.HasPrefix(o.scope, "deps") && bumpVerb.MatchString(o.sentence)
}

// isBump reports whether a note only says that a dependency has a new version.
func isBump(note *model.Note, o opening) bool {
	byBot := slices.ContainsFunc(note.Authors, func(author model.Link) bool {
		return slices.Contains(bumpBots, strings.TrimSuffix(author.Label, "[bot]"))
	})
	if !byBot && !isSurelyBump(o) && !versionBump.MatchString(o.sentence) {
		return false
	}
	firstLine, _, _ := strings.Cut(o.sentence, "\n")
	return byBot || !requirement.MatchString(firstLine)
}
