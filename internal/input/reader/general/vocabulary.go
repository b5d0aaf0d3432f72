package general

import (
	"regexp"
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
	{model.Security, `security|vulnerabilit|sicherheit|sécurité|seguridad|segurança|sicurezza|beveiliging|bezpieczeństw|безопасност|安全|セキュリティ|보안`},
	{model.Deprecation, `deprecat|obsolet|obsolèt|veraltet|dépréci|descontinuad|устарев|弃用|废弃|棄用|非推奨`},
	{model.Removal, `remov|deleted|dropped|entfernt|supprim|retiré|eliminad|rimoss|verwijderd|usunię|удален|移除|删除|削除|제거`},
	{model.DependencyChange, `dependenc|deps\b|abhängigkeit|dépendance|dipendenz|зависимост|依赖|依存`},
	{model.Documentation, `docs?\b|document|dokument|документац|文档|文檔|ドキュメント|문서`},
	{model.Performance, `perf\b|performance|optimi[sz]|speed|leistung|rendimiento|desempenho|производительн|性能|パフォーマンス`},
	{model.Bug, `bug|fix|hotfix|patch changes|regression|behoben|fehler|korrektur|corrig|correct|correcci|correç|correzion|corrett|arregl|solucionad|opgelost|napraw|poprawk|исправ|修复|修復|修正|수정`},
	{model.APIChange, `api changes?`},
	{model.Feature, `feat|add(ed|itions?|s)?\b|new\b|enhancement|improve|minor changes|hinzugefügt|neu(e|es|erungen)?\b|verbesser|ajout|nouve|amélior|fonctionnalit|añadid|agregad|nuev|novedad|mejora|adicionad|novidade|novos?\b|melhori|aggiunt|novità|toegevoegd|nieuw|dodan|now[ey]\b|добавлен|нов(ое|ые)|улучшен|新增|新特性|新功能|添加|优化|改进|追加|新機能|改善|추가`},
}

var kindPatterns = func() []*regexp.Regexp {
	patterns := make([]*regexp.Regexp, len(kindWords))
	for i, row := range kindWords {
		patterns[i] = regexp.MustCompile(`(?:^|[^a-zà-ÿа-я])(?:` + row.words + `)`)
	}
	return patterns
}()

var (
	breakingWords     = regexp.MustCompile(`breaking|incompatib|inkompatib|major changes|action required|upgrade notes|upgrading|migration (guide|notes)|rupture|несовместим|非兼容|不兼容|破坏性|破壊的|互換性のない|💥`)
	notBreaking       = regexp.MustCompile(`\b(?:non|no|not)[- ]breaking`)
	breakingParagraph = regexp.MustCompile(`^[*_\W]*BREAKING[ -]CHANGES?[*_]*:[*_]*\s+\S`)
	peopleHeading     = regexp.MustCompile(`^\W*(?:(?:new )?contributors|committers(?:: \d+)?|credits|thanks|acknowledge?ments)$`)
	otherReleases     = regexp.MustCompile(`(?i)^(?:prior|previous|older|earlier|past|recent) (?:releases?|versions?|change ?logs?|changes)`)
	looksNumbered     = regexp.MustCompile(`^\[?[vV]?\d+\.(?:\d+\.)?[xX?]\b.*\d{4}`)
)

// meaningOf returns what a heading or label says. A long one is a sentence, and says nothing.
func meaningOf(title string) draft.Meaning {
	title = strings.ToLower(title)
	if len(strings.Fields(title)) > 5 {
		return draft.Meaning{}
	}
	meaning := draft.Meaning{ActionRequired: isBreaking(title)}
	if peopleHeading.MatchString(title) {
		return meaning
	}
	for i, pattern := range kindPatterns {
		if pattern.MatchString(title) && !strings.Contains(title, "what's new") {
			meaning.Kind = kindWords[i].kind
			break
		}
	}
	return meaning
}

func isBreaking(lower string) bool {
	return breakingWords.MatchString(lower) && !notBreaking.MatchString(lower)
}

// prefixKinds gives the kind of a bullet that starts with a word and a colon, as
// "Fix:" and "feat(cli):" do. Any other word there is a scope or plain text.
var prefixKinds = map[string]model.Kind{
	"feat": model.Feature, "feature": model.Feature, "new": model.Feature, "add": model.Feature, "added": model.Feature, "enhancement": model.Feature, "improvement": model.Feature, "improved": model.Feature,
	"fix": model.Bug, "fixed": model.Bug, "fixes": model.Bug, "bug": model.Bug, "bugfix": model.Bug, "bug fix": model.Bug,
	"perf": model.Performance, "performance": model.Performance, "docs": model.Documentation, "doc": model.Documentation,
	"deps": model.DependencyChange, "upgrade": model.DependencyChange, "security": model.Security,
	"deprecated": model.Deprecation, "deprecate": model.Deprecation, "deprecation": model.Deprecation, "removed": model.Removal, "remove": model.Removal,
	"chore": model.Other, "refactor": model.Other, "test": model.Other, "tests": model.Other, "ci": model.Other, "build": model.Other, "style": model.Other, "revert": model.Other,
	"change": model.Other, "changed": model.Other, "note": model.Other, "warning": model.Other, "breaking": model.Other, "breaking change": model.Other, "breaking changes": model.Other,
}
