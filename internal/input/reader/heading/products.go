package heading

import (
	"slices"
	"strings"

	"relnotes/internal/core/model"
	"relnotes/internal/core/version"
)

// fillerWords stand before a version without naming a product, as in "Bugfix release 1.2.1".
var fillerWords = strings.Fields(`
	version versions ver release released releases rel tag build v r changelog changes change log history news
	what's what’s whats new notes note noteworthy notable features highlights overview summary
	of in for the to is with and
	patch hotfix bugfix bug fix fixes minor major security maintenance feature stable unstable final initial first
	public official beta alpha preview pre-release prerelease lts current latest update user-visible important
	versión versão versione wersja версия 版本 バージョン 버전`)

const maxProductWords = 3

// productIn returns the product that the words before a version name, if they name one.
func productIn(before string) string {
	fields := strings.Fields(strings.TrimRight(before, trim+"@"))
	for i, field := range fields {
		fields[i] = strings.Trim(field, trim+`"'`)
	}
	fields = slices.DeleteFunc(fields, func(field string) bool { return words(field) == "" })
	for len(fields) > 0 && isFiller(fields[0]) {
		fields = fields[1:]
	}
	for len(fields) > 0 && isFiller(fields[len(fields)-1]) {
		fields = fields[:len(fields)-1]
	}
	hasRemark := len(fields) > 1 && strings.ContainsAny(strings.Trim(before, trim), "()[]")
	if len(fields) > maxProductWords || hasRemark || strings.Contains(before, "://") {
		return ""
	}
	return strings.Join(fields, " ")
}

func isFiller(word string) bool { return slices.Contains(fillerWords, strings.ToLower(word)) }

// Naming is what is known, from outside a list of releases, of the names beside its versions.
type Naming struct {
	// IsOwn reports whether a name is the project's own.
	IsOwn func(name string) bool
	// FromTags is set when the names are those of tags, which are more deliberate than words in a heading.
	FromTags bool
}

// Products returns the slugs of the names in a list of releases that are products of their own. A name beside a
// version may as well be the project's, a former one, or a word such as "Hotfix". So a list is one history
// unless the numbers beside some name cannot be part of that.
func Products(releases []*model.Release, naming Naming) []string {
	list := slices.DeleteFunc(slices.Clone(releases), func(r *model.Release) bool { return !r.Version.Numbered() })
	places := map[string][]int{}
	var slugs []string
	for i, release := range list {
		slug := model.GroupSlug(release.Product)
		if places[slug] == nil {
			slugs = append(slugs, slug)
		}
		places[slug] = append(places[slug], i)
	}
	var products []string
	for _, slug := range slugs {
		own := places[slug]
		name := list[own[0]].Product
		isPackage := naming.FromTags || strings.ContainsAny(name, "@/")
		if slug != "" && !naming.IsOwn(name) && len(own) < len(list) && standsAlone(list, own, isPackage) {
			products = append(products, slug)
		}
	}
	if len(products) > 0 && places[""] == nil {
		// With no release that goes without a name, the project's own name is one product's among the others.
		return slices.DeleteFunc(slugs, func(slug string) bool {
			isStray := len(places[slug]) == 1 && !slices.Contains(products, slug)
			return isStray && !naming.IsOwn(list[places[slug][0]].Product)
		})
	}
	return products
}

// standsAlone reports whether some of a list's releases are numbered apart from the rest.
func standsAlone(list []*model.Release, own []int, isPackage bool) bool {
	const (
		fewestInRun = 3 // This many in a row show a former name.
		smallList   = 4 // In a longer list one odd heading is more likely a slip than a product.
	)
	isRun := own[len(own)-1]-own[0] == len(own)-1
	if isPackage && (!isRun || len(own) < fewestInRun) {
		return true
	}
	hasSupport := len(own) > 1 || len(list) <= smallList && !slices.ContainsFunc(list, isUnnamed)
	return hasSupport && misfits(list, own)*2 > len(own)
}

func isUnnamed(release *model.Release) bool { return release.Product == "" }

// misfits counts the releases at some places in a list that share their version with one at another place,
// or that are not numbered between those around them.
func misfits(list []*model.Release, own []int) int {
	var others []int
	taken := map[string]bool{}
	for i, release := range list {
		if _, isOwn := slices.BinarySearch(own, i); !isOwn {
			others, taken[release.Version.Key()] = append(others, i), true
		}
	}
	direction := 0
	for i := 1; i < len(list); i++ {
		if list[i-1].Product == list[i].Product {
			direction += version.Compare(list[i-1].Version, list[i].Version)
		}
	}
	follows := func(a, b int) bool { return version.Compare(list[a].Version, list[b].Version) > 0 == (direction >= 0) }
	found := 0
	for _, i := range own {
		next, _ := slices.BinarySearch(others, i)
		fits := (next == 0 || follows(others[next-1], i)) && (next == len(others) || follows(i, others[next]))
		if !fits || taken[list[i].Version.Key()] {
			found++
		}
	}
	return found
}
