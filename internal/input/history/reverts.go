package history

import (
	"regexp"
	"slices"
	"strings"
)

var (
	// revertTitle matches the subjects that Git, the forges and the conventions give to a revert.
	revertTitle = regexp.MustCompile(
		`(?i)^(?:(?:\w+(?:\([^()]*\))?: )?(?:revert|reapply) "(.*)"|revert(?:\([^()]*\))?!?:? (.*))`)
	revertedCommit  = regexp.MustCompile(`(?i)(?:this reverts commit|^refs:|^revert) +([0-9a-f]{7,64})\b`)
	revertedRequest = regexp.MustCompile(`(?m)^(?:Reverts [\w./-]*|This reverts (?:merge|pull) request )([#!]\d+)\.?\s*$`)
)

// cancelReverts takes out each change that a later one of the list reverts, and marks that revert.
// It goes from the newest to the oldest, so a revert that is reverted in turn undoes nothing.
func cancelReverts(changes []change) []change {
	changes = slices.Clone(changes)
	for i := 0; i < len(changes); i++ {
		undone := changes[i].undoes(changes[i+1:])
		for _, place := range slices.Backward(undone) {
			changes[i].undone = append(changes[i].undone, changes[i+1+place])
			changes = slices.Delete(changes, i+1+place, i+2+place)
		}
	}
	return changes
}

// undoes returns the places of the earlier changes that a change reverts, in order.
// It returns none unless that is all that the change does.
func (c change) undoes(earlier []change) []int {
	title := revertTitle.FindStringSubmatch(c.title)
	if title == nil {
		return nil
	}
	said := c.commit.Message
	for _, inner := range c.inner {
		if !revertTitle.MatchString(inner.title) {
			return nil
		}
		said += "\n" + inner.commit.Message
	}
	var tests []func(change) bool
	for _, match := range revertedRequest.FindAllStringSubmatch(said, -1) {
		tests = append(tests, func(other change) bool { return other.request == match[1] })
	}
	if len(tests) == 0 {
		tests = namingCommits(said)
	}
	if len(tests) == 0 {
		quoted := parse(title[1]+title[2], false).title
		tests = append(tests, func(other change) bool { return other.title == quoted })
	}
	var places []int
	for _, isMeant := range tests {
		places = append(places, slices.IndexFunc(earlier, isMeant))
	}
	if slices.Contains(places, -1) {
		return nil
	}
	slices.Sort(places)
	return slices.Compact(places)
}

// namingCommits returns a test for each commit that a message reverts. A PR passes if all of its commits are named.
func namingCommits(said string) []func(change) bool {
	var ids []string
	for line := range strings.Lines(said) {
		if match := revertedCommit.FindStringSubmatch(line); match != nil {
			ids = append(ids, match[1])
		}
	}
	isKept := func(inner change) bool { return !slices.ContainsFunc(ids, inner.isCommit) }
	var tests []func(change) bool
	for _, id := range ids {
		tests = append(tests, func(other change) bool {
			isInner := slices.ContainsFunc(other.inner, func(inner change) bool { return inner.isCommit(id) })
			return other.isCommit(id) || isInner && !slices.ContainsFunc(other.inner, isKept)
		})
	}
	return tests
}

// isCommit reports whether an id, which may be short, is that of the change's commit or of the one that it is a copy of.
func (c change) isCommit(id string) bool {
	return strings.HasPrefix(c.commit.ID, id) || strings.HasPrefix(c.patch, id)
}
