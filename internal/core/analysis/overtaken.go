package analysis

import (
	"slices"

	"relnotes/internal/core/model"
)

// isBackport reports whether a release is shown to have come after a higher one, which therefore lacks it.
func (d *descent) isBackport(release *model.Release) bool {
	return slices.ContainsFunc(d.next[release], func(higher *model.Release) bool {
		switch {
		case d.gitKnows(higher, release):
			return gitLacks(higher, release)
		case release.Date != "" && higher.Date != "":
			return release.Date > higher.Date && d.confirmsDates(release, higher)
		}
		return higher == d.next[release][0] && arrivesAfter(release, higher)
	})
}

// isLate reports whether a release's date is the only sign that it is a backport.
func (d *descent) isLate(release *model.Release) bool {
	return !d.backports[release] && slices.ContainsFunc(d.next[release], func(higher *model.Release) bool {
		return !d.gitKnows(higher, release) && isDatedAfter(release, higher)
	})
}

func isDatedAfter(a, b *model.Release) bool { return b.Date != "" && a.Date > b.Date }

// arrivesAfter reports whether all the changes of a patch reached the next line only after its first release.
func arrivesAfter(patch, first *model.Release) bool {
	isEarlyOrOwn := func(note *model.Note) bool {
		inHigherLine := func(other *model.Note) bool { return other.Release.Order >= first.Order }
		i := slices.IndexFunc(note.Change.Notes, inHigherLine)
		return i < 0 || note.Change.Notes[i].Release == first
	}
	return patch.Version.Patch() && len(patch.Notes) > 0 && !slices.ContainsFunc(patch.Notes, isEarlyOrOwn)
}

// confirmsDates looks for a second sign that a release came after a higher one, as either date may be mistyped.
func (d *descent) confirmsDates(release, higher *model.Release) bool {
	byTags := release.DateFrom == model.FromTag && higher.DateFrom == model.FromTag
	recurs := slices.ContainsFunc(release.Notes, recursInLaterLine)
	if byTags || recurs || saysBackport(release) || d.listing.showsNewer(release, higher) {
		return true
	}
	above := d.oldestFirst[d.indexOf(higher)+1:]
	sharesDay := slices.ContainsFunc(above, func(r *model.Release) bool { return r.Date == release.Date })
	followsTwo := slices.ContainsFunc(above, func(r *model.Release) bool { return isDatedAfter(release, r) })
	return sharesDay || followsTwo && d.hasLateNeighbour(release, higher)
}

// hasLateNeighbour reports whether a release beside this one, and in step with it, is dated after a higher one too.
func (d *descent) hasLateNeighbour(release, higher *model.Release) bool {
	i := d.indexOf(release)
	following := d.oldestFirst[i+1]
	followedInStep := following.Order < higher.Order && following.Date >= release.Date
	return followedInStep || i > 0 && isDatedAfter(d.oldestFirst[i-1], higher)
}

func (d *descent) indexOf(release *model.Release) int { return release.Order - d.oldestFirst[0].Order }
