package general

import (
	"regexp"
	"slices"
	"strings"

	"relnotes/internal/core/model"
	"relnotes/internal/input/reader/draft"
)

// kindWords gives the words that make a heading, label or tag a kind. The
// first row that matches wins, so "Security fixes" is not a bug fix. A word
// matches where a word starts; those of scripts without spaces match anywhere.
var kindWords = []struct {
	kind  model.Kind
	words string
}{
	{model.KnownIssue, `known (issue|problem|bug|limitation)|bekannte|problèmes connus|已知问题|既知の`},
	{model.Security, `security|vulnerabilit|sicherheit|sécurité|seguridad|segurança|sicurezza|` +
		`beveiliging|bezpieczeństw|безопасност|安全|セキュリティ|보안`},
	{model.Deprecation, `deprecat|obsolet|obsolèt|veraltet|dépréci|descontinuad|устарев|弃用|废弃|棄用|非推奨`},
	{model.Removal, `remov|deleted|dropped|entfernt|supprim|retiré|eliminad|rimoss|verwijderd|usunię|` +
		`удален|移除|删除|削除|제거`},
	{model.DependencyChange, `dependenc|deps\b|abhängigkeit|dépendance|dipendenz|зависимост|依赖|依存`},
	{model.Documentation, `docs?\b|document|dokument|документац|文档|文檔|ドキュメント|문서`},
	{model.Performance, `perf\b|performance|optimi[sz]|speed|leistung|rendimiento|desempenho|` +
		`производительн|性能|パフォーマンス`},
	{model.Bug, `bug|fix([^t]|$)|hotfix|patch changes|regression|behoben|fehler|korrektur|corrig|` +
		`correct|correcci|correç|correzion|corrett|arregl|solucionad|opgelost|napraw|poprawk|исправ|修复|修復|` +
		`修正|수정`},
	{model.APIChange, `api changes?`},
	{model.Feature, `feat|add(ed|itions?|s)?\b|new\b|enhancement|improve|minor changes|hinzugefügt|` +
		`neu(e|es|erungen)?\b|verbesser|ajout|nouve|amélior|fonctionnalit|añadid|agregad|nuev|novedad|` +
		`mejora|adicionad|novidade|novos?\b|melhori|aggiunt|novità|toegevoegd|nieuw|dodan|now[ey]\b|` +
		`добавлен|нов(ое|ые)|улучшен|新增|新特性|新功能|添加|优化|改进|追加|新機能|改善|추가`},
}

var kindPatterns = func() []*regexp.Regexp {
	patterns := make([]*regexp.Regexp, len(kindWords))
	for i, row := range kindWords {
		patterns[i] = regexp.MustCompile(`(?:^|[^a-zà-ÿа-я])(?:` + row.words + `)`)
	}
	return patterns
}()

var (
	breakingWords = regexp.MustCompile(`breaking|incompatib|inkompatib|action required|upgrade notes|` +
		`upgrading|migration (guide|notes)|(?:bc|compatibility) breaks?\b|` +
		`rupture|несовместим|非兼容|不兼容|破坏性|破壊的|互換性のない|💥`)
	// breakingPhrase is clear enough to count in a heading of any length.
	breakingPhrase    = regexp.MustCompile(`(?:breaking|incompatible)(?: \w+)? changes?\b|action required`)
	notBreaking       = regexp.MustCompile(`\b(?:non|no|not|without)[- ](?:an? |any )?(?:breaking|incompatib)`)
	breakingParagraph = regexp.MustCompile(`^[*_\W]*BREAKING[ -]CHANGES?[*_]*:[*_]*\s+\S`)
	peopleHeading     = regexp.MustCompile(`^\W*(?:(?:new|first[ -]time|code|all|our|community|\d+) )?` +
		`(?:contributors|` +
		`committers|authors|credits|sponsors|(?:special |many )?thanks|thank you|acknowledge?ments)` +
		`(?:(?: to| for| in| of) (?:all |our |the |this |these )*(?:contributors|sponsors|release|version))?[\W\d]*$`)
	choreHeading = regexp.MustCompile(`^\W*(?:(?:misc\w*|other|code|repo\w*|project) )?(?:chores?|internals?|ci|` +
		`continuous integration|tests?|testing|refactor\w*|maintenance|housekeeping|clean ?ups?|build system|` +
		`infrastructure|contributor-facing|miscellaneous tasks)(?: changes| updates)?\W*$`)
	// kindNoun shows that a long heading names a kind of change, if it is among its first words or is its last.
	kindNoun = regexp.MustCompile(`^(?:(?:bug)?fixes|features|improvements|enhancements|removals|deprecations|` +
		`additions|vulnerabilities|optimi[sz]ations),?$`)
	otherReleases = regexp.MustCompile(
		`(?i)^(?:prior|previous|older|earlier|past|recent) (?:releases?|versions?|change ?logs?|changes)`)
	aboutFile     = regexp.MustCompile(`(?i)versioning|policy|legend|contents|convention|guidelines|\btags\b`)
	looksNumbered = regexp.MustCompile(`^\[?[vV]?\d+\.(?:\d+\.)?[xX?]\b.*\d{4}`)
)

// maxLabelWords is the length up to which any word of a heading counts. A longer one is mostly a sentence.
const maxLabelWords = 5

// meaningOf returns what a heading or label says. Its words outrank its emoji.
func meaningOf(title string) draft.Meaning {
	// Changesets spells its heading just so. Elsewhere "Major changes" are only the notable ones.
	if title == "Major Changes" {
		return draft.Meaning{ActionRequired: true}
	}
	pictured, title := cutEmoji(strings.ToLower(title))
	words := strings.Fields(title)
	switch {
	case peopleHeading.MatchString(title):
		return draft.Meaning{Prose: true}
	case choreHeading.MatchString(title):
		return chore
	case len(words) > maxLabelWords:
		breaking := breakingPhrase.MatchString(title) && !notBreaking.MatchString(title)
		return draft.Meaning{Kind: kindOfLong(words), ActionRequired: breaking || pictured.ActionRequired}
	}
	meaning := draft.Meaning{Kind: kindOf(title), ActionRequired: isBreaking(title) || pictured.ActionRequired}
	if title == "" {
		meaning.Kind, meaning.Chore = pictured.Kind, pictured.Chore
	}
	return meaning
}

var whatsNew = regexp.MustCompile(`what(?:.s| is) new`)

func kindOf(title string) model.Kind {
	if whatsNew.MatchString(title) {
		return ""
	}
	for i, pattern := range kindPatterns {
		if pattern.MatchString(title) {
			return kindWords[i].kind
		}
	}
	return ""
}

// kindOfLong reads a heading such as "Bug fixes since the last release candidate".
func kindOfLong(words []string) model.Kind {
	const firstWords = 3
	if i := slices.IndexFunc(words[:firstWords], kindNoun.MatchString); i >= 0 {
		return kindOf(strings.Join(words[:i+2], " "))
	}
	if kindNoun.MatchString(words[len(words)-1]) {
		return kindOf(strings.Join(words[len(words)-2:], " "))
	}
	return ""
}

func isBreaking(lower string) bool {
	return breakingWords.MatchString(lower) && !notBreaking.MatchString(lower)
}

// countLabel is a bullet such as "3 bug fixes:".
var countLabel = regexp.MustCompile(`^\d+ [\pL /]{3,30}:$`)

// isKindLabel reports whether a bullet is like "Bugfixes" or "New features:", and unlike "Fix tests".
func isKindLabel(text string) bool {
	name := strings.ToLower(strings.Trim(text, "*_: "))
	words := strings.Fields(name)
	if len(words) == 2 && (kindNoun.MatchString(words[1]) || name == "breaking changes") {
		return true
	}
	return len(words) == 1 && kindNoun.MatchString(name) || countLabel.MatchString(text)
}

var (
	saysNothing = regexp.MustCompile(`(?i)^[\s*_(]*(?:none(?: yet| known| so far)?|n/a|tbd|todo|nothing(?: yet)?|no|` +
		`(?:there (?:are|were) )?no (?:known )?breaking changes?)(?: (?:in|for) this (?:release|version))?[\s*_).!]*$`)
	firstContribution = regexp.MustCompile(`^\S+ made their first contribution`)
)

// isNoChange reports whether a bullet only says that its section is empty, or welcomes a contributor.
func isNoChange(text string) bool {
	if label := breakingParagraph.FindString(text); label != "" {
		text = text[len(label)-1:]
	}
	return saysNothing.MatchString(text) || firstContribution.MatchString(text)
}

// prefixRows gives the meaning of a word before a colon, as in "Fix:" and
// "feat(cli):". Any other word there is a scope or plain text.
var prefixRows = []struct {
	meaning draft.Meaning
	words   string
}{
	{kind(model.Feature), "feat,feature,new,add,added,enhancement,improvement,improved"},
	{kind(model.Bug), "fix,fixed,fixes,bug,bugfix,bug fix"},
	{kind(model.Performance), "perf,performance"},
	{kind(model.Documentation), "docs,doc"},
	{kind(model.DependencyChange), "deps,upgrade"},
	{kind(model.Security), "security"},
	{kind(model.Deprecation), "deprecated,deprecate,deprecation"},
	{kind(model.Removal), "removed,remove"},
	{kind(model.APIChange), "api-change,api change"},
	{chore, "chore,refactor,test,tests,ci,build,style"},
	{draft.Meaning{}, "revert,change,changed,note,warning,breaking,breaking change,breaking changes"},
}

var prefixMeanings = func() map[string]draft.Meaning {
	meanings := map[string]draft.Meaning{}
	for _, row := range prefixRows {
		for word := range strings.SplitSeq(row.words, ",") {
			meanings[word] = row.meaning
		}
	}
	return meanings
}()
