package analysis

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"sort"
	"strings"

	"relnotes/internal/core/model"
	"relnotes/internal/core/version"
)

// vendorSuffix is what a distribution adds to a version, as in v1.27.3-eks-a5565ad and 1.27.3+k3s1.
var (
	vendorSuffix = regexp.MustCompile(`(?i)^(\D*\d+(?:\.\d+)+(?:[-.]?(?:alpha|beta|rc)[-.]?\d+)?)[-+_~](.+)$`)
	// revision matches 2.3-1, whose suffix is no distribution's in a project that numbers its releases so.
	revision    = regexp.MustCompile(`^[^-]*-\d`)
	stageSuffix = regexp.MustCompile(
		`(?i)^(?:alpha|beta|rc|pre|preview|dev|snapshot|nightly|canary|next|eap|[abm])(?:$|[^a-z])`)
)

// Upstream returns a version without what a distribution added to it. The browser has its twin.
func Upstream(text string) string {
	match := vendorSuffix.FindStringSubmatch(text)
	if match == nil || stageSuffix.MatchString(match[2]) {
		return text
	}
	return match[1]
}

// NumberingOf returns the way in which a project's versions are read.
func NumberingOf(project *model.Project) *version.Numbering {
	var known []version.Version
	for _, release := range Versioned(project) {
		known = append(known, release.Version)
	}
	return version.NewNumbering(project.Style.Scheme(), known)
}

// FindRelease returns the release with a version, or an error that names its nearest neighbours.
func FindRelease(project *model.Project, text string) (*model.Release, error) {
	release, wanted := lookUp(project, text)
	if release == nil {
		return nil, noRelease(project, text, wanted)
	}
	return release, nil
}

// findEnd returns the release at one end of an upgrade. A version that the sources skip is what people have
// installed all the same, so it gets a release of its own. One above them all is more likely a slip.
func findEnd(project *model.Project, text string) (*model.Release, error) {
	release, wanted := lookUp(project, text)
	isAbove := func(r *model.Release) bool { return r.Version.Numbered() && version.Compare(r.Version, wanted) > 0 }
	switch {
	case release != nil:
		return release, nil
	case !wanted.Numbered() || !slices.ContainsFunc(project.Releases, isAbove):
		return nil, noRelease(project, text, wanted)
	}
	return standIn(Versioned(project), wanted), nil
}

// lookUp returns the release that a text names or, if there is none, the version. That may be none either.
func lookUp(project *model.Project, text string) (*model.Release, version.Version) {
	text = strings.TrimSpace(text)
	if strings.EqualFold(text, "latest") {
		return project.Latest(), version.Version{}
	}
	numbering, releases := NumberingOf(project), Versioned(project)
	spellings := []string{text, Upstream(text)}
	hasRevision := func(r *model.Release) bool { return revision.MatchString(r.Version.String()) }
	if revision.MatchString(text) && slices.ContainsFunc(releases, hasRevision) {
		spellings = spellings[:1]
	}
	var wanted version.Version
	for _, spelling := range spellings {
		wanted, _ = numbering.Parse(spelling) // what is no version matches no release
		isWanted := func(r *model.Release) bool { return r.Version.String() == wanted.String() }
		if i := slices.IndexFunc(releases, isWanted); i >= 0 {
			return releases[i], wanted
		}
	}
	return nil, wanted
}

func noRelease(project *model.Project, text string, wanted version.Version) error {
	releases := Versioned(project)
	above := len(releases)
	if wanted.Valid() {
		above = firstAbove(releases, wanted)
	}
	nearest := versionsOf(releases[max(above-1, 0):min(above+1, len(releases))])
	names := cmp.Or(strings.Join(nearest, " and "), "none")
	return fmt.Errorf("%s has no release %s; nearest: %s", project.Name, strings.TrimSpace(text), names)
}

// standIn returns an empty release for a version that the sources skip. It has the Order of the release below it,
// and builds on that one or, if that is of another line, on what the release above builds on.
func standIn(oldestFirst []*model.Release, v version.Version) *model.Release {
	above := firstAbove(oldestFirst, v)
	release := &model.Release{Version: v, Order: oldestFirst[0].Order + above - 1}
	if above == 0 {
		return release
	}
	release.Parent = oldestFirst[above-1]
	if release.Parent.Version.Line() != v.Line() && above < len(oldestFirst) {
		release.Parent = oldestFirst[above].Parent
	}
	return release
}

func firstAbove(oldestFirst []*model.Release, v version.Version) int {
	return sort.Search(len(oldestFirst), func(i int) bool { return version.Compare(oldestFirst[i].Version, v) > 0 })
}

// firstWhere returns the index of the first release that passes a test, or else the length of the list.
func firstWhere(releases []*model.Release, test func(*model.Release) bool) int {
	if i := slices.IndexFunc(releases, test); i >= 0 {
		return i
	}
	return len(releases)
}

// Timing is where a version falls, seen from an upgrade.
type Timing string

// The timings.
const (
	Past    Timing = "past"
	InRange Timing = "in-range"
	Later   Timing = "later"
)

// Moment places a version among the Versioned releases, whether or not the sources have it. Its two indexes
// differ by the version's pre-releases, in which what it brings may or may not have happened.
type Moment struct {
	Version string `json:"version"`
	Reached int    `json:"reached"` // the first release with its numbers or higher ones
	Passed  int    `json:"passed"`  // the first release that is it or is higher
}

// MomentOf places a version among releases that are oldest first.
func MomentOf(releases []*model.Release, v version.Version) Moment {
	return Moment{
		Version: v.String(),
		Reached: firstWhere(releases, func(r *model.Release) bool {
			return !r.Version.Numbered() || version.CompareNumbers(r.Version, v) >= 0
		}),
		Passed: firstWhere(releases, func(r *model.Release) bool { return version.Compare(r.Version, v) >= 0 }),
	}
}

func (u *Upgrade) timingOf(v version.Version) Timing {
	isBeyond := u.To.Version.Numbered() && version.CompareNumbers(u.To.Version, v) < 0
	switch {
	case version.Compare(u.From.Version, v) >= 0:
		return Past
	case isBeyond || version.Compare(u.From.Version, u.To.Version) == 0:
		return Later
	}
	return InRange
}
