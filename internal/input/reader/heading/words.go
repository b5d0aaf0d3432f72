package heading

import (
	"regexp"
	"slices"
	"strings"
)

// anyOf makes a pattern that matches one of the alternatives, in any case, between two other patterns.
func anyOf(before, after string, alternatives ...string) *regexp.Regexp {
	return regexp.MustCompile(`(?i)` + before + `(?:` + strings.Join(alternatives, "|") + `)` + after)
}

const (
	versionNouns = `version|ver|release|released|rel|tag|build|v|r|` +
		`versión|versão|versione|wersja|версия|版本|バージョン|버전`
	changeNouns = `summary|change ?log|changes|what.?s new|new features|new|news|release notes|notes`
	adjectives  = `patch|hotfix|minor|major|noteworthy|notable|user-visible|important|overview of|summary of`
)

var (
	// releaseWords may precede a version without casting doubt on it.
	releaseWords = anyOf(`^(?:`, `(?: (?:in|for|with|of))?(?: the)?:? ?)*$`, versionNouns, changeNouns, adjectives)
	// numberWords make a version of a number without a dot.
	numberWords = anyOf(`\b`, `$`, `version`, `release`, `build`, `changes (?:in|with)`)
	// announcement is a prefix such as "What's new in Tornado" or "libsoup changes in", with the product left over.
	announcement = anyOf(`^(\S+ )?(?:(?:`+adjectives+`) )*`, `(?: (?:in|for|with|of)\b)(.*)$`, changeNouns)
	// topicWords show that a heading is about a version rather than its start.
	topicWords = anyOf(`\b`, `\b`, `to|from|since|for|with|in|of|on|and|before|after|than|until|cve|pre$`,
		`(?:upgrad|migrat|support|compatib|requir|drop|bump|updat)\w*`)
	// rangeEnd follows the first version in a line that tells where a run of older releases is to be found.
	rangeEnd = anyOf(`^`, ` v?\d+\.\d\S* .*\pL \pL`, `(?:back )?to|through|until`)
	// emptyTitle is no code name: it says only that this is a release, or gives its year.
	emptyTitle = anyOf(`^`, `$`, `(?:final |branch |(?-i:[a-z]\S*) )?released?`, `release notes`, `change ?log`,
		`changes`, `final`, `series`, `since v?\d[\w.]*`, year, dateNouns)

	unreleased = anyOf(``, ``,
		`\b(?:unreleased|not (?:yet )?released(?: yet)?|tbc|tbd|tba|upcoming|in development|development version)\b`,
		`\((?:pending|next)\)|\[todo\]|\b(?:under development|in progress|to be released|unpublished)\b|\$NEXT\b`,
		`^next (?:release|version)\b|\breleased?(?: date)?: not yet\b`,
		`unveröffentlicht|(?:noch )?nicht veröffentlicht|in entwicklung`,
		`non publiée?s?|pas encore publiée?|à venir|à paraître|en (?:cours de )?développement`,
		`no (?:publicad|lanzad|liberad)[oa]s?|sin (?:publicar|lanzar|liberar)|en desarrollo`,
		`não (?:lançad|publicad|liberad)[oa]s?|em desenvolvimento|non (?:rilasciat|pubblicat)[oaie]|in sviluppo`,
		`(?:nog )?niet (?:uitgebracht|gepubliceerd)|onuitgebracht|in ontwikkeling|nie ?(?:wydan|opublikowan)[eay]`,
		`не ?(?:выпущен|издан|опубликован)\pL*|в разработке`,
		`尚?未[发發][布佈]|待[发發][布佈]|开发中|未リリース|未公開|미출시|미배포|출시 예정`)
	unnumbered = anyOf(`^\W*`, `\W*$`,
		`(?:(?:change ?log|changes)(?: in| for)?(?: the)? )?`+
			`(?:master|main|head|next|dev|develop|trunk|vnext|pending|current|wip)(?: release| version| branch)?`,
		`(?:version |v)?x\.[xy](?:\.[xz])?(?: \(.*)?|[%$@{(<]+(?:next.?)?version\b.*`,
		`git(?: master| main| head)?|(?:latest|next|pending) changes|working version|development`,
		`(?:[\w.]+\W+){0,2}UNRELEASED(?:\W+\w+){0,2}`,
		`noteworthy changes in (?:release|version) [?x]+\.[?x]+.*`)
)

// isUnnumbered reports whether a heading without a version stands for the next release.
func isUnnumbered(plain string) bool {
	return unnumbered.MatchString(unreleased.ReplaceAllString(plain, "UNRELEASED"))
}

func isAnnouncement(prefix string) bool {
	match := announcement.FindStringSubmatch(prefix)
	if match == nil || topicWords.MatchString(match[1]+strings.TrimSuffix(match[2], " in")) {
		return false
	}
	return len(strings.Fields(match[1]+match[2])) <= maxPrefixWords+1
}

var (
	yankedWords = []string{"yanked", "withdrawn", "retracted"}
	yankedMark  = anyOf(`[\[(*]*\b`, `\b[\])*]*`, yankedWords...)
	// midPhrase is the end of what precedes the word in "Replaces yanked 2.4.0" and "2.4.0 was yanked".
	midPhrase = regexp.MustCompile(`(?:\pL|\d\.\d+,?) $`)
	// ownSubject is the end of what precedes the word when it is said of the heading's own release.
	ownSubject = regexp.MustCompile(`(?i)(?:^|[^\w\s]\s*)\s*(?:(?:this|release|version|was|is|has|been|now|later) )+$`)
	// otherObject follows the word when it is said of another release.
	otherObject = regexp.MustCompile(`(?i)^ (?:version |release )?v?\d+\.\d+(?:\.\d+)?(?:$|[^\d.])`)
)

// cutYanked takes out the word that says that the release was withdrawn, from before or after its version.
func cutYanked(before, after string) (string, string, bool) {
	lower := strings.ToLower(before + after)
	if !slices.ContainsFunc(yankedWords, func(word string) bool { return strings.Contains(lower, word) }) {
		return before, after, false
	}
	if rest := yankedMark.ReplaceAllString(before, " "); rest != before && !topicWords.MatchString(rest) {
		return rest, after, true
	}
	for _, span := range yankedMark.FindAllStringIndex(after, -1) {
		head, mark, tail := after[:span[0]], after[span[0]:span[1]], after[span[1]:]
		_, undated := cutDate(head)
		bracketed := strings.ContainsAny(mark[:1], "[(*")
		setOff := bracketed && !otherObject.MatchString(tail) || mark == strings.ToUpper(mark)
		ours := !midPhrase.MatchString(undated) || ownSubject.MatchString(undated)
		if setOff || ours && !otherObject.MatchString(tail) {
			return before, head + " " + tail, true
		}
	}
	return before, after, false
}
