package history

import (
	"slices"
	"strings"

	"relnotes/internal/input/git"
)

// change is what becomes one note: a commit, or a merged PR with the commits that it brought.
type change struct {
	commit *git.Commit
	message
	// inner holds the commits of a merged PR, oldest first.
	inner []change
	// patch is equal for a change and its cherry-picks.
	patch string
	reach reach
	// undone holds the changes of the same release that this one reverts.
	undone []change
	// routine is set for a commit that only makes its release, or amends another commit of it.
	routine bool
}

func changeOf(commit *git.Commit) change {
	return change{commit: commit, message: parse(commit.Message, commit.ByBot)}
}

// work returns the commits in which the change was made.
func (c change) work() []*git.Commit {
	if len(c.inner) == 0 {
		return []*git.Commit{c.commit}
	}
	var commits []*git.Commit
	for _, inner := range c.inner {
		commits = append(commits, inner.commit)
	}
	return commits
}

// maxInnerCommits is the most that one PR's note lists. A merge of more brings in a whole branch.
const maxInnerCommits = 20

// changesOf returns the changes in the commits of one release, newest first.
func changesOf(commits []*git.Commit) []change {
	brought := broughtByMerges(commits)
	var changes []change
	folded := map[*git.Commit]bool{}
	for _, commit := range commits {
		if folded[commit] {
			continue
		}
		c := changeOf(commit)
		isMerge := len(commit.Parents) > 1
		if isMerge && c.request == "" {
			continue // A merge that names no PR changes nothing that its commits do not tell.
		}
		if isMerge && isOneChange(brought[commit], brought) {
			c.take(brought[commit])
			for _, inner := range brought[commit] {
				folded[inner] = true
			}
		} else if isMerge {
			c.wholeBranch = true
		}
		changes = append(changes, c)
	}
	return changes
}

// broughtByMerges returns, for each merge, the commits of the side that was merged, along that side's own line.
// What the merges on that line brought in turn is listed under those.
func broughtByMerges(commits []*git.Commit) map[*git.Commit][]*git.Commit {
	unseen := map[*git.Commit]bool{}
	for _, commit := range commits {
		unseen[commit] = true
	}
	brought := map[*git.Commit][]*git.Commit{}
	var waiting []*git.Commit // merges whose sides are still to be followed, with the oldest last
	follow := func(commit *git.Commit) []*git.Commit {
		var line []*git.Commit
		for unseen[commit] {
			delete(unseen, commit)
			line = append(line, commit)
			if len(commit.Parents) == 0 {
				break
			}
			if len(commit.Parents) > 1 {
				waiting = append(waiting, commit)
			}
			commit = commit.Parents[0]
		}
		return line
	}
	for _, tip := range commits {
		follow(tip)
		for len(waiting) > 0 {
			merge := waiting[len(waiting)-1]
			waiting = waiting[:len(waiting)-1]
			for _, side := range merge.Parents[1:] {
				brought[merge] = append(brought[merge], follow(side)...)
			}
		}
	}
	return brought
}

// isOneChange reports whether a merged side is one PR's work, and not a branch that other PRs were merged into.
func isOneChange(side []*git.Commit, brought map[*git.Commit][]*git.Commit) bool {
	return len(side) <= maxInnerCommits && !slices.ContainsFunc(side, func(commit *git.Commit) bool {
		return len(brought[commit]) > 0 || len(side) > 1 && changeOf(commit).request != ""
	})
}

// take makes the commits of a merged side a part of the merge's change.
func (c *change) take(side []*git.Commit) {
	var commits []change
	for _, commit := range side {
		if len(commit.Parents) < 2 {
			commits = append(commits, changeOf(commit))
		}
	}
	for _, inner := range slices.Backward(cancelReverts(commits)) {
		c.inner = append(c.inner, inner)
		if len(inner.undone) == 0 {
			c.breaking = append(c.breaking, inner.breaking...)
			c.breakingSubjects = append(c.breakingSubjects, inner.breakingSubjects...)
			c.closes = append(c.closes, inner.closes...)
		}
	}
	// GitHub cuts a long subject short when it makes a PR's title of it.
	start, isCut := strings.CutSuffix(c.title, "…")
	if len(c.inner) > 0 && (c.title == "" || isCut && strings.HasPrefix(c.inner[0].title, start)) {
		c.title = c.inner[0].title
	}
	own := slices.IndexFunc(c.inner, func(inner change) bool { return amended(inner.title) == "" })
	if amended(c.title) != "" && own >= 0 {
		c.title = c.inner[own].title
	}
}
