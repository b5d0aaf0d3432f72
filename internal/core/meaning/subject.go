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
