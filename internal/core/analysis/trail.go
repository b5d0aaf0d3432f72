package analysis

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"relnotes/internal/core/model"
	"relnotes/internal/core/version"
)

// trail is where a changelog names one vulnerability, laid on a scale.
type trail struct {
	*Scale
	fixes    []placedFix // oldest first
	affected []listedSpan
	// has gives each point the fix that it contains, or nil.
	has []*placedFix
}

type placedFix struct {
	Fix
	at int
	// reopens is set when its note says that an earlier fix was not enough.
	reopens bool
}

// notEnough matches the ways to say that an earlier fix fell short. "Bypass" alone names many a vulnerability.
var notEnough = regexp.MustCompile(`(?i)\b(?:incomplete|insufficient|reintroduc|` +
	`(?:further|additional|another|better|follow-?up|complete[sd]?|improve[sd]?|bypass(?:es)?(?: of| in)?)` +
	`(?: the| our)? (?:fix|patch|mitigation))`)

func (s *Scale) newTrail(fixes []Fix, affected []model.Affected) *trail {
	t := &trail{Scale: s, has: make([]*placedFix, len(s.Points))}
	for _, line := range affected {
		t.affected = append(t.affected, listedSpan{line, s.read(line.From), s.read(line.To)})
	}
	for i, fix := range fixes {
		placed := placedFix{Fix: fix, at: s.indexes[fix.Version.Key()]}
		if i > 0 && !fix.isAnnounced() && !isSameChange(fix, fixes[i-1]) {
			placed.reopens = notEnough.MatchString(Excerpt(fix.Note))
		}
		t.fixes = append(t.fixes, placed)
	}
	for i := range s.Points {
		t.has[i] = t.fixIn(i)
	}
	return t
}

// isAnnounced reports whether an advisory gives the fix, and not a note that names the vulnerability.
func (f Fix) isAnnounced() bool { return f.Note == nil || f.Note.Advisory != nil }

func isSameChange(a, b Fix) bool {
	return a.Note != nil && b.Note != nil && a.Note.Change == b.Note.Change
}

// fixIn returns the fix that a point has from what it builds on, from its own line, or from its own notes.
func (t *trail) fixIn(i int) *placedFix {
	var has *placedFix
	for _, parent := range t.parents[i] {
		has = cmp.Or(has, t.has[parent])
	}
	if i > 0 && t.Points[i-1].Version.Line() == t.Points[i].Version.Line() && t.isInLine(t.has[i-1], i) {
		has = t.has[i-1]
	}
	own := t.firstFrom(i)
	if own != nil && own.at == i && (has == nil || own.reopens || has.Version.Prerelease() || isRepeat(own, has)) {
		return own
	}
	return has
}

// isRepeat reports whether a fix is an earlier one as it reached another line, and is no mere mention of it.
func isRepeat(later, earlier *placedFix) bool {
	return later.Version.Line() != earlier.Version.Line() && (later.isAnnounced() || isSameChange(later.Fix, earlier.Fix))
}

func (t *trail) isInLine(fix *placedFix, i int) bool {
	return fix != nil && fix.Version.Line() == t.Points[i].Version.Line()
}

// firstFrom returns the first fix at a point or above it, or nil.
func (t *trail) firstFrom(i int) *placedFix {
	index, _ := slices.BinarySearchFunc(t.fixes, i, func(fix placedFix, i int) int { return fix.at - i })
	if index == len(t.fixes) {
		return nil
	}
	return &t.fixes[index]
}

func (t *trail) judge(i int) Verdict {
	has, next := t.has[i], t.firstFrom(i+1)
	if has != nil && !t.isInLine(has, i) && t.mayLack(i, has, next) {
		has = nil
	}
	isReopened := slices.ContainsFunc(t.fixes, func(fix placedFix) bool { return fix.reopens && fix.at > i })
	listing := where(t.affected, func(line listedSpan) bool { return line.covers(t.Points[i].Version) })
	// "Up to 1.31.4" takes in 1.30.9 too, so a fix in the version's own line outranks any range. And a line that
	// began after the last fix has it, unless a range with an end of its own says otherwise.
	hasEnd := slices.ContainsFunc(listing, func(line listedSpan) bool { return line.To != "" })
	isListed := len(listing) > 0 && !t.isInLine(has, i) && (next != nil || hasEnd || len(t.fixes) == 0)
	switch {
	case isListed:
		return Verdict{Exposure: Exposed, Fix: t.nameOf(next)}
	case has != nil && !isReopened:
		verdict := Verdict{Exposure: HasFix, Fix: has.Version.String()}
		if next != nil && !next.isAnnounced() && !isSameChange(next.Fix, has.Fix) {
			verdict.Again = t.nameOf(next)
		}
		return verdict
	case next != nil:
		return Verdict{Exposure: FixedLater, Fix: t.nameOf(next)}
	case len(t.fixes) == 0 && len(t.affected) == 0:
		return Verdict{Exposure: Undecided}
	case len(t.fixes) == 0:
		return Verdict{Exposure: Unaffected}
	}
	last := t.fixes[len(t.fixes)-1]
	if isDatedAfter(t.Points[last.at], t.Points[i]) {
		return Verdict{Exposure: Undecided, Fix: last.Version.String()}
	}
	return Verdict{Exposure: AfterFix, Fix: last.Version.String()}
}

// mayLack reports whether a fix from an older line may be a backport that a point is only taken to contain:
// it is dated later or, with no dates, a later patch fixes the same thing.
func (t *trail) mayLack(i int, has, next *placedFix) bool {
	fixed, point := t.Points[has.at], t.Points[i]
	if fixed.Date != "" && point.Date != "" {
		return fixed.Late && isDatedAfter(fixed, point)
	}
	if next == nil || !has.Version.Patch() || !next.Version.Patch() {
		return false
	}
	return next.isAnnounced() || isRepeat(next, has) || next.Note.Kind == model.Security || next.Note.Kind == model.Bug
}

// nameOf returns the version of a fix, or that of its final release if that lists it too.
func (t *trail) nameOf(fix *placedFix) string {
	if fix == nil {
		return ""
	}
	for _, other := range t.fixes {
		if other.at >= fix.at && !other.Version.Prerelease() && version.CompareNumbers(other.Version, fix.Version) == 0 {
			return other.Version.String()
		}
	}
	return fix.Version.String()
}

// listedSpan is a line of a changelog's advisory, with its ends read.
type listedSpan struct {
	model.Affected
	from, to version.Version
}

func (s listedSpan) covers(v version.Version) bool {
	switch {
	case s.From != "" && version.CompareNumbers(v, s.from) < 0:
		return false
	case s.To == "":
		return true
	case s.Before:
		return version.Compare(v, s.to) < 0
	}
	isWholeLine := strings.Count(s.To, ".") == 1
	return version.CompareNumbers(v, s.to) <= 0 || isWholeLine && s.to.Line() == v.Line()
}
