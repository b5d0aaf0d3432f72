package discover

import (
	"cmp"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"relnotes/internal/core/version"
)

// minDoubtfulReleases is how many releases show that a file such as docs/releases.md is a changelog.
// A checklist may name a version or two as examples.
const minDoubtfulReleases = 3

// choose returns the candidates of one home that are its changelog: the best, and those that go on where it ends.
// tagged has the keys of the versions that the repository has tags for.
func choose(rivals []*candidate, tagged map[string]bool) []*candidate {
	ranked := slices.DeleteFunc(slices.Clone(rivals), func(c *candidate) bool { return !c.isChangelog() })
	slices.SortStableFunc(ranked, func(a, b *candidate) int { return cmp.Compare(b.merit(tagged), a.merit(tagged)) })
	var chosen []*candidate
	held := map[string]bool{}
	for _, c := range ranked {
		if len(chosen) == 0 || c.addsTo(chosen, held, tagged) {
			chosen = append(chosen, c)
			maps.Copy(held, c.versions)
		}
	}
	slices.SortFunc(chosen, func(a, b *candidate) int {
		return slices.Index(rivals, a) - slices.Index(rivals, b)
	})
	return chosen
}

func (c *candidate) isChangelog() bool {
	if c.doubtful {
		return len(c.versions) >= minDoubtfulReleases
	}
	return len(c.versions) > 0 || c.upcoming > 0 && c.atHome()
}

func (c *candidate) atHome() bool { return filepath.Dir(c.path) == c.home }

// merit is greater for a candidate with more releases, above all tagged ones. Of two that hold much
// the same, the one beside the manifest is the original.
func (c *candidate) merit(tagged map[string]bool) float64 {
	const taggedWeight, homeBonus, doubt = 4, 1.5, 0.5
	merit := float64(len(c.versions) + taggedWeight*c.among(tagged))
	if c.atHome() {
		merit *= homeBonus
	}
	if c.doubtful {
		merit *= doubt
	}
	return merit
}

// addsTo reports whether a candidate is a further part of the changelog, and not the same releases told again.
func (c *candidate) addsTo(chosen []*candidate, held, tagged map[string]bool) bool {
	if slices.ContainsFunc(chosen, func(other *candidate) bool { return other.content == c.content }) {
		return false
	}
	if c.atHome() && !c.doubtful && strings.EqualFold(filepath.Ext(c.path), ".md") {
		return true // Its authors put it where every reader looks.
	}
	mostlyNew := c.among(held)*2 < len(c.versions)
	if !c.doubtful && c.isSibling(chosen) {
		return mostlyNew
	}
	vouched := c.among(tagged)*2 >= len(c.versions)
	return mostlyNew && (vouched || !c.doubtful && c.isBefore(chosen) || c.isAfter(chosen) && len(tagged) == 0)
}

// isSibling reports whether a candidate is named like a chosen one, as CHANGELOG-2020.md is like CHANGELOG.md.
func (c *candidate) isSibling(chosen []*candidate) bool {
	return slices.ContainsFunc(chosen, func(other *candidate) bool { return stem(other.path) == stem(c.path) })
}

func stem(name string) string {
	const letters = 4 // enough to tell "news" from "changes"
	name = strings.ToLower(filepath.Base(name))
	return name[:min(len(name), letters)]
}

func (c *candidate) isBefore(chosen []*candidate) bool {
	return slices.ContainsFunc(chosen, func(other *candidate) bool { return version.Compare(c.newest, other.newest) < 0 })
}

func (c *candidate) isAfter(chosen []*candidate) bool { return !c.isBefore(chosen) }
