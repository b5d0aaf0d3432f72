package catalog

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"relnotes/internal/core/model"
	"relnotes/internal/input/reader/draft"
	"relnotes/internal/input/reader/heading"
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
	products := productsOf(part, every)
	shares := make([]share, len(products)+1)
	for i := range shares {
		own := *part
		own.Releases, own.Intro = nil, nil
		shares[i].Part = &own
	}
	for _, release := range part.Releases {
		place := slices.Index(products, model.GroupSlug(release.Product)) + 1
		shares[place].Releases = append(shares[place].Releases, release)
		if place > 0 {
			shares[place].product = cmp.Or(shares[place].product, release.Product)
		}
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

// productsOf returns the slugs of the names in a part that are products of their own.
func productsOf(part *draft.Part, every bool) []string {
	if every || part.Input.History {
		var slugs []string
		for _, release := range part.Releases {
			if slug := model.GroupSlug(release.Product); slug != "" && !slices.Contains(slugs, slug) {
				slugs = append(slugs, slug)
			}
		}
		return slugs
	}
	in := part.Input
	own := []string{path.Base(cmp.Or(part.Repository, in.Repository)), in.Folder, in.Manifest.Name}
	isOwn := func(name string) bool {
		return slices.ContainsFunc(own, func(ours string) bool { return isCalled(name, ours) })
	}
	return heading.Products(part.Releases, heading.Naming{IsOwn: isOwn, FromTags: in.IsJSON()})
}

// isCalled reports whether a name beside a version is a project's. "Apache Commons Lang" is commons-lang,
// but neither "Seedbox CLI" nor create-seedbox is seedbox.
func isCalled(written, project string) bool {
	slug, own := model.GroupSlug(written), model.GroupSlug(project)
	inWords := strings.Contains(own, "-") && strings.Contains(written, " ") && strings.Contains("-"+slug+"-", "-"+own+"-")
	return slug == own || model.GroupSlug(path.Base(written)) == own || inWords
}
