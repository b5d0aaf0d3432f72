package meaning

import (
	"regexp"
	"slices"
	"strings"

	"relnotes/internal/core/model"
)

var (
	// sureBump is what Dependabot, Renovate and changesets write.
	sureBump = regexp.MustCompile(`(?i)^(?:bumps? \S+ from \S+ to \S|bump the \S+ group|lock ?file maintenance|` +
		`(?:update[sd]?|bump(?:s|ed)?|upgrade[sd]?|pin) (?:all )?(?:\S+ ){0,2}(?:dependenc(?:y|ies)|deps)\b)`)
	// versionBump is "Upgrade zlib to 1.3".
	versionBump = regexp.MustCompile(`(?i)^(?:update[sd]?|bump(?:s|ed)?|upgrade[sd]?) (?:\S+ ){1,2}` +
		`(?:from \S+ )?to (?:version )?\W{0,2}v?\d+\.\w\S*$`)
	bumpVerb = regexp.MustCompile(`(?i)^(?:update|bump|upgrade)`)
	// requirement is a bump that users must follow, or one that is of no dependency.
	requirement = regexp.MustCompile(`(?i)\b(?:minimum|minimal|min|msrv|requir\w+|support\w*|version to)\b`)
	bumpBots    = []string{"dependabot", "renovate", "dependabot-preview", "pre-commit-ci"}
)

func isSurelyBump(o Opening) bool {
	sentence := start(o.Sentence)
	return sureBump.MatchString(sentence) || strings.HasPrefix(o.Scope, "deps") && bumpVerb.MatchString(sentence)
}

// isBump reports whether a note only says that a dependency has a new version.
func isBump(note *model.Note, o Opening) bool {
	byBot := slices.ContainsFunc(note.Authors, func(author model.Link) bool {
		return slices.Contains(bumpBots, strings.TrimSuffix(author.Label, "[bot]"))
	})
	if !byBot && !isSurelyBump(o) && !versionBump.MatchString(start(o.Sentence)) {
		return false
	}
	firstLine, _, _ := strings.Cut(o.Sentence, "\n")
	return byBot || !requirement.MatchString(firstLine)
}

// IsBump reports whether a commit's subject says that a dependency has a new version.
func IsBump(subject string) bool {
	opening := ReadOpening(subject, false)
	return strings.HasPrefix(opening.Scope, "deps") || botsBump.MatchString(start(opening.Sentence)) ||
		isBump(&model.Note{}, opening)
}

// botsBump matches Renovate's "Update actions/cache action to v4".
var botsBump = regexp.MustCompile(`(?i)^update \S+ (?:\S+ ){0,2}to v\d`)
