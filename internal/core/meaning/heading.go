package meaning

import (
	"regexp"
	"slices"
	"strings"

	"relnotes/internal/core/model"
)

// kindWords gives the words that make a heading, label or tag a kind. The
// first row that matches wins, so "Security fixes" is not a bug fix. A word
// matches where a word starts; those of scripts without spaces match anywhere.
var kindWords = []struct {
	kind    model.Kind
	pattern *regexp.Regexp
}{
	{model.KnownIssue, atWord(`known (issue|problem|bug|limitation)|bekannte|problèmes connus|已知问题|既知の`)},
	{model.Security, atWord(`security|vulnerabilit|sicherheit|sécurité|seguridad|segurança|sicurezza|` +
		`beveiliging|bezpieczeństw|безопасност|安全|セキュリティ|보안`)},
	{model.Deprecation, atWord(`(for|pending|future|upcoming|planned|be) remov`)},
	{model.Removal, atWord(`remov|deleted|dropped|defunct|expired deprec|entfernt|supprim|retiré|eliminad|rimoss|` +
		`verwijderd|usunię|удален|移除|删除|削除|제거`)},
	{model.Deprecation, atWord(`deprecat|obsolet|obsolèt|veraltet|dépréci|descontinuad|устарев|弃用|废弃|棄用|非推奨`)},
	{model.DependencyChange, atWord(`dependenc|deps\b|abhängigkeit|dépendance|dipendenz|зависимост|依赖|依存`)},
	{model.Documentation, atWord(`docs?\b|document|dokument|документац|文档|文檔|ドキュメント|문서`)},
	{model.Performance, atWord(`perf\b|performance|optimi[sz]|speed|leistung|rendimiento|desempenho|` +
		`производительн|性能|パフォーマンス`)},
	{model.Bug, atWord(`bug|fix([^t]|$)|hotfix|patch changes|regression|behoben|fehler|korrektur|corrig|` +
		`correct|correcci|correç|correzion|corrett|arregl|solucionad|opgelost|napraw|poprawk|исправ|修复|修復|` +
		`修正|수정`)},
	{model.APIChange, atWord(`api changes?`)},
	{model.Feature, atWord(`feat|add(ed|itions?|s)?\b|new\b|enhancement|improve|minor changes|hinzugefügt|` +
		`neu(e|es|erungen)?\b|verbesser|ajout|nouve|amélior|fonctionnalit|añadid|agregad|nuev|novedad|` +
		`mejora|adicionad|novidade|novos?\b|melhori|aggiunt|novità|toegevoegd|nieuw|dodan|now[ey]\b|` +
		`добавлен|нов(ое|ые)|улучшен|新增|新特性|新功能|添加|优化|改进|追加|新機能|改善|추가`)},
}

func atWord(words string) *regexp.Regexp {
	return regexp.MustCompile(`(?:^|[^a-zà-ÿа-я])(?:` + words + `)`)
}

// callForCare is a word that opens a heading as a warning sign does.
const callForCare = `^\W*(?:caution|attention|achtung|atención|atenção|attenzione|внимание) *(?:[!:]|$)`

var (
	// actionHeading is a short heading by which an author says that users must look at what follows.
	actionHeading = regexp.MustCompile(breakingWords + `|\bbreak(?:ing| changes)|incompatib|must read|for upgraders|` +
		`(?:upgrade|update|aktualisierungs|migrations)-?hinweise|` +
		`\b(?:upgrad(?:e|ing)|migrati(?:on|ng)|porting) (?:note|guide|step|instruction|checklist|warning|consideration)|` +
		`^\W*(?:upgrading|updating|migrati(?:on|ng))(?:\W*$| from| to)|\b(?:before|how to) (?:you )?(?:upgrad|migrat)|` +
		callForCare + `|^\W*(?:critical issues|升级指南|迁移指南|升级注意|移行ガイド)`)
	// breakingPhrase is clear enough to count in a heading of any length.
	breakingPhrase = regexp.MustCompile(`(?:breaking|incompatible)(?: \w+)? changes?\b|action required|` +
		`^\W*incompatibilit|` + callForCare)
	cautionHeading = regexp.MustCompile(`behaviou?r(?:al)? (?:changes?|differences)|changes? (?:in|of) behaviou?r|` +
		`compatibility (?:notes?|changes?)|^\W*(?:important not(?:ic)?es?|warning)\W*$`)
	notBreaking  = regexp.MustCompile(`\b(?:non|no|not|without)[- ]?(?:an? |any )?(?:breaking|incompatib)`)
	choreHeading = regexp.MustCompile(`^\W*(?:(?:misc\w*|other|code|repo\w*|project|trivial)[ /])?(?:chores?|` +
		`internals?|ci|` +
		`continuous integration|tests?|testing|refactor\w*|maintenance|housekeeping|clean ?ups?|build system|` +
		`infrastructure|contributor-facing|miscellaneous tasks|under the hood|development)(?: changes| updates)?\W*$`)
	// kindNoun shows that a long heading names a kind of change, if it is among its first words or is its last.
	kindNoun = regexp.MustCompile(`^(?:(?:bug)?fixes|features|improvements|enhancements|removals|deprecations|` +
		`additions|vulnerabilities|optimi[sz]ations),?$`)
	conjunction = regexp.MustCompile(` (?:and|or|und|et|y|e|en|i|и) |[&/,+、和与及]`)
	// remark is what a heading adds in brackets or after a colon.
	remark = regexp.MustCompile(`[(:：].*`)
)

// maxLabelWords is the length up to which any word of a heading counts. A longer one is mostly a sentence.
const maxLabelWords = 5

// OfHeading returns what a heading, a label or a tag says in any project. Its words outrank its emoji.
func OfHeading(title string) Sense {
	pictured, title := cutEmoji(strings.ToLower(title))
	words := strings.Fields(title)
	switch {
	case title == "":
		return pictured
	case choreHeading.MatchString(title):
		return chore
	}
	breaks := breakingPhrase
	if len(words) <= maxLabelWords {
		breaks = actionHeading
	}
	sense := kindsOf(title)
	sense.ActionRequired = pictured.ActionRequired || breaks.MatchString(title) && !notBreaking.MatchString(title)
	sense.cautions = cautionHeading.MatchString(title)
	return sense
}

// kindsOf reads a heading without its remark first, as in "Removed features (previously deprecated)".
func kindsOf(title string) Sense {
	for _, label := range []string{remark.ReplaceAllString(title, ""), title} {
		words := strings.Fields(label)
		if len(words) > maxLabelWords {
			label = labelIn(words)
		}
		var kinds []model.Kind
		for _, part := range conjunction.Split(label, -1) {
			if kind := kindOf(part); kind != "" && !slices.Contains(kinds, kind) {
				kinds = append(kinds, kind)
			}
		}
		switch {
		case len(kinds) > 1:
			return Sense{Kind: kinds[0], OrKind: kinds[1]}
		case len(kinds) == 1:
			return Sense{Kind: kinds[0]}
		}
	}
	return Sense{}
}

var whatsNew = regexp.MustCompile(`what(?:.s| is) new`)

func kindOf(label string) model.Kind {
	if whatsNew.MatchString(label) {
		return ""
	}
	for _, row := range kindWords {
		if row.pattern.MatchString(label) {
			return row.kind
		}
	}
	return ""
}

// labelIn returns the words that name a kind in a heading such as "Bug fixes since the last release candidate".
func labelIn(words []string) string {
	const firstWords = 3
	if i := slices.IndexFunc(words[:firstWords], kindNoun.MatchString); i >= 0 {
		return strings.Join(words[:i+2], " ")
	}
	if kindNoun.MatchString(words[len(words)-1]) {
		return strings.Join(words[len(words)-2:], " ")
	}
	return ""
}
