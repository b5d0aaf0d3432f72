package catalog

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"relnotes/internal/core/model"
	"relnotes/internal/core/version"
	"relnotes/internal/input/reader/draft"
)

// share is the releases of one product in one part.
type share struct {
	*draft.Part
	// product is its name beside its versions. It is empty for the product that the source is mainly about.
	product string
	// shared is set when the source has other products too.
	shared bool
}

// splitProducts parts a source that tells of several products. With every set, each name beside a version is one.
func splitProducts(part *draft.Part, every bool) []share {
	written := map[string]string{}
	var slugs, order []string
	for _, release := range part.Releases {
		slug := model.GroupSlug(release.Product)
		if _, known := written[slug]; !known {
			written[slug] = release.Product
			order = append(order, slug)
		}
		slugs = append(slugs, slug)
	}
	list := newProductList(part, slugs)
	distinct := slices.DeleteFunc(slices.Clone(order), func(slug string) bool {
		return slug == "" || !every && (len(order) == 1 || !list.isDistinct(slug))
	})
	shares := make([]share, 1, len(distinct)+1)
	for _, slug := range distinct {
		shares = append(shares, share{product: written[slug]})
	}
	for i := range shares {
		own := *part
		own.Releases, own.Intro = nil, nil
		shares[i].Part = &own
	}
	for i, release := range part.Releases {
		own := shares[slices.Index(distinct, slugs[i])+1]
		own.Releases = append(own.Releases, release)
	}
	shares = slices.DeleteFunc(shares, func(s share) bool { return len(s.Releases) == 0 })
	shares[0].Intro = part.Intro
	for i := range shares {
		shares[i].shared = len(shares) > 1
	}
	if len(shares) == 1 && !every {
		shares[0].product = ""
	}
	return shares
}

// productList is a source's releases, with the slug of the product that each names.
type productList struct {
	*draft.Part
	slugs []string
	// prevailing is the name that nearly all of a long list have, if there is one.
	prevailing string
	// unnamed is set when a numbered release names no product.
	unnamed bool
}

func newProductList(part *draft.Part, slugs []string) productList {
	const fewest, percent, share = 10, 100, 85
	list := productList{Part: part, slugs: slugs}
	counts := map[string]int{}
	for i, slug := range slugs {
		counts[slug]++
		if counts[slug] >= fewest && counts[slug]*percent >= share*len(slugs) {
			list.prevailing = slug
		}
		// An Unreleased heading seldom names its product.
		list.unnamed = list.unnamed || slug == "" && part.Releases[i].Version.Numbered()
	}
	return list
}

// isDistinct reports whether a name is that of a product of its own. The name beside a version
// may as well be the project's own, a former one, or a word such as "Hotfix".
func (l productList) isDistinct(slug string) bool {
	const minRun = 3 // releases in a row that show a former name
	own := l.indexesOf(slug)
	first := l.Releases[own[0]]
	hasMain := slices.ContainsFunc(l.names(), l.isMain)
	switch {
	case l.Input.History:
		return true
	case strings.Contains(first.Product, "://"):
		return false
	case l.isOwnName(slug):
		return !l.unnamed && l.hasOtherProduct(slug)
	case l.Input.IsJSON(), strings.ContainsAny(first.Product, "@/"):
		return l.collides(own) || !hasMain || !l.inLine(own) || !isRun(own) || len(own) < minRun
	case l.collides(own):
		return len(own) > 1 || !hasMain
	case hasMain:
		return len(own) > 1 && !l.inLine(own)
	}
	return !l.inLine(own) || !isRun(own) || len(own) < minRun
}

func (l productList) names() []string { return slices.Compact(slices.Sorted(slices.Values(l.slugs))) }

func (l productList) indexesOf(slug string) []int {
	var indexes []int
	for i := range l.slugs {
		if l.slugs[i] == slug {
			indexes = append(indexes, i)
		}
	}
	return indexes
}

func isRun(indexes []int) bool { return indexes[len(indexes)-1]-indexes[0] == len(indexes)-1 }

func (l productList) isMain(slug string) bool {
	return slug == "" && l.unnamed || l.isOwnName(slug)
}

// hasOtherProduct reports whether any name but the project's own is a distinct product's.
func (l productList) hasOtherProduct(own string) bool {
	return slices.ContainsFunc(l.names(), func(slug string) bool {
		return slug != "" && slug != own && !l.isOwnName(slug) && l.isDistinct(slug)
	})
}

func (l productList) isOwnName(slug string) bool {
	names := []string{path.Base(cmp.Or(l.Repository, l.Input.Repository)), l.Input.Folder, l.Input.Manifest.Name}
	if slug == "" {
		return false
	}
	written := l.Releases[slices.Index(l.slugs, slug)].Product
	// "Apache Commons Lang" is commons-lang, but neither "Seedbox CLI" nor create-seedbox is seedbox.
	inWords := func(name string) bool {
		own := model.GroupSlug(name)
		return strings.Contains(own, "-") && strings.Contains(written, " ") && strings.Contains("-"+slug+"-", "-"+own+"-")
	}
	return slug == l.prevailing || slices.ContainsFunc(names, sameName(written)) ||
		slices.ContainsFunc(names, sameName(path.Base(written))) || slices.ContainsFunc(names, inWords)
}

// collides reports whether another product has one of the versions of some releases.
func (l productList) collides(own []int) bool {
	keys := map[string]bool{}
	for _, i := range own {
		keys[l.Releases[i].Version.Key()] = l.Releases[i].Version.Numbered()
	}
	for i, release := range l.Releases {
		if l.slugs[i] != l.slugs[own[0]] && keys[release.Version.Key()] {
			return true
		}
	}
	return false
}

// inLine reports whether most of some releases are numbered between the other names' releases around them.
func (l productList) inLine(own []int) bool {
	fitting := 0
	for _, i := range own {
		v := l.Releases[i].Version
		above, below := l.neighbour(i, -1), l.neighbour(i, 1)
		sides := version.Compare(above, v) * version.Compare(v, below)
		if !above.Numbered() || !below.Numbered() || sides > 0 {
			fitting++
		}
	}
	return fitting*2 > len(own) && l.continues(own)
}

// continues reports whether the numbers of a run at either end of the list go on from the rest.
func (l productList) continues(own []int) bool {
	first, last := own[0], own[len(own)-1]
	above, below := l.neighbour(first, -1), l.neighbour(last, 1)
	direction := version.Compare(l.Releases[first].Version, l.Releases[last].Version)
	fitsAbove := !above.Numbered() || version.Compare(above, l.Releases[first].Version)*direction >= 0
	fitsBelow := !below.Numbered() || version.Compare(l.Releases[last].Version, below)*direction >= 0
	return fitsAbove && fitsBelow
}

// neighbour returns the nearest numbered version of another name, going up or down the list.
func (l productList) neighbour(from, step int) version.Version {
	const maxDistance = 200 // which keeps the time linear
	for i := from + step; i >= 0 && i < len(l.slugs) && (i-from)*step <= maxDistance; i += step {
		if l.slugs[i] != l.slugs[from] && l.Releases[i].Version.Numbered() {
			return l.Releases[i].Version
		}
	}
	return version.Unversioned
}
