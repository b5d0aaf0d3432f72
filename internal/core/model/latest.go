package model

import (
	"slices"
	"time"
)

// Latest returns the newest final release that is out and was not yanked, else the newest that is out, else the newest.
func (p *Project) Latest() *Release {
	out := slices.DeleteFunc(slices.Clone(p.Releases), func(r *Release) bool { return !r.IsOut() })
	finals := slices.DeleteFunc(slices.Clone(out), func(r *Release) bool { return r.Version.Prerelease() })
	if len(finals) > 1 && isInPreparation(finals[0], finals[1:]) {
		finals = finals[1:]
	}
	finals = slices.DeleteFunc(finals, func(r *Release) bool { return r.Yanked })
	return slices.Concat(finals, out, p.Releases)[0]
}

// isInPreparation reports whether a release has neither a date nor a tag, where a tag or
// a list of releases vouches for each of those just before it.
func isInPreparation(release *Release, earlier []*Release) bool {
	const neighbours = 3
	isUnproven := func(r *Release) bool { return r.Tag == nil && r.DateFrom != FromTag && r.DateFrom != FromRelease }
	hasHabit := !slices.ContainsFunc(earlier[:min(len(earlier), neighbours)], isUnproven)
	return release.Date == "" && release.Tag == nil && hasHabit
}

// Future reports whether a release's date is still to come. One that was tagged is out, whatever date was typed for it.
func (r *Release) Future() bool {
	now := time.Now()
	today := now.Format(time.DateOnly)
	switch {
	case r.Tag != nil && r.Tag.Date <= today:
		return false
	case !r.Time.IsZero():
		return r.Time.After(now)
	}
	return r.Date > today
}
