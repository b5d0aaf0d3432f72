package history

import (
	"cmp"
	"context"
	"regexp"
	"slices"
	"strings"

	"relnotes/internal/input/git"
	"relnotes/internal/input/tags"
)

var pickedFrom = regexp.MustCompile(`(?m)^\s*\(cherry picked from commit ([0-9a-f]{40,64})\)`)

// findCopies gives each change its patch, which is equal for a change and its cherry-picks: those
// that say so, and those that have its subject and its diff and are on another branch.
func (r *reading) findCopies(ctx context.Context, changes [][]change, assignment *tags.Assignment) error {
	diffs, err := r.document.Checkout.Patches(ctx, namesakes(changes, assignment))
	o := origins{history: r.history, twins: map[*git.Commit]string{}, merged: map[string][]*git.Commit{}}
	firsts := map[string]*git.Commit{}
	for _, own := range changes {
		for _, c := range slices.Backward(own) {
			if len(c.inner) > 0 {
				o.merged[c.commit.ID] = c.work()
			}
			commit := c.work()[0]
			if key := c.title + diffs[commit]; diffs[commit] != "" && !pickedFrom.MatchString(commit.Message) {
				firsts[key] = cmp.Or(firsts[key], commit)
				o.twins[commit] = firsts[key].ID
			}
		}
	}
	for _, own := range changes {
		for i, c := range own {
			own[i].patch = strings.Join(slices.Compact(slices.Sorted(slices.Values(o.of(c.commit.ID)))), " ")
		}
	}
	return err
}

// namesakes returns the commits whose diffs are worth comparing: one subject is in two releases of which
// neither contains the other. A patch that comes again on one line was undone in between, and is new.
func namesakes(changes [][]change, assignment *tags.Assignment) []*git.Commit {
	type place struct {
		release int
		commit  *git.Commit
	}
	byTitle := map[string][]place{}
	for release, own := range changes {
		for _, c := range own {
			if work := c.work(); len(work) == 1 {
				byTitle[c.title] = append(byTitle[c.title], place{release, work[0]})
			}
		}
	}
	var commits []*git.Commit
	for _, places := range byTitle {
		const mostBranches = 32 // A subject that is more common than this is routine, such as "Fix a typo".
		for _, a := range places[:min(len(places), mostBranches)] {
			isApart := func(b place) bool {
				low, high := min(a.release, b.release), max(a.release, b.release)
				return low != high && !assignment.Contains(high, low)
			}
			if len(places) <= mostBranches && slices.ContainsFunc(places, isApart) {
				commits = append(commits, a.commit)
			}
		}
	}
	return commits
}

// origins knows which commits are copies of which.
type origins struct {
	history *git.History
	// twins holds the first commit with the same subject and diff, and merged the commits of each merged PR.
	twins  map[*git.Commit]string
	merged map[string][]*git.Commit
}

// of returns the ids of the commits in which the work of a commit was first done.
func (o origins) of(id string) []string {
	var sources []string
	commit := o.history.Commit(id)
	for _, inner := range o.merged[id] {
		sources = append(sources, inner.ID)
	}
	if commit != nil && len(sources) == 0 {
		sources = picksOf(commit)
	}
	if len(sources) == 0 {
		return []string{cmp.Or(o.twins[commit], id)}
	}
	var ids []string
	for _, source := range sources {
		ids = append(ids, o.of(source)...)
	}
	return ids
}

// picksOf returns the commits that a commit says it is a copy of. A squash that has other commits too is no copy.
func picksOf(commit *git.Commit) []string {
	if !strings.Contains(commit.Message, "cherry picked") {
		return nil
	}
	var ids []string
	for _, match := range pickedFrom.FindAllStringSubmatch(commit.Message, -1) {
		ids = append(ids, match[1])
	}
	if isSquash(commit.Message) && strings.Count(commit.Message, squashedCommit) > len(ids) {
		return nil
	}
	return ids
}

// withoutCopies keeps the oldest of the changes that are one, as when a branch is merged back.
func withoutCopies(changes []change) []change {
	oldest := map[string]*git.Commit{}
	for _, c := range changes {
		oldest[c.patch] = c.commit
	}
	return slices.DeleteFunc(changes, func(c change) bool { return oldest[c.patch] != c.commit })
}
