package version

import (
	"regexp"
	"strconv"
	"strings"
)

// Scheme says by whose rules a version is read.
type Scheme int

const (
	// Semantic covers SemVer, PEP 440 and calendar versions. It puts 1.0.2-1 before 1.0.2.
	Semantic Scheme = iota
	// Kotlin puts 1.0.2-1 after 1.0.2: it is a later fix.
	Kotlin
	// Debian reads 1:2.3-1~bpo as dpkg does.
	Debian
)

type stage int

const (
	development stage = iota
	milestone
	alpha
	beta
	preview
	candidate
	final
	followUp
)

// stages gives the stage that a suffix's word stands for. An unknown word is a preview.
var stages = map[string]stage{
	"dev": development, "snapshot": development, "nightly": development, "canary": development,
	"m": milestone, "milestone": milestone, "eap": milestone,
	"a": alpha, "alpha": alpha,
	"b": beta, "beta": beta,
	"pre": preview, "preview": preview,
	"rc": candidate, "cr": candidate, "c": candidate,
	"final": final, "release": final, "ga": final, "stable": final, "lts": final,
	"post": followUp, "rev": followUp, "r": followUp, "p": followUp, "pl": followUp, "patch": followUp,
	"hotfix": followUp, "sp": followUp, "fix": followUp,
}

// fullWords gives the word that PEP 440 lets a shorter one stand for before a number: 1.0a1 is 1.0alpha1.
var fullWords = map[string]string{"a": "alpha", "b": "beta", "c": "rc", "r": "post", "rev": "post"}

const (
	buildMark       = "+"
	developmentWord = "dev"
	candidateWord   = "rc"
	maxLength       = 80
)

// Pattern matches a version without its leading v, for use inside other expressions.
const Pattern = `(?:\d{1,4}!)?\d{1,14}(?:\.\d{1,14}){1,5}` +
	`(?:(?:[-.+_~]?[A-Za-z]|[-+_]\d)[0-9A-Za-z]*(?:[-.+_][0-9A-Za-z]+)*)?`

var (
	shape = regexp.MustCompile(`^(?i:v\.?|go)?((?:(\d{1,4})!)?(\d{4}-\d\d-\d\d|\d{1,14}(?:\.\d{1,14}){0,5})` +
		`((?:[-.+_~]?-*[0-9A-Za-z]+)(?:[-.+_~]?[0-9A-Za-z-]+)*)?)$`)
	tokens = regexp.MustCompile(`[a-z]+|\d+|\+`)
	// letter is the suffix of OpenSSL's 1.1.1w, which goes on from z with za.
	letter = regexp.MustCompile(`^(?i:z?[a-z])$`)
	// aliased is the suffix of 1.0pre2. SemVer's 1.0.0-pre.2 and RubyGems' 1.0.0.pre.2 are before any candidate.
	aliased = regexp.MustCompile(`^(?i:pre|preview)\d`)
	// wildcard is the suffix of 1.2.x, which names a line and not a release.
	wildcard = regexp.MustCompile(`^(?i:\.x)(?:$|[^A-Za-z])`)
)

// Parse reads a version, with or without a leading v or go.
func Parse(text string, scheme Scheme) (Version, bool) {
	for _, special := range []Version{Unreleased, Unversioned} {
		if strings.EqualFold(text, special.text) {
			return special, true
		}
	}
	if len(text) > maxLength {
		return Version{}, false
	}
	if scheme == Debian {
		return parseDebian(text)
	}
	match := shape.FindStringSubmatch(text)
	if match == nil || wildcard.MatchString(match[4]) {
		return Version{}, false
	}
	epoch, numbers, suffix := match[2], match[3], match[4]
	v := Version{text: match[1], class: numbered, stage: final}
	v.setNumbers(epoch, "!", strings.ReplaceAll(numbers, "-", "."))
	if suffix != "" {
		v.suffix = tokenise(suffix)
		v.lettered = letter.MatchString(suffix)
		if aliased.MatchString(suffix) {
			v.alias, v.suffix[0] = v.suffix[0], candidateWord
		}
		v.stage = v.stageIn(scheme)
	}
	if strings.Contains(numbers, "-") && v.stage < final && !v.onlyStage() {
		v.stage = final // The words after a date are a post's slug.
	}
	return v, true
}

// setNumbers fills in the epoch, the dotted numbers and the line. The patterns admit only digits that fit an int.
func (v *Version) setNumbers(epoch, epochSign, dotted string) {
	for part := range strings.SplitSeq(dotted, ".") {
		number, _ := strconv.Atoi(part)
		v.numbers = append(v.numbers, number)
	}
	v.line = strconv.Itoa(v.numbers[0])
	if len(v.numbers) > 1 {
		v.line += "." + strconv.Itoa(v.numbers[1])
	}
	v.epoch, _ = strconv.Atoi(epoch)
	if v.epoch > 0 {
		v.line = strconv.Itoa(v.epoch) + epochSign + v.line
	}
}

// tokenise cuts a suffix into words and numbers, each in one spelling.
func tokenise(suffix string) []string {
	found := tokens.FindAllString(strings.ToLower(suffix), -1)
	for i, token := range found {
		if isNumber(token) {
			found[i] = withoutZeros(token)
		}
	}
	full, isShort := fullWords[found[0]]
	if isShort && len(found) > 1 && isNumber(found[1]) {
		found[0] = full
	}
	return found
}

func withoutZeros(number string) string {
	number = strings.TrimLeft(number, "0")
	if number == "" {
		return "0"
	}
	return number
}

func (v Version) stageIn(scheme Scheme) stage {
	word := v.suffix[0]
	switch {
	case word == buildMark, isNumber(word) && scheme == Kotlin:
		return followUp
	case isNumber(word):
		return development
	case v.lettered && !v.mayBePrerelease():
		return followUp
	case word == "pre" && len(v.suffix) > 1: // RubyGems writes 1.15.0.pre.beta.
		word = v.suffix[1]
	}
	known, ok := stages[word]
	if !ok || known >= final && v.isNamed() {
		return preview
	}
	return known
}

// isNamed reports whether the suffix's first word only starts a name, as in 2.0.0-fix-login.0.
func (v Version) isNamed() bool {
	if len(v.suffix) < 2 {
		return false
	}
	second := v.suffix[1]
	return !isNumber(second) && second != buildMark && second != developmentWord
}

// onlyStage reports whether the suffix is a stage's word, with at most a number after it.
func (v Version) onlyStage() bool {
	_, known := stages[v.suffix[0]]
	return known && (len(v.suffix) == 1 || len(v.suffix) == 2 && isNumber(v.suffix[1]))
}

// mayBePrerelease is true of the letters that are also short for alpha, beta and candidate.
func (v Version) mayBePrerelease() bool {
	return v.suffix[0] == "a" || v.suffix[0] == "b" || v.suffix[0] == "c"
}

func isNumber(token string) bool { return token[0] >= '0' && token[0] <= '9' }
