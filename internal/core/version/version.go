// Package version parses and orders the version numbers that changelogs use.
package version

import (
	"slices"
	"strconv"
	"strings"
)

// Version is a parsed version. The zero value is not valid.
type Version struct {
	text, line string
	class      class
	epoch      int // the 1 of PEP 440's 1!0.5 and of Debian's 1:0.5
	numbers    []int
	stage      stage
	suffix     []string // the lower-case words and numbers after the numbers, and the + that starts a build
	// lettered is set when the suffix is only a letter joined to the numbers, as in 1.1.1w.
	lettered bool
	// flagged is set when the source calls it a pre-release, whatever its text says.
	flagged bool
	// upstream and revision are the two halves of a Debian version.
	upstream, revision []run
}

// A class is the first thing that orders versions. Debian's versions have an
// order of their own, which cannot be merged with the others', so they stand apart.
type class int

const (
	unversioned class = iota
	numbered
	packaged
	unreleased
)

// The two releases that have no number: the oldest and the newest of all.
var (
	Unversioned = Version{text: "Unversioned", line: "Unversioned", class: unversioned}
	Unreleased  = Version{text: "Unreleased", line: "Unreleased", class: unreleased}
)

// String returns the version as its source wrote it, less a leading v or go.
func (v Version) String() string { return v.text }

// Valid reports whether v came from Parse or is one of the special versions.
func (v Version) Valid() bool { return v.text != "" }

// Numbered reports whether v is neither Unreleased nor Unversioned.
func (v Version) Numbered() bool { return v.class == numbered || v.class == packaged }

// IsUnversioned reports whether v is Unversioned.
func (v Version) IsUnversioned() bool { return v.class == unversioned }

// Prerelease reports whether v comes before the final release of its number, or its source says that it is one.
func (v Version) Prerelease() bool {
	return v.Numbered() && (v.flagged || v.stage < final || v.stage == followUp && v.inDevelopment())
}

// inDevelopment is true of 1.0.post1.dev2, which follows a final release and is not final itself.
func (v Version) inDevelopment() bool {
	for _, token := range v.suffix {
		if token == buildMark {
			return false
		}
		if token == developmentWord {
			return true
		}
	}
	return false
}

// AsPrerelease returns v flagged as a pre-release, as a forge may flag any tag. Its key and its order stay the same.
func (v Version) AsPrerelease() Version {
	v.flagged = true
	return v
}

// Epoch returns the number before the ! or : of a project that started its numbering anew, or 0.
func (v Version) Epoch() int { return v.epoch }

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
// It does not depend on what Settle decided, so a tag finds its release.
func (v Version) Key() string {
	switch v.class {
	case numbered:
		parts := slices.Concat([]string{v.base()}, v.suffix)
		if v.lettered {
			return strings.Join(parts, "")
		}
		return strings.Join(parts, " ")
	case packaged:
		return strconv.Itoa(v.epoch) + ":" + joinRuns(v.upstream) + " " + joinRuns(v.revision)
	}
	return v.text
}

// base returns the key of the final release that has v's numbers.
func (v Version) base() string {
	var parts []string
	for _, number := range v.significant() {
		parts = append(parts, strconv.Itoa(number))
	}
	if v.epoch > 0 {
		return strconv.Itoa(v.epoch) + "!" + strings.Join(parts, ".")
	}
	return strings.Join(parts, ".")
}
