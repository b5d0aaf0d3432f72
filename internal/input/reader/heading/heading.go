// Package heading finds the headings that start releases, and their dates.
package heading

import (
	"regexp"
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
	// announced is set when the prefix says that changes follow, as "What's new in Rails" does.
	announced bool
	// whole is set for a version such as 42, which any number could be mistaken for.
	whole bool
	// pending is set when the version is said not to be released yet, and undecided when its date is still a blank.
	pending, undecided bool
	// planned is the version that it named, once it is settled as Unreleased.
	planned version.Version
}

var (
	versionWord = regexp.MustCompile(
		`(?:^|[\s\[(@/_:#-]|[^\x00-\x7f]|(?i:ver|version|rel)\.)((?i:v\.?\s?|go)?` + version.Pattern + `|[vV]\d+\b)`)
	// wholeNumber is a version without a dot. Nothing but a date or a title that is set off may follow it.
	wholeNumber = regexp.MustCompile(`(?:^|[\s\[])r?(\d{1,14}(?:[a-z]|[.-]?(?:alpha|beta|rc)[.\d]*)?)\]?` +
		`(?:[\s:\p{So}\x{FE0F}]*$|\s+[-–—(\[/|]|[:,]\s)`)
	spacedStage = regexp.MustCompile(
		`^[ -]+\(?(?i:(alpha|beta|rc|preview|milestone|release candidate))[ .]?(\d*)\)?(?:[\s?:,]|$)`)
	// versionRange is the "from 1.0 to" of "Changes from 1.0 to 1.1", a heading that starts 1.1.
	versionRange = regexp.MustCompile(
		`(?i)^(.*?\b(?:chang|new|difference)\w*\b.*?)\b(?:from|between)\b.*?\d\S*(?: \(.*?\))? (?:to|and|->|→) `)
	bareRange = regexp.MustCompile(`(?i)^((?:version )?)v?\d+\.\d\S* (?:to|-+>|→|=>) (v?\d+\.\d)`)
	commitID  = regexp.MustCompile(`,? \b[0-9a-f]{40}\b`)
)

const (
	trim           = " \t-–—:：/|,.·•*_()[]（）【】"
	maxPrefixWords = 3
	// maxPendingWords keeps a sentence that says "upcoming" from being taken for the next release.
	maxPendingWords = 8
)

// Parse reads a heading's plain text, and reports whether it may start a release.
func Parse(plain string, scheme version.Scheme) (Start, bool) {
	if scheme == version.Debian {
		return parseDebian(plain)
	}
	start := Start{plain: plain}
	before, text, after, found := start.cutVersion(withoutRange(plain))
	if blank := blankDate.FindString(before); blank != "" { // A journal puts the date first.
		before, after = strings.Replace(before, blank, "", 1), after+" "+blank
	}
	if !found {
		start.version, start.sure = version.Unreleased, true
		return start, isUnnumbered(plain)
	}
	var ok bool
	start.version, ok = version.Parse(text, scheme)
	if !ok {
		return start, false
	}
	before, after, start.yanked = cutYanked(before, after)
	start.prefix = words(before)
	start.product = Product(unreleased.ReplaceAllString(before, ""))
	if unreleased.MatchString(after) || unreleased.MatchString(before) {
		start.pending, start.sure = true, true
		start.prefix = words(unreleased.ReplaceAllString(before, ""))
		return start, len(strings.Fields(plain)) <= maxPendingWords && start.mayIntroduce()
	}
	start.readRest(before, after)
	return start, start.sure || start.mayIntroduce()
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
		span, s.whole = wholeNumber.FindStringSubmatchIndex(rest), true
	}
	if span == nil {
		return "", "", "", false
	}
	before, after = rest[:span[2]], rest[span[3]:]
	if s.whole {
		before = strings.TrimSuffix(before, "r")
	}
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

// readRest takes the date and the title from what follows the version, and judges the heading.
func (s *Start) readRest(before, after string) {
	setOff := strings.IndexAny(strings.TrimLeft(after, " ]"), "-–—:(/|（[,") == 0
	if !s.date.found() {
		s.date, after = cutDate(after)
	}
	s.undecided = !s.date.found() && blankDate.MatchString(after)
	s.title = titleIn(after)
	isTag := strings.ContainsAny(before[max(0, len(before)-1):], "@/") && !strings.Contains(s.prefix, " ")
	plainPrefix := releaseWords.MatchString(s.prefix) || isTag && s.prefix != ""
	s.announced = plainPrefix || isAnnouncement(s.prefix)
	timed := s.date.found() || s.undecided || monthAndYear.MatchString(s.title)
	named := s.announced || s.hasShortPrefix()
	s.sure = plainPrefix && (s.title == "" || setOff || timed) || s.date.found() && named
	if s.whole {
		s.sure = s.sure && (s.date.found() && s.mayIntroduce() || numberWords.MatchString(s.prefix))
	}
}

func titleIn(after string) string {
	title := words(commitID.ReplaceAllString(after, ""))
	if dateWords.MatchString(title) || emptyTitle.MatchString(title) {
		return ""
	}
	return words(danglingDateWords.ReplaceAllString(title, ""))
}

// mayIntroduce reports whether the words before the version could lead up to a release.
func (s *Start) mayIntroduce() bool {
	if releaseWords.MatchString(s.prefix) || isAnnouncement(s.prefix) {
		return true
	}
	return s.hasShortPrefix() && !topicWords.MatchString(s.prefix)
}

// hasShortPrefix reports whether the words before the version are few enough to be a name, and perhaps "Version".
func (s *Start) hasShortPrefix() bool {
	count := len(strings.Fields(s.prefix))
	return count <= maxPrefixWords || count == maxPrefixWords+1 && numberWords.MatchString(s.prefix)
}

// parseDebian reads the heading that the Debian syntax makes: a version, and then a date or "UNRELEASED".
func parseDebian(plain string) (Start, bool) {
	text, after, _ := strings.Cut(plain, " ")
	parsed, ok := version.Parse(text, version.Debian)
	start := Start{version: parsed, plain: plain, sure: true, pending: unreleased.MatchString(after)}
	start.date, _ = cutDate(after)
	return start, ok && parsed.Numbered()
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
func (s *Start) Bare() bool {
	return s.prefix == "" && s.title == "" && s.version.Numbered() && !s.pending
}

// Sure reports whether the heading can be nothing but the start of a release.
func (s *Start) Sure() bool { return s.sure }

// Announced reports whether the words before the version, if any, say that its changes follow.
func (s *Start) Announced() bool { return s.announced }

// InSentence reports whether the version may be another thing's, as in "Zip 6.3 support" and "Update to Zip 6.3".
func (s *Start) InSentence() bool {
	return s.product != "" && !s.announced && (s.title != "" || topicWords.MatchString(s.prefix))
}

// Whole reports whether the version is a number without a dot or a v.
func (s *Start) Whole() bool { return s.whole && s.version.Numbered() }

// Dated reports whether the heading has a date.
func (s *Start) Dated() bool { return s.date.found() }

// Version returns the version that the heading names.
func (s *Start) Version() version.Version { return s.version }

// Prefix returns the words before the version.
func (s *Start) Prefix() string { return s.prefix }

// Title returns the words after the version, less its date.
func (s *Start) Title() string { return s.title }
