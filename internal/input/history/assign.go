package history

import (
	"slices"

	"relnotes/internal/input/git"
	"relnotes/internal/input/tags"
)

// assign gives each commit to the first release that contains it: the lowest version, unless a higher
// one is its ancestor. It returns the commits of each tag and then those that only HEAD has, newest first.
func assign(history *git.History, series tags.Series) [][]*git.Commit {
	const unassigned = -1
	owners := slices.Repeat([]int{unassigned}, len(history.Commits))
	tagged := map[*git.Commit]int{}
	for i, tag := range slices.Backward(series) {
		tagged[history.Of(tag.Tag)] = i
	}
	isFree := func(commit *git.Commit) bool { return owners[commit.Index] == unassigned }
	for _, tag := range series {
		tips := slices.DeleteFunc(reach(history.Of(tag.Tag), isFree), func(commit *git.Commit) bool {
			_, isTip := tagged[commit]
			return !isTip
		})
		slices.SortFunc(tips, func(a, b *git.Commit) int { return b.Index - a.Index })
		for _, tip := range tips {
			for _, commit := range reach(tip, isFree) {
				owners[commit.Index] = tagged[tip]
			}
		}
	}
	for _, commit := range reach(history.Head, isFree) {
		owners[commit.Index] = len(series)
	}
	releases := make([][]*git.Commit, len(series)+1)
	for i, commit := range history.Commits {
		if owners[i] != unassigned {
			releases[owners[i]] = append(releases[owners[i]], commit)
		}
	}
	return releases
}

// reach returns a commit, which may be nil, and its ancestors, as far as they pass a test.
func reach(tip *git.Commit, passes func(*git.Commit) bool) []*git.Commit {
	if tip == nil || !passes(tip) {
		return nil
	}
	found := []*git.Commit{tip}
	seen := map[*git.Commit]bool{tip: true}
	for next := 0; next < len(found); next++ {
		for _, parent := range found[next].Parents {
			if !seen[parent] && passes(parent) {
				seen[parent] = true
				found = append(found, parent)
			}
		}
	}
	return found
}
