package meaning

import (
	"regexp"
	"strings"

	"relnotes/internal/core/model"
)

// IsBump reports whether a commit's subject says that a dependency has a new version.
func IsBump(subject string) bool {
	opening := ReadOpening(subject, false)
	return strings.HasPrefix(opening.Scope, "deps") || botsBump.MatchString(start(opening.Sentence)) ||
		isBump(&model.Note{}, opening)
}

// botsBump matches Renovate's "Update actions/cache action to v4".
var botsBump = regexp.MustCompile(`(?i)^update \S+ (?:\S+ ){0,2}to v\d`)

// IsUpkeep reports whether a commit's subject is that of work which users do not notice, where no type says so.
func IsUpkeep(subject string) bool { return upkeepSubject.MatchString(subject) }

var upkeepSubject = regexp.MustCompile(`(?i)^(?:` +
	`(?:(?:prepare|preparing|bump|bumped|release|releasing|version|publish|tag|cut|for|to|the|next|new|dev)\b[ :]*)*` +
	`v?\d+\.\d+\S*(?: release)?\.?$|` +
	`(?:bump|update|set)\w* (?:the )?(?:dev )?(?:version|changelog|readme|copyright|submodule|lock ?file)|` +
	`(?:bump|update) (?:\S+ from \S+ to|dependency|the \S+ group)|` +
	`(?:fix(?:e[sd])? )?(?:a |some )?(?:typos?|lint\w*|formatting|whitespace|tests?|ci)\b\.?(?:$| in )|` +
	`wip\b|fixup!|squash!|merge (?:branch|remote|tag)|meta tweaks|` +
	`.*\b(?:readme|typos?|gitignore|dependabot|travis|github actions|code of conduct)(?:\.md)?\.?$|readme\b)`)
