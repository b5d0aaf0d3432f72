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
	// renumbered is set when the project began to count anew before it, as from 2024.03.1 to 1.0.0.
	renumbered bool
	epoch      int // the 1 of PEP 440's 1!0.5 and of Debian's 1:0.5
	numbers    []int
	stage      stage
	suffix     []string // the lower-case words and numbers after the numbers, and the + that starts a build
	// lettered is set when the suffix is only a letter joined to the numbers, as in 1.1.1w.
	lettered bool
	// alias is the word that it has in place of rc, as PEP 440 reads 1.0pre2 as the second candidate.
	alias string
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

// IsDebian reports whether v was read as dpkg reads versions.
func (v Version) IsDebian() bool { return v.class == packaged }

// IsRenumbered reports whether v is part of a numbering that came after a higher one.
func (v Version) IsRenumbered() bool { return v.renumbered }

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

// AsRenumbered returns v as part of a numbering that came after a higher one. Its key stays the same.
func (v Version) AsRenumbered() Version {
	v.renumbered = true
	return v
}

// Series returns what SemVer keeps compatible: the major version, such as 2, or before 1.0 the line, such as 0.27.
// It is empty for a date and for a version with no number, which promise nothing.
func (v Version) Series() string {
	const leastYear = 1000
	switch {
	case !v.Numbered() || v.Number(0) >= leastYear:
		return ""
	case v.Number(0) == 0:
		return v.line
	}
	major, _, _ := strings.Cut(v.line, ".")
	return major
}

// Successors returns the first final version after v in its line, and the first of the next line. They stand
// for the versions that a project may have and its sources do not list. Debian's order has no such steps.
func (v Version) Successors() []Version {
	const minor, patch = 1, 2
	if v.class != numbered {
		return nil
	}
	last := max(patch, len(v.numbers)-1)
	inLine := v.stepped(last, 1)
	if v.stage < final {
		inLine = v.stepped(last, 0)
	}
	return []Version{inLine, v.stepped(minor, 1)}
}

// stepped returns the final version that has v's numbers up to an index, with a step added to the last of them.
func (v Version) stepped(index, step int) Version {
	var parts []string
	for i := range index {
		parts = append(parts, strconv.Itoa(v.Number(i)))
	}
	dotted := strings.Join(append(parts, strconv.Itoa(v.Number(index)+step)), ".")
	next := Version{text: dotted, class: numbered, renumbered: v.renumbered, stage: final}
	next.setNumbers(strconv.Itoa(v.epoch), "!", dotted)
	if v.epoch > 0 {
		next.text = strconv.Itoa(v.epoch) + "!" + dotted
	}
	return next
}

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
		return strings.Join(parts, " ") + v.alias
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
