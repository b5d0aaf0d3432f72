package discover

import (
	"cmp"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"relnotes/internal/core/version"
	"relnotes/internal/input/layout"
)

// minDoubtfulReleases is how many releases show that a file such as docs/releases.md is a changelog.
// A checklist may name a version or two as examples.
const minDoubtfulReleases = 3

// choose returns the candidates of one home that are its changelog: the best, and those that go on where it ends.
// tagged has the keys of the versions that the repository has tags for.
func choose(rivals []*candidate, tagged map[string]bool) []*candidate {
	ranked := slices.DeleteFunc(slices.Clone(rivals), func(c *candidate) bool { return !c.isChangelog() })
	slices.SortStableFunc(ranked, func(a, b *candidate) int { return cmp.Compare(b.merit(tagged), a.merit(tagged)) })
	byMerit := slices.Clone(ranked)
	slices.SortStableFunc(ranked, func(a, b *candidate) int { return b.precedence(byMerit[0]) - a.precedence(byMerit[0]) })
	var chosen []*candidate
	held := newHoldings()
	for _, c := range ranked {
		if len(chosen) > 0 && !c.addsTo(chosen, held, tagged) {
			continue
		}
		chosen = append(chosen, c.narrowed(held)...)
		maps.Copy(held.versions, c.versions)
		held.newest = slices.MaxFunc([]version.Version{held.newest, c.newest}, version.Compare)
	}
	slices.SortStableFunc(chosen, func(a, b *candidate) int {
		return cmp.Or(depth(a.path)-depth(b.path), cmp.Compare(a.path, b.path))
	})
	return chosen
}

func depth(name string) int { return strings.Count(name, string(filepath.Separator)) }

func (c *candidate) isChangelog() bool {
	if c.doubtful && !layout.Readme.MatchString(filepath.Base(c.path)) {
		return len(c.versions) >= minDoubtfulReleases
	}
	return len(c.versions) > 0 || c.upcoming > 0 && c.atHome()
}

func (c *candidate) atHome() bool { return filepath.Dir(c.path) == c.home }

// merit is greater for a candidate with more releases, above all tagged ones. Of two that hold much
// the same, the one beside the manifest is the original, and Markdown is the better to show.
func (c *candidate) merit(tagged map[string]bool) float64 {
	const taggedWeight, homeBonus, markdownBonus, doubt = 4, 1.5, 1.1, 0.5
	merit := float64(len(c.versions) + taggedWeight*c.among(tagged))
	if c.atHome() {
		merit *= homeBonus
	}
	if c.isMarkdown() {
		merit *= markdownBonus
	}
	if c.doubtful {
		merit *= doubt
	}
	return merit
}

// precedence puts a changelog beside the manifest ahead of a richer one elsewhere, if it has a release of its own.
func (c *candidate) precedence(best *candidate) int {
	switch {
	case c.isProminent():
		return 2
	case c.atHome() && len(c.files) == 0 && c.isSure() && (c == best || !best.atHome() && c.hasMoreThan(best.holdings)):
		return 1
	}
	return 0
}

func (c *candidate) isSure() bool {
	return !c.doubtful && sureName.MatchString(undated(filepath.Base(c.path)))
}

func (c *candidate) hasMoreThan(held holdings) bool { return c.among(held.versions) < len(c.versions) }

// addsTo reports whether a candidate is a further part of the changelog, and not the same releases told again.
func (c *candidate) addsTo(chosen []*candidate, held holdings, tagged map[string]bool) bool {
	isCopy := slices.ContainsFunc(chosen, func(other *candidate) bool { return other.content == c.content })
	isSibling := slices.ContainsFunc(chosen, func(other *candidate) bool { return stem(other.path) == stem(c.path) })
	isVouchedFor := c.among(tagged)*2 >= len(c.versions)
	switch {
	case isCopy:
		return false
	case c.isProminent():
		return true
	case !c.hasMoreThan(held):
		return false
	case isSibling && !c.doubtful:
		return true
	case version.Compare(c.newest, held.newest) > 0:
		return isVouchedFor || len(tagged) == 0 && c.isSure()
	}
	return (c.isMostlyNew(held) || len(c.files) > 0) && (isVouchedFor || c.isSure())
}

// isProminent reports whether its authors put a candidate where every reader looks. It is read whatever else is.
func (c *candidate) isProminent() bool { return c.atHome() && !c.doubtful && c.isMarkdown() }

func (c *candidate) isMarkdown() bool { return strings.EqualFold(filepath.Ext(c.path), ".md") }

func (c *candidate) isMostlyNew(held holdings) bool {
	return c.among(held.versions)*2 < len(c.versions)
}

// stem is equal for files that are named alike, as CHANGELOG-2020.md and CHANGELOG.md are.
func stem(name string) string {
	const letters = 4 // enough to tell "news" from "changes"
	name = strings.ToLower(undated(filepath.Base(name)))
	return name[:min(len(name), letters)]
}

// narrowed returns a candidate or, for a folder that in part tells again what is held, those of its files that do not.
func (c *candidate) narrowed(held holdings) []*candidate {
	retells := func(file *candidate) bool { return len(file.versions) > 0 && !file.isMostlyNew(held) }
	if !slices.ContainsFunc(c.files, retells) {
		return []*candidate{c}
	}
	return slices.DeleteFunc(slices.Clone(c.files), func(file *candidate) bool { return !file.isMostlyNew(held) })
}
