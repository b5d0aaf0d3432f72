package analysis

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"relnotes/internal/core/model"
	"relnotes/internal/core/version"
)

// vendorSuffix is what a distribution adds to a version, as in v1.27.3-eks-a5565ad and 1.27.3+k3s1.
var (
	vendorSuffix = regexp.MustCompile(`(?i)^(\D*\d+(?:\.\d+)+(?:[-.]?(?:alpha|beta|rc)[-.]?\d+)?)[-+_~](.+)$`)
	stageSuffix  = regexp.MustCompile(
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

// FindRelease returns the release with a version, or an error that names its nearest neighbours.
func FindRelease(project *model.Project, text string) (*model.Release, error) {
	text = strings.TrimSpace(text)
	if strings.EqualFold(text, "latest") {
		return project.Latest(), nil
	}
	releases := Versioned(project)
	above := len(releases)
	for _, spelling := range []string{text, Upstream(text)} {
		wanted, ok := version.Parse(spelling, project.Style.Scheme())
		if !ok {
			continue
		}
		isWanted := func(r *model.Release) bool {
			return r.Version.Key() == wanted.Key() || r.Version.String() == spelling
		}
		if i := slices.IndexFunc(releases, isWanted); i >= 0 {
			return releases[i], nil
		}
		above = firstWhere(releases, func(r *model.Release) bool { return version.Compare(r.Version, wanted) > 0 })
	}
	var nearest []string
	for _, release := range releases[max(above-1, 0):min(above+1, len(releases))] {
		nearest = append(nearest, release.Version.String())
	}
	names := cmp.Or(strings.Join(nearest, " and "), "none")
	return nil, fmt.Errorf("%s has no release %s; nearest: %s", project.Name, text, names)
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
	Reached int `json:"reached"` // the first release with its numbers or higher ones
	Passed  int `json:"passed"`  // the first release that is it or is higher
}

// MomentOf places a version among releases that are oldest first.
func MomentOf(releases []*model.Release, v version.Version) Moment {
	return Moment{
		Reached: firstWhere(releases, func(r *model.Release) bool {
			return !r.Version.Numbered() || version.CompareNumbers(r.Version, v) >= 0
		}),
		Passed: firstWhere(releases, func(r *model.Release) bool { return version.Compare(r.Version, v) >= 0 }),
	}
}

func (u *Upgrade) timingOf(v version.Version) Timing {
	moment := MomentOf(u.versioned, v)
	oldest := u.versioned[0].Order
	switch {
	case u.From.Order-oldest >= moment.Passed:
		return Past
	case u.To.Order-oldest < moment.Reached || u.From == u.To:
		return Later
	}
	return InRange
}
