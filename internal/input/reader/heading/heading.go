// Package heading chooses the blocks that start releases, and reads their versions, dates and products.
package heading

import (
	"regexp"
	"strings"
	"unicode"

	"relnotes/internal/core/version"
	"relnotes/internal/input/markdown"
)

// Start is a block that may start a release.
type Start struct {
	version version.Version
	plain   string
	prefix  string // the words before the version
	product string // those of them that name a product
	title   string // the words after it
	yanked  bool
	date    date
	// announced is set when the prefix is empty or says that changes follow, as "What's new in Rails" does.
	announced bool
	// setOff is set when a sign parts the version from the title.
	setOff bool
	// clear is set when no word casts doubt on it, as "Rails" does in "Rails 7.1" and "migration" in "2.0 migration".
	clear bool
	// whole is set for a version such as 42, which any number could be mistaken for, and byDate for a date.
	whole, byDate bool
	// pending is set when the version is said not to be released yet, and undecided when its date is still a blank.
	pending, undecided bool
	// planned is the version that it named, once it is settled as Unreleased.
	planned version.Version

	surroundings
}

// surroundings are the facts about a start that its line alone does not give.
type surroundings struct {
	index       int
	block, next markdown.Block
	// held is the rest of its block, and wraps is set when its first paragraph has further lines.
	held  []markdown.Block
	wraps bool
	// datedAbove is set when its date is in the block before it.
	datedAbove bool
	// tagged is set when a tag names its version, and offLine when the file's name is of another release line.
	tagged, offLine bool
	// above is the nearest likely start before it, and over the one in the very next block.
	above, over *Start
	// alike is the number of starts that have its shape.
	alike, score int
}

var (
	versionWord = regexp.MustCompile(
		`(?:^|[\s\[(@/_:#-]|[^\x00-\x7f]|(?i:ver|version|rel)\.)((?i:v\.?\s?|go)?` + version.Pattern + `|[vV]\d+\b)`)
	// wholeNumber is a version without a dot. Nothing but a date or a title that is set off may follow it.
	wholeNumber = regexp.MustCompile(`(?:^|[\s\[])r?(\d{1,14}(?:[a-z]|[.-]?(?:alpha|beta|rc)[.\d]*)?)\]?` +
		`(?:[\s:\p{So}\x{FE0F}]*$|\s+[-–—(\[/|]|[:,]\s)`)
	spacedStage = regexp.MustCompile(
		`^[ @-]+\(?(?i:(alpha|beta|rc|preview|milestone|release candidate))[ .-]?(\d*)\)?(?:[\s?:,]|$)`)
	// versionRange is the "from 1.0 to" of "Changes from 1.0 to 1.1", a heading that starts 1.1.
	versionRange = regexp.MustCompile(
		`(?i)^(.*?\b(?:chang|new|difference)\w*\b.*?)\b(?:from|between)\b.*?\d\S*(?: \(.*?\))? (?:to|and|->|→) `)
	bareRange = regexp.MustCompile(`(?i)^(?:from )?((?:version )?)v?\d+\.\d\S* (?:to|-+>|→|=>) (v?\d+\.\d)`)
	// aside is a commit's id or an email address, which is neither a product nor a title.
	aside = regexp.MustCompile(`,? \b[0-9a-f]{40}\b|<?\b[\w.+-]+@[A-Za-z][\w-]*(?:\.[A-Za-z][\w-]*)+>?\.?`)
)

const (
	trim           = " \t-–—:：/|,.·•*_()[]（）【】"
	maxPrefixWords = 3
	// maxPendingWords keeps a sentence that says "upcoming" from being taken for the next release.
	maxPendingWords = 8
)

// parse reads a line's plain text, and returns nil unless it may start a release.
func parse(plain string, scheme version.Scheme) *Start {
	start := &Start{plain: aside.ReplaceAllString(plain, "")}
	line, undecided := cutBlankDate(withoutRange(start.plain))
	before, text, after, found := start.cutVersion(line)
	if !found && len(strings.Fields(line)) > maxPendingWords {
		return nil
	}
	if !found {
		start.version, start.clear = version.Unreleased, true
		if unreleased.MatchString(line) {
			_, line = cutDate(line) // It is the day for which the release is planned.
		}
		if !isUnnumbered(line) && (!undecided || words(line) != "") {
			return nil
		}
		return start
	}
	var ok bool
	start.version, ok = version.Parse(text, scheme)
	before, after, start.yanked = cutYanked(before, after)
	start.pending = unreleased.MatchString(before + " " + after)
	before = unreleased.ReplaceAllString(before, "")
	start.prefix = words(before)
	if !isSignedBefore(plain, text) {
		start.product = productIn(before)
	}
	if !start.pending {
		start.readRest(after)
	}
	start.undecided = undecided && !start.Dated()
	isTag := strings.ContainsAny(before[max(0, len(before)-1):], "@/") && !strings.Contains(start.prefix, " ")
	isPlain := releaseWords.MatchString(start.prefix)
	start.announced = isPlain || isAnnouncement(start.prefix)
	start.clear = (isPlain || isTag) && !start.runsOn()
	if !ok || start.pending && len(strings.Fields(plain)) > maxPendingWords || !start.mayIntroduce() {
		return nil
	}
	return start
}

// isSignedBefore reports whether an email address stands before a version, so that the name there is a person's.
func isSignedBefore(plain, version string) bool {
	before, _, _ := strings.Cut(plain, version)
	return strings.Contains(before, "@") && aside.MatchString(before)
}

// parseDated reads a heading of a file that names its releases by their dates.
func parseDated(plain string) *Start {
	when, rest := cutDate(plain)
	iso, ok := when.resolve("")
	if !ok {
		return nil
	}
	named, _ := version.Parse(iso, version.Semantic) // Every ISO date is a version.
	return &Start{version: named, plain: plain, title: words(rest), date: when, byDate: true, announced: true}
}

// parseDebian reads the heading that the Debian syntax makes: a version, and then a date or "UNRELEASED".
func parseDebian(plain string) *Start {
	text, after, _ := strings.Cut(plain, " ")
	parsed, ok := version.Parse(text, version.Debian)
	if !ok || !parsed.Numbered() {
		return nil
	}
	start := &Start{version: parsed, plain: plain, clear: true, pending: unreleased.MatchString(after)}
	start.date, _ = cutDate(after)
	return start
}

// withoutRange leaves only the later of the two versions that a heading names.
func withoutRange(plain string) string {
	if strings.Count(plain, ".") < 2 && !strings.Contains(strings.ToLower(plain), "between") {
		return plain
	}
	return bareRange.ReplaceAllString(versionRange.ReplaceAllString(plain, "${1}in "), "$1$2")
}

// cutVersion finds the version in a heading. It takes out a date that could be mistaken for one.
func (s *Start) cutVersion(rest string) (before, text, after string, found bool) {
	span := versionWord.FindStringSubmatchIndex(rest)
	first, undated := cutDate(rest)
	if first.found() && (span == nil || precedesVersion(first, rest, undated, span[2])) {
		s.date, rest = first, undated
		span = versionWord.FindStringSubmatchIndex(rest)
	}
	if span == nil {
		span = wholeNumber.FindStringSubmatchIndex(rest)
		s.whole = span != nil
	}
	if span == nil {
		return "", "", "", false
	}
	before, after = rest[:span[2]], rest[span[3]:]
	text = strings.ReplaceAll(rest[span[2]:span[3]], " ", "")
	own, bare := cutDate(text)
	if own.found() && len(strings.Trim(bare, trim)) >= len("1.2") && !strings.Contains(own.text, ".") {
		text, after = strings.Trim(bare, trim), own.text+after // 1.2.0-2024-01-31
	}
	if stage := spacedStage.FindStringSubmatch(after); stage != nil {
		text += "-" + strings.ReplaceAll(strings.ToLower(stage[1]), "release candidate", "rc") + stage[2]
		after = after[len(stage[0]):]
	}
	return before, text, after, true
}

// precedesVersion reports whether a date stands before the version, which seemed to start at an offset.
// A date with dots is itself a calendar version, unless another version follows.
func precedesVersion(first date, text, undated string, offset int) bool {
	if strings.Index(text, first.text) > offset {
		return false
	}
	_, others := cutDate(undated)
	return versionWord.MatchString(others) || !strings.Contains(first.text, ".")
}

// readRest takes the date and the title from what follows the version.
func (s *Start) readRest(after string) {
	s.setOff = strings.IndexAny(strings.TrimLeft(after, " ]"), "-–—:(/|（[,") == 0
	if !s.Dated() {
		s.date, after = cutDate(after)
	}
	title := words(after)
	if emptyTitle.MatchString(title) {
		s.setOff = true
		return
	}
	s.title = words(danglingDateWords.ReplaceAllString(title, ""))
}

// mayIntroduce reports whether the words before the version announce it, or are few enough to be a name.
func (s *Start) mayIntroduce() bool {
	count := len(strings.Fields(s.prefix))
	isShort := count <= maxPrefixWords || count == maxPrefixWords+1 && numberWords.MatchString(s.prefix)
	return s.announced || isShort && (s.Dated() && !s.whole || !topicWords.MatchString(s.prefix))
}

func isWordCharacter(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

// words returns text without the punctuation and emoji around it.
func words(text string) string {
	text = strings.TrimFunc(text, func(r rune) bool { return !isWordCharacter(r) })
	for _, pair := range []string{"()", "[]"} {
		opener, closer := pair[:1], pair[1:]
		opens, closes := strings.Index(text, opener), strings.Index(text, closer)
		if closes >= 0 && (opens < 0 || closes < opens) {
			text = text[:closes] + text[closes+1:]
		}
		if strings.Count(text, opener) > strings.Count(text, closer) {
			text += closer
		}
	}
	return strings.Join(strings.Fields(text), " ")
}

// Bare reports whether the heading is a version and, at most, a date.
func (s *Start) Bare() bool { return s.prefix == "" && s.title == "" && s.isNumbered() && !s.pending }

// Sure reports whether the heading's words alone show that it starts a release.
func (s *Start) Sure() bool { return s.clear || s.pending || s.Dated() }

// Dated reports whether the heading has a date.
func (s *Start) Dated() bool { return s.date.found() }

// hasTime reports whether the heading says anything of when the release came or will come.
func (s *Start) hasTime() bool {
	return s.Dated() || s.undecided || s.pending || monthAndYear.MatchString(s.title)
}

// Version returns the version that the heading names.
func (s *Start) Version() version.Version { return s.version }

// Line returns the number of the heading's line, and its plain text.
func (s *Start) Line() (int, string) { return max(s.block.Line, 1), s.plain }
