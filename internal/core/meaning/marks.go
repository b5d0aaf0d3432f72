package meaning

import (
	"regexp"
	"slices"
	"strings"
)

// breakingWords say that something breaks, in the languages that we read, wherever they stand as a label.
const breakingWords = `\bbreaking(?:[ -]api)?(?:[ -]changes?)?|\b(?:bc|api|abi|compatibility)[ -]breaks?\b|` +
	`\bbreaks? bc\b|` +
	`\b(?:backwards?[ -])?incompatib(?:le|ilit(?:y|ies))(?: api)?(?: changes?)?|\bnot backwards?[ -]compatible|` +
	`\b(?:user |manual )?(?:actions?|migration)[ -]required|\brequired actions?|semver-major|` +
	`inkompatib\pL+(?: änderung\pL*)?|nicht (?:abwärts|rückwärts)kompatibel|rupture(?: de compatibilité)?|` +
	`non rétrocompatibles?|` +
	`changements? (?:cassants?|incompatibles?)|cambios? (?:incompatibles?|disruptivos?)|` +
	`(?:mudanças?|alteraç\pL+) incompatíve\pL+|modifi\pL+ incompatib(?:ile|ili)|` +
	`(?:обратно )?несовместим\pL+(?: изменени\pL+)?|` +
	`ломающ\pL+ изменени\pL+|(?:不向[下后]|不|非)兼容(?:性?(?:变更|更新|改动))?|破坏[性式](?:变更|更新|改动)?|` +
	`破壊的(?:な?変更)?|(?:後方|下位)?互換性?[のが]ない(?:変更)?|重大变更|호환(?:되지 않는|성이 깨지는) 변경|💥`

// hedges may stand before those words.
const hedges = `(?:(?:(?:potential|possibl|slight|minor|technical|major|small|important)\w*|semver|soft)[ -])*`

var (
	// markRoots holds a part of every mark, so that most notes are spared the patterns.
	markRoots = strings.Fields("break ncompat nkompat compatible kompatibel required semver-major 重大 [bc] bc: !!! rupture cassant disruptiv " +
		"несовмест ломающ 兼容 破坏 破壊 互換 호환 💥")
	// markLabel is in brackets or emphasis, or opens a line and is set off from what follows.
	markLabel = regexp.MustCompile(`(?:^[^\pL\x60]*(?:\[[^\]]*\]\W*|[\w -]{1,30}:\W*)?|[*_\[(（【]\PL{0,8}|[.!—] \W*)` +
		hedges + `(?:` + breakingWords + `)(?: in [\w.]+)?(?: ?[*_\])）】:：!]|\\\]| [-–—/]+ |\.?$)`)
	// plainMark says so wherever it stands.
	plainMark = regexp.MustCompile(`BREAKING|ACTION[ -]REQUIRED|不向[下后]兼容|破坏[性式](?:变更|更新|改动)|破壊的な?変更|` +
		`(?:後方|下位)互換性?[のが](?:ない|ありません)|nicht (?:abwärts|rückwärts)kompatibel|non rétrocompatible|` +
		`^\\?\[BC\\?\]|^BC: |^\\?\[?!!!`)
	emptyMark = regexp.MustCompile(`changes?[*_]*:?[*_\s-]*(?:none|n/a|no|nothing)(?: known)?[\s*_.!]*$`)
	// underscores are those of emphasis, and not those inside a name.
	underscores = regexp.MustCompile(`\b_+|_+\b`)
	codeSpan    = regexp.MustCompile("(?s)```.*?```|`[^`]+`")
	// lineStart is where a paragraph or a nested bullet starts.
	lineStart = regexp.MustCompile(`\n\s*\n|\n[\s>]*(?:[-*+]|\d+\.) `)
	// footerStart is a label at the start of a line, which starts a stretch even with no blank line above it.
	footerStart = regexp.MustCompile(`\n[\s>]*([*_]*(?:BREAKING|Breaking|ACTION|Action))`)
)

// isMarked reports whether a text has a tag, a label or a footer that says that it breaks something.
func isMarked(markdown string) bool {
	lower := strings.ToLower(markdown)
	if !slices.ContainsFunc(markRoots, func(root string) bool { return strings.Contains(lower, root) }) {
		return false
	}
	if emptyMark.MatchString(lower) || strings.HasPrefix(lower, "revert ") && !strings.Contains(lower, "\n") {
		return false
	}
	markdown = footerStart.ReplaceAllString(codeSpan.ReplaceAllString(markdown, "``"), "\n\n$1")
	return slices.ContainsFunc(lineStart.Split(markdown, -1), hasMark)
}

func hasMark(stretch string) bool {
	stretch = strings.Join(strings.Fields(stretch), " ")
	lower := strings.ToLower(underscores.ReplaceAllString(stretch, "*"))
	return (plainMark.MatchString(stretch) || markLabel.MatchString(lower)) && !notBreaking.MatchString(lower)
}

// IsMark reports whether a label says only that something breaks.
func IsMark(label string) bool { return isMarked("[" + label + "]") }

var nothing = regexp.MustCompile(`(?i)^\W*(?:none|n/a|nothing|` +
	`(?:there (?:are|is|were) )?no (?:\w+ ){0,3}(?:changes?|notes|issues|actions?|steps|removals|` +
	`deprecations)\b(?:[^.]|\.\d)*)\W*$`)

// SaysNothing reports whether a text only says that its section is empty.
func SaysNothing(text string) bool {
	const longestNothing = 80
	return len(text) <= longestNothing && nothing.MatchString(text)
}
