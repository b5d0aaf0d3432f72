// Package version parses and orders the version numbers that changelogs use.
package version

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// Scheme settles what a bare numeric suffix means.
type Scheme int

const (
	// Semantic puts 1.0.2-1 before 1.0.2.
	Semantic Scheme = iota
	// Kotlin puts 1.0.2-1 after 1.0.2: it is a later fix.
	Kotlin
)

// Version is a parsed version. The zero value is not valid.
type Version struct {
	text, line string
	class      class
	numbers    []int
	stage      stage
	suffix     []string // lower-case words and numbers after the numbers
}

type class int

const (
	unversioned class = iota
	numbered
	unreleased
)

// The two releases that have no number: the oldest and the newest of all.
var (
	Unversioned = Version{text: "Unversioned", line: "Unversioned", class: unversioned}
	Unreleased  = Version{text: "Unreleased", line: "Unreleased", class: unreleased}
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
	"rc": candidate, "cr": candidate, "c": candidate,
	"final": final, "release": final, "ga": final, "stable": final,
	"post": followUp, "p": followUp, "patch": followUp, "hotfix": followUp, "sp": followUp, "fix": followUp,
}

// Pattern matches a version without its leading v, for use inside other expressions.
const Pattern = `\d{1,14}(?:\.\d{1,14}){1,5}(?:(?:[-.+_~]?[A-Za-z]|[-+]\d)[0-9A-Za-z]*(?:[-.+_][0-9A-Za-z]+)*)?`

const maxLength = 80

var (
	shape  = regexp.MustCompile(`^(?i:v\.?|go)?((\d{4}-\d\d-\d\d|\d{1,14}(?:\.\d{1,14}){0,5})((?:[-.+_~]?[0-9A-Za-z]+)*))$`)
	tokens = regexp.MustCompile(`[a-z]+|\d+`)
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
	match := shape.FindStringSubmatch(text)
	if match == nil {
		return Version{}, false
	}
	v := Version{text: match[1], class: numbered, stage: final}
	for part := range strings.SplitSeq(strings.ReplaceAll(match[2], "-", "."), ".") {
		number, _ := strconv.Atoi(part) // the pattern admits only digits that fit
		v.numbers = append(v.numbers, number)
	}
	if v.line = strconv.Itoa(v.numbers[0]); len(v.numbers) > 1 {
		v.line += "." + strconv.Itoa(v.numbers[1])
	}
	v.suffix = tokens.FindAllString(strings.ToLower(match[3]), -1)
	if len(v.suffix) > 0 {
		if v.suffix[0] == "x" { // 1.2.x names a line
			return Version{}, false
		}
		v.stage = stageOf(match[3][0], v.suffix, scheme)
	}
	return v, true
}

func stageOf(separator byte, suffix []string, scheme Scheme) stage {
	numeric := isNumber(suffix[0])
	switch {
	case separator == '+', numeric && scheme == Kotlin:
		return followUp
	case numeric:
		return development
	}
	if suffix[0] == "pre" && len(suffix) > 1 { // RubyGems writes 1.15.0.pre.beta
		suffix = suffix[1:]
	}
	if known, ok := stages[suffix[0]]; ok {
		return known
	}
	return preview
}

func isNumber(token string) bool { return token[0] >= '0' && token[0] <= '9' }

// String returns the version as its source wrote it, less a leading v or go.
func (v Version) String() string { return v.text }

// Valid reports whether v came from Parse or is one of the special versions.
func (v Version) Valid() bool { return v.text != "" }

// Numbered reports whether v is neither Unreleased nor Unversioned.
func (v Version) Numbered() bool { return v.class == numbered }

// IsUnversioned reports whether v is Unversioned.
func (v Version) IsUnversioned() bool { return v.class == unversioned }

// Prerelease reports whether v comes before the final release of its number.
func (v Version) Prerelease() bool { return v.Numbered() && v.stage < final }

// Number returns the major (0), minor (1), patch (2) or later number; an absent one is 0.
func (v Version) Number(index int) int {
	if index < len(v.numbers) {
		return v.numbers[index]
	}
	return 0
}

// Patch reports whether v follows the first final release of its line.
func (v Version) Patch() bool {
	return v.Numbered() && (v.stage == followUp || len(v.significant()) > 2)
}

// Line returns the release line, such as 1.27.
func (v Version) Line() string { return v.line }

// significant returns the numbers without their trailing zeros.
func (v Version) significant() []int {
	numbers := v.numbers
	for len(numbers) > 1 && numbers[len(numbers)-1] == 0 {
		numbers = numbers[:len(numbers)-1]
	}
	return numbers
}

// Key is equal for two spellings of one version, such as 1.1-RC and 1.1.0-rc.
func (v Version) Key() string {
	if !v.Numbered() {
		return v.text
	}
	var parts []string
	for _, number := range v.significant() {
		parts = append(parts, strconv.Itoa(number))
	}
	parts = append(parts, "s"+strconv.Itoa(int(v.stage)))
	for _, token := range v.suffix {
		parts = append(parts, strings.TrimLeft(token, "0"))
	}
	return strings.Join(parts, ".")
}

// Compare orders versions from oldest to newest. It returns 0 only for equal keys.
func Compare(a, b Version) int {
	if order := cmp.Or(cmp.Compare(a.class, b.class), slices.Compare(a.significant(), b.significant()), cmp.Compare(a.stage, b.stage)); order != 0 {
		return order
	}
	return slices.CompareFunc(a.suffix, b.suffix, compareTokens)
}

func compareTokens(a, b string) int {
	if isNumber(a) && isNumber(b) {
		a, b = strings.TrimLeft(a, "0"), strings.TrimLeft(b, "0")
		return cmp.Or(cmp.Compare(len(a), len(b)), cmp.Compare(a, b))
	}
	return cmp.Compare(a, b)
}
