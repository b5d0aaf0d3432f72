package history

import (
	"cmp"
	"slices"
	"strings"

	"relnotes/internal/input/layout"
	"relnotes/internal/input/source"
	"relnotes/internal/input/tags"
)

// product is something that a repository releases under tags of its own.
type product struct {
	name   string // empty for the repository as a whole
	folder string // empty if every commit counts
	series tags.Series
}

// productsOf returns what a git: source releases. One that names a folder of the checkout has one product.
func productsOf(document *source.Document, set tags.Set) []product {
	if !document.AtTop() {
		folder, _ := layout.Within(document.Checkout.Dir, document.Home)
		names := [][]string{tags.PackageNames(document.Manifest.Name, folder)}
		for _, rival := range layout.Packages(document.Checkout.Dir) {
			if rival.Folder != folder {
				names = append(names, tags.PackageNames(rival.Name, rival.Folder))
			}
		}
		series := set.Named(set.Share(names)[0]...)
		if len(series) == 0 {
			series = set.OfWhole(func(string) bool { return false })
		}
		return []product{{folder: folder, series: series}}
	}
	packages, taken := packagesOf(document, set)
	whole := set.OfWhole(func(slug string) bool { return slices.Contains(taken, slug) }, document.Manifest.Name)
	if len(whole) > 0 {
		return append([]product{{series: whole}}, packages...)
	}
	// With no tags of the whole, each word that tags start with is a product, even if no folder has its name.
	for _, slug := range set.Products() {
		series := set.Named(slug)
		if len(series) > 0 && !slices.Contains(taken, slug) {
			packages = append(packages, product{name: series[0].Product, series: series})
		}
	}
	if len(packages) == 0 {
		return []product{{}}
	}
	return packages
}

// packagesOf returns the packages that have tags of their own, and the slugs that those start with.
func packagesOf(document *source.Document, set tags.Set) (products []product, taken []string) {
	if len(set.Products()) == 0 {
		return nil, nil
	}
	packages := layout.Packages(document.Home)
	var names [][]string
	for _, p := range packages {
		names = append(names, tags.PackageNames(p.Name, p.Folder))
	}
	isRepository := func(name string) bool {
		return slices.ContainsFunc(document.Checkout.Names(), func(own string) bool { return strings.EqualFold(own, name) })
	}
	for i, slugs := range set.Share(names) {
		series := set.Named(slugs...)
		if len(series) > 0 {
			name := cmp.Or(packages[i].Name, series[0].Product)
			if isRepository(name) && !isRepository(series[0].Product) && len(set.Plain()) > 0 {
				name += " " + series[0].Product // as for the Helm chart of an application
			}
			products = append(products, product{name: name, folder: packages[i].Folder, series: series})
			taken = append(taken, slugs...)
		}
	}
	if len(products) == 1 && len(set.Products()) == 1 && !areSideBySide(products[0].series, set.Plain()) {
		return nil, nil // The one word that tags start with is the project's own name, which its main folder has too.
	}
	return products, taken
}

// areSideBySide reports whether two series were tagged over the same time, and so are not one whose tags changed style.
func areSideBySide(a, b tags.Series) bool {
	startsBeforeEnd := func(a, b tags.Series) bool { return a[0].Time.Before(b[len(b)-1].Time) }
	return len(a) > 0 && len(b) > 0 && startsBeforeEnd(a, b) && startsBeforeEnd(b, a)
}
