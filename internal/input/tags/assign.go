package tags

import (
	"slices"

	"relnotes/internal/core/version"
	"relnotes/internal/input/git"
)

// Assignment says which release brought each commit. A release is known by its place in
// the series, and the place after the last stands for what only HEAD has.
type Assignment struct {
	history *git.History
	series  Series
	tagged  map[*git.Commit][]int // the releases that each tagged commit is, lowest first
	owners  []int                 // by the index of the commit
	// visits holds the number of the last walk that came to each commit.
	visits []int
	walks  int
	// bases and contained keep the answers of BuildsOn and Contains.
	bases     map[int][]int
	contained map[int][]bool
}

const unassigned = -1

// Assign gives each commit to the first release that contains it: the lowest version, unless a higher
// one is its ancestor.
func Assign(history *git.History, series Series) *Assignment {
	a := &Assignment{
		history: history, series: series, tagged: map[*git.Commit][]int{},
		owners: slices.Repeat([]int{unassigned}, len(history.Commits)), visits: make([]int, len(history.Commits)),
		bases: map[int][]int{}, contained: map[int][]bool{},
	}
	for i := range series {
		a.tagged[a.tip(i)] = append(a.tagged[a.tip(i)], i)
	}
	for i := range series {
		var tips []*git.Commit
		a.walk(a.tip(i), func(commit *git.Commit) bool {
			if a.isFree(commit) && a.tagged[commit] != nil {
				tips = append(tips, commit)
			}
			return a.isFree(commit)
		})
		slices.SortFunc(tips, func(a, b *git.Commit) int { return b.Index - a.Index })
		for _, tip := range tips {
			a.claim(a.tagged[tip][0])
		}
	}
	a.claim(a.Head())
	return a
}

// Head returns the place that stands for the checked-out commit.
func (a *Assignment) Head() int { return len(a.series) }

func (a *Assignment) isFree(commit *git.Commit) bool { return a.owners[commit.Index] == unassigned }

// tip returns a release's own commit, or nil.
func (a *Assignment) tip(release int) *git.Commit {
	if release == a.Head() {
		return a.history.Head
	}
	return a.history.Of(a.series[release].Tag)
}

func (a *Assignment) claim(release int) {
	a.walk(a.tip(release), func(commit *git.Commit) bool {
		if !a.isFree(commit) {
			return false
		}
		a.owners[commit.Index] = release
		return true
	})
}

// walk visits a commit, which may be nil, and its ancestors, each once and as far as visit says to go on.
func (a *Assignment) walk(tip *git.Commit, visit func(*git.Commit) (goOn bool)) {
	a.walks++
	for waiting := []*git.Commit{tip}; len(waiting) > 0; {
		commit := waiting[len(waiting)-1]
		waiting = waiting[:len(waiting)-1]
		if commit == nil || a.visits[commit.Index] == a.walks {
			continue
		}
		a.visits[commit.Index] = a.walks
		if visit(commit) {
			waiting = append(waiting, commit.Parents...)
		}
	}
}

// Commits returns the commits of each release, newest first.
func (a *Assignment) Commits() [][]*git.Commit {
	releases := make([][]*git.Commit, len(a.series)+1)
	for i, commit := range a.history.Commits {
		if !a.isFree(commit) {
			releases[a.owners[i]] = append(releases[a.owners[i]], commit)
		}
	}
	return releases
}

// CheckedOut returns the commits that HEAD has.
func (a *Assignment) CheckedOut() map[*git.Commit]bool {
	commits := map[*git.Commit]bool{}
	a.walk(a.history.Head, func(commit *git.Commit) bool {
		commits[commit] = true
		return true
	})
	return commits
}

// BuildsOn returns the nearest lower releases that a release contains, highest first.
func (a *Assignment) BuildsOn(release int) []int {
	bases, known := a.bases[release]
	if known {
		return bases
	}
	a.walk(a.tip(release), func(commit *git.Commit) bool {
		ownerTip := a.tip(a.owners[commit.Index])
		for _, base := range slices.Backward(a.tagged[ownerTip]) {
			if base < release && (commit == ownerTip || a.onlyBranchedOff(base, release)) {
				bases = append(bases, base)
				return false
			}
		}
		return true
	})
	slices.Sort(bases)
	slices.Reverse(bases)
	a.bases[release] = slices.Compact(bases)
	return a.bases[release]
}

// Contains reports whether a release builds on another, directly or not.
func (a *Assignment) Contains(release, other int) bool {
	if a.contained[release] == nil {
		contained := make([]bool, a.Head()+1)
		for waiting := []int{release}; len(waiting) > 0; waiting = waiting[1:] {
			for _, base := range a.BuildsOn(waiting[0]) {
				if !contained[base] {
					contained[base], waiting = true, append(waiting, base)
				}
			}
		}
		a.contained[release] = contained
	}
	return a.contained[release][other]
}

// WithPrereleases returns a release and, if it is a final one, those of its pre-releases that it contains, highest first.
func (a *Assignment) WithPrereleases(release int) []int {
	releases := []int{release}
	if release == a.Head() || a.series[release].Version.Prerelease() {
		return releases
	}
	for lower := release - 1; lower >= 0 && leadsTo(a.series[lower].Version, a.series[release].Version); lower-- {
		if a.Contains(release, lower) {
			releases = append(releases, lower)
		}
	}
	return releases
}

// leadsTo reports whether a version is a pre-release of a final one.
func leadsTo(early, final version.Version) bool {
	const places = 4
	for place := range places {
		if early.Number(place) != final.Number(place) {
			return false
		}
	}
	return early.Prerelease()
}

// onlyBranchedOff reports whether a release that has some of the commits of a lower one, but not its tag, counts as
// containing it. Many projects tag on a side branch that only sets the version. A later patch release is a backport.
func (a *Assignment) onlyBranchedOff(base, release int) bool {
	isLater := release == a.Head() || a.series[base].Time.After(a.series[release].Time)
	return !isLater || !a.series[base].Version.Patch()
}
