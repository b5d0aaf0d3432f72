// Package tags says which release of which product each of a repository's tags marks.
package tags

import (
	"context"
	"maps"
	"path"
	"slices"
	"strings"

	"relnotes/internal/core/model"
	"relnotes/internal/core/version"
	"relnotes/internal/input/git"
)

// Tag is a tag that names a version.
type Tag struct {
	git.Tag
	Product string // as written; empty for a tag such as v1.2.0
	Version version.Version
	// written is Version with the day that it may be stamped with.
	written version.Version
}

// In reports whether a set of versions' keys has the tag's, with or without a word such as RELEASE.
func (t Tag) In(keys map[string]bool) bool {
	bare, hasWord := withoutFinalWord(t.Version)
	return keys[t.Version.Key()] || hasWord && keys[bare.Key()]
}

// Series is the tags of one product, one for each version, from the lowest to the highest.
type Series []Tag

// Set is a repository's tags, by the slug of their product.
type Set struct {
	byProduct map[string][]Tag
	// repository holds the names that the repository goes by.
	repository []string
}

// Read returns the tags of a checkout.
func Read(ctx context.Context, checkout *git.Checkout) (Set, error) {
	found, err := checkout.Tags(ctx)
	return NewSet(found, checkout.Names()...), err
}

// NewSet sorts out the tags of a repository that has some names.
func NewSet(found []git.Tag, repository ...string) Set {
	set := Set{byProduct: map[string][]Tag{}, repository: repository}
	for _, candidate := range found {
		if tag, ok := parse(candidate); ok {
			slug := model.GroupSlug(tag.Product)
			set.byProduct[slug] = append(set.byProduct[slug], tag)
		}
	}
	for _, tags := range set.byProduct {
		unstamp(tags)
	}
	return set
}

// Versions returns the versions that the tags name, of whatever product, in no order.
func (s Set) Versions() []version.Version {
	var versions []version.Version
	for _, slug := range slices.Sorted(maps.Keys(s.byProduct)) {
		for _, tag := range s.byProduct[slug] {
			versions = append(versions, tag.Version)
		}
	}
	return versions
}

// Products returns the slugs of the products that tags name.
func (s Set) Products() []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(s.byProduct)), func(slug string) bool { return slug == "" })
}

// Named returns the tags that start with one of a package's names.
func (s Set) Named(names ...string) Series { return s.series(slugsOf(names)) }

func slugsOf(names []string) []string {
	var slugs []string
	for _, name := range names {
		slug := model.GroupSlug(name)
		if slug != "" && !slices.Contains(slugs, slug) {
			slugs = append(slugs, slug)
		}
	}
	return slugs
}

// Plain returns the tags that name no product.
func (s Set) Plain() Series { return s.series([]string{""}) }

// OfWhole returns the tags of the repository as a whole: the plain ones, and those that start with its name
// or one of some further names. Where nearly all start with one other word, as with jdk-21, it is those,
// unless isPackage says that the word is a package's name.
func (s Set) OfWhole(isPackage func(slug string) bool, names ...string) Series {
	own := slugsOf(slices.Concat(s.repository, names))
	own = append(slices.DeleteFunc(own, isPackage), "")
	prevailing := s.prevailing()
	if prevailing != "" && !isPackage(prevailing) {
		own = append(own, prevailing)
	}
	return s.series(own)
}

func (s Set) prevailing() string {
	const percent, share = 100, 85
	total := 0
	for _, tags := range s.byProduct {
		total += len(tags)
	}
	for slug, tags := range s.byProduct {
		if len(tags)*percent >= total*share {
			return slug
		}
	}
	return ""
}

func (s Set) series(slugs []string) Series {
	byKey := map[string]Tag{}
	for _, slug := range slugs {
		for _, tag := range s.byProduct[slug] {
			rival, taken := byKey[tag.Version.Key()]
			if !taken || outranks(tag, rival) {
				byKey[tag.Version.Key()] = tag
			}
		}
	}
	series := withoutStrays(withoutPointers(slices.Collect(maps.Values(byKey))))
	slices.SortFunc(series, func(a, b Tag) int { return strings.Compare(a.Name, b.Name) })
	slices.SortStableFunc(series, func(a, b Tag) int { return version.Compare(a.Version, b.Version) })
	return withoutOutlier(series)
}

// withoutOutlier drops the highest tag if it skips a major version, and the releases then went on below it.
func withoutOutlier(series Series) Series {
	const fewestLater = 3
	last := len(series) - 1
	if last < 1 || series[last].Version.Number(0) <= series[last-1].Version.Number(0)+1 {
		return series
	}
	later := slices.DeleteFunc(series.Finals(), func(tag Tag) bool { return tag.Date <= series[last].Date })
	if len(later) < fewestLater {
		return series
	}
	return series[:last]
}

func places(tag Tag) int { return strings.Count(tag.Version.String(), ".") + 1 }

// outranks prefers v1.0.0 to v1, which is moved along with each release, and then the earlier tag.
func outranks(tag, rival Tag) bool {
	if places(tag) != places(rival) {
		return places(tag) > places(rival)
	}
	return tag.Date < rival.Date
}

// withoutPointers drops a tag such as v2 that only points at the same commit as v2.1.3.
func withoutPointers(series Series) Series {
	byTarget := map[string][]string{}
	for _, tag := range series {
		byTarget[tag.Target] = append(byTarget[tag.Target], tag.Version.String())
	}
	return slices.DeleteFunc(series, func(tag Tag) bool {
		longer := func(other string) bool { return strings.HasPrefix(other, tag.Version.String()+".") }
		return places(tag) < 3 && slices.ContainsFunc(byTarget[tag.Target], longer)
	})
}

// withoutStrays drops a tag such as 2234 or build-77 from among dotted ones, unless those have numbers near it.
func withoutStrays(series Series) Series {
	majors, dotted := map[int]bool{}, 0
	for _, tag := range series {
		if places(tag) > 1 {
			majors[tag.Version.Number(0)] = true
			dotted++
		}
	}
	mostlyDotted := dotted*2 > len(series)
	return slices.DeleteFunc(series, func(tag Tag) bool {
		major := tag.Version.Number(0)
		return mostlyDotted && !majors[major-1] && !majors[major] && !majors[major+1]
	})
}

// ByKey returns the tags by the key of their version, with and without a stamp or a word such as RELEASE.
func (s Series) ByKey() map[string]Tag {
	byKey := map[string]Tag{}
	for _, tag := range s {
		if bare, ok := withoutFinalWord(tag.Version); ok {
			byKey[bare.Key()] = tag
		}
	}
	for _, tag := range s {
		byKey[tag.Version.Key()], byKey[tag.written.Key()] = tag, tag
	}
	return byKey
}

// Tips returns the tags as Git knows them.
func (s Series) Tips() []git.Tag {
	tips := make([]git.Tag, len(s))
	for i, tag := range s {
		tips[i] = tag.Tag
	}
	return tips
}

// Finals returns the series without its pre-releases.
func (s Series) Finals() Series {
	return slices.DeleteFunc(slices.Clone(s), func(tag Tag) bool { return tag.Version.Prerelease() })
}

// PackageNames returns the words that the tags of a package may start with, the surest first: its name,
// its folder from the top of the checkout, its name without a scope, its folder's own name, and the end
// of its name, since all the packages of a repository often start alike, and at last the folder above its own,
// as with chart-v1.0.0 for chart/kiln. Some may be empty.
func PackageNames(name, folder string) []string {
	slug := model.GroupSlug(name)
	_, afterFirstWord, _ := strings.Cut(slug, "-")
	lastWord := slug[strings.LastIndexByte(slug, '-')+1:]
	return []string{name, folder, path.Base(name), path.Base(folder), afterFirstWord, lastWord, path.Base(path.Dir(folder))}
}

// Share gives each product that tags name to the package that has the best claim to it, if just one has.
// It takes the PackageNames of each package, and returns the slugs that each was given.
func (s Set) Share(packages [][]string) [][]string {
	type claim struct{ rank, claimant int }
	const contested = -1
	best := map[string]claim{}
	for i, names := range packages {
		for rank, name := range names {
			slug := model.GroupSlug(name)
			rival, taken := best[slug]
			switch {
			case slug == "" || s.byProduct[slug] == nil:
			case !taken || rank < rival.rank:
				best[slug] = claim{rank, i}
			case rank == rival.rank:
				best[slug] = claim{rank, contested}
			}
		}
	}
	shares := make([][]string, len(packages))
	for _, slug := range slices.Sorted(maps.Keys(best)) {
		claimant := best[slug].claimant
		if claimant != contested {
			shares[claimant] = append(shares[claimant], slug)
		}
	}
	return shares
}
