// Package heading finds the headings that start releases, and their dates.
package heading

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"relnotes/internal/core/version"
)

// Start is a heading that starts a release.
type Start struct {
	version version.Version
	plain   string
	prefix  string // the words before the version
	product string // those of them that name a product
	title   string // the words after it
	yanked  bool
	date    date
	// sure is unset for "Rails 7.1" or "2.0 migration": only the rest of the file can tell.
	sure bool
}

var (
	versionWord = regexp.MustCompile(`(?:^|[\s\[(@/_:#-]|[^\x00-\x7f]|(?i:ver|rel)\.)((?i:v\.?\s?|go)?` + version.Pattern + `|[vV]\d+\b)`)
	// wholeNumber is a version without a dot, which needs the word for it.
	wholeNumber = regexp.MustCompile(`^(?i:(?:version|release|build) )(\d{1,6})(?:$|\s+[-–(])`)
	spacedStage = regexp.MustCompile(`^[ -]+\(?(?i:(alpha|beta|rc|preview|milestone|release candidate))[ .]?(\d*)\)?(?:\s|$)`)
	unreleased  = regexp.MustCompile(`(?i)\b(?:unreleased|not (?:yet )?released|tbc|tbd|tba|upcoming|in development|development version|unveröffentlicht|non publié|no publicado|sin publicar|não lançado|non rilasciato)\b|未发布|未發布|未リリース|Не выпущено|Невыпущенное`)
	unnumbered  = regexp.MustCompile(`(?i)^\W*(?:(?:master|main|head|next|dev|develop|trunk|vnext)(?: release| version| branch)?|(?:[\w.]+\W+){0,2}UNRELEASED(?:\W+\w+){0,2})\W*$`)
	yankedWords = []string{"yanked", "withdrawn", "retracted"}
	yanked      = regexp.MustCompile(`(?i)[\[(*]*\b(?:` + strings.Join(yankedWords, "|") + `)\b[\])*]*`)
	// releaseWords may precede a version without casting doubt on it.
	releaseWords = regexp.MustCompile(`(?i)^(?:(?:version|ver|release|released|rel|tag|build|v|versión|versão|versione|wersja|версия|版本|バージョン|버전|changelog|changes|what.s new|new|release notes|notes|patch|hotfix|minor|major)(?: (?:in|for))? ?)*$`)
	// topicWords show that a heading is about a version rather than its start.
	topicWords = regexp.MustCompile(`(?i)\b(?:to|from|since|for|with|in|of|on|and|before|after|than|upgrad\w*|migrat\w*|support\w*|compatib\w*|requir\w*|drop\w*|bump\w*|updat\w*|cve)\b`)
)

const trim = " \t-–—:：/|,.·•*_()[]（）【】"

func parse(plain string, scheme version.Scheme) (Start, bool) {
	start := Start{plain: plain}
	rest, lower := plain, strings.ToLower(plain)
	if slices.ContainsFunc(yankedWords, func(word string) bool { return strings.Contains(lower, word) }) { // the pattern alone is slow
		rest = yanked.ReplaceAllString(plain, " ")
	}
	start.yanked = rest != plain
	span := versionWord.FindStringSubmatchIndex(rest)
	if dateFirst, remainder := cutDate(rest); dateFirst.found() && span != nil && strings.Index(rest, dateFirst.text) <= span[2] {
		// With dots it is a CalVer version, unless another version follows.
		_, undated := cutDate(remainder)
		if later := versionWord.FindStringSubmatchIndex(remainder); versionWord.MatchString(undated) || !strings.Contains(dateFirst.text, ".") {
			start.date, rest, span = dateFirst, remainder, later
		}
	}
	if span == nil {
		span = wholeNumber.FindStringSubmatchIndex(rest)
	}
	if span == nil {
		start.version, start.sure = version.Unreleased, true
		return start, unnumbered.MatchString(unreleased.ReplaceAllString(plain, "UNRELEASED"))
	}
	text, after := strings.ReplaceAll(rest[span[2]:span[3]], " ", ""), rest[span[3]:]
	if own, bare := cutDate(text); own.found() && len(strings.Trim(bare, trim)) >= 3 && !strings.Contains(own.text, ".") { // 1.2.0-2024-01-31
		text, after = strings.Trim(bare, trim), own.text+after
	}
	if stage := spacedStage.FindStringSubmatch(after); stage != nil {
		text, after = text+"-"+strings.ReplaceAll(strings.ToLower(stage[1]), "release candidate", "rc")+stage[2], after[len(stage[0]):]
	}
	start.prefix = words(rest[:span[2]])
	start.product = productIn(unreleased.ReplaceAllString(rest[:span[2]], ""))
	if unreleased.MatchString(after) || unreleased.MatchString(start.prefix) {
		start.version, start.sure, start.title = version.Unreleased, true, strings.TrimLeft(text, "vV")
		return start, len(strings.Fields(plain)) <= 6
	}
	var ok bool
	if start.version, ok = version.Parse(text, scheme); !ok {
		return start, false
	}
	setOff := strings.IndexAny(strings.TrimLeft(after, " ]"), "-–—:(/|（") == 0
	if !start.date.found() {
		start.date, after = cutDate(after)
	}
	start.title = words(dateWords.ReplaceAllString(strings.Trim(after, trim), ""))
	isTag := span[2] > 1 && strings.ContainsAny(rest[span[2]-1:span[2]], "@/") && !strings.Contains(start.prefix, " ") // @scope/name@1.2.0
	plainPrefix := isTag || releaseWords.MatchString(start.prefix)
	start.sure = plainPrefix && (start.title == "" || setOff) || start.date.found() && len(strings.Fields(start.prefix)) <= 3
	return start, start.sure || len(strings.Fields(start.prefix)) <= 3 && (plainPrefix || !topicWords.MatchString(start.prefix))
}

// words returns text without the punctuation and emoji around it.
func words(text string) string {
	text = strings.TrimFunc(text, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	if opens, closes := strings.Index(text, "("), strings.Index(text, ")"); closes >= 0 && (opens < 0 || closes < opens) {
		text = text[:closes] + text[closes+1:]
	}
	if strings.Count(text, "(") > strings.Count(text, ")") {
		text += ")"
	}
	return strings.Join(strings.Fields(text), " ")
}

// Bare reports whether the heading is a version and, at most, a date.
func (s Start) Bare() bool { return s.prefix == "" && s.title == "" && s.version.Numbered() }

// Sure reports whether the heading can be nothing but the start of a release.
func (s Start) Sure() bool { return s.sure }

// Dated reports whether the heading has a date.
func (s Start) Dated() bool { return s.date.found() }
