// Package dates finds each release's tag, and so what it contains. A release that has no date
// gets that of its tag, or of a forge's list of releases.
package dates

import (
	"cmp"
	"context"
	"path/filepath"
	"slices"

	"relnotes/internal/config"
	"relnotes/internal/core/diag"
	"relnotes/internal/core/model"
	"relnotes/internal/input/catalog"
	"relnotes/internal/input/git"
	"relnotes/internal/input/layout"
	"relnotes/internal/input/source"
	"relnotes/internal/input/tags"
)

// resident is a project whose changelog is a checkout's own.
type resident struct {
	*catalog.Entry
	document *source.Document
	series   tags.Series
	// marked holds the releases that have a tag, from the lowest to the highest, and marks holds those tags.
	marked []*model.Release
	marks  tags.Series
}

// FromTags dates the projects that lie in a checkout. configDir is where dates = "git" looks for one otherwise.
func FromTags(ctx context.Context, entries []*catalog.Entry, configDir string) diag.List {
	var findings diag.List
	var checkouts []*git.Checkout
	residents := map[string][]*resident{}
	for _, entry := range entries {
		document, checkout := homeOf(entry, configDir)
		if checkout == nil && entry.Settings.Dates == config.DatesFromGit && isUndated(entry.Project) {
			const message = "dates = \"git\", but this is in no Git repository, so %s has releases without a date"
			findings.Warn(document.File.Path, 0, "no-tag-dates", message, entry.Name)
		}
		if checkout == nil {
			continue
		}
		if residents[checkout.Dir] == nil {
			checkouts = append(checkouts, checkout)
		}
		residents[checkout.Dir] = append(residents[checkout.Dir], &resident{Entry: entry, document: document})
	}
	for _, checkout := range checkouts {
		set, err := tags.Read(ctx, checkout)
		deal(set, checkout, residents[checkout.Dir])
		tagged := slices.DeleteFunc(residents[checkout.Dir], (*resident).shunsTags)
		for _, r := range tagged {
			r.mark()
		}
		if err == nil {
			err = descend(ctx, checkout, tagged)
		}
		for _, r := range tagged {
			r.check(checkout, err, &findings)
		}
	}
	return findings
}

// homeOf returns the checkout whose tags may date a project, if there is one, and the document that lies in it.
func homeOf(entry *catalog.Entry, configDir string) (*source.Document, *git.Checkout) {
	asked := entry.Settings.Dates == config.DatesFromGit
	for _, document := range entry.Documents {
		// A file that is placed or named unusually is the checkout's own unless its links say otherwise.
		isOwn := document.Own() || !document.Foreign && document.Repository == entry.Repository
		if document.Checkout != nil && (asked || isOwn) {
			return document, document.Checkout
		}
	}
	if asked {
		return entry.Documents[0], git.Find(configDir)
	}
	return entry.Documents[0], nil
}

func (r *resident) shunsTags() bool { return r.Settings.Dates == config.NoDates }

func (r *resident) isWhole() bool { return r.Member == "" && r.document.AtTop() }

// deal gives each project of a checkout its own tags.
func deal(set tags.Set, checkout *git.Checkout, residents []*resident) {
	names := make([][]string, len(residents))
	for i, r := range residents {
		folder, _ := layout.Within(checkout.Dir, r.document.Home)
		switch {
		case r.Product != "":
			names[i] = tags.PackageNames(r.Product, "")
		case !r.isWhole():
			names[i] = append(tags.PackageNames(cmp.Or(r.document.Manifest.Name, r.Member), folder), r.Name, r.ID)
		}
	}
	shares := set.Share(names)
	taken := slices.Concat(shares...)
	for i, r := range residents {
		r.series = set.Named(shares[i]...)
	}
	main := mainOf(set, checkout, residents)
	if main == nil {
		return
	}
	own := shares[slices.Index(residents, main)]
	ofAnother := func(slug string) bool {
		return !slices.Contains(own, slug) && (slices.Contains(taken, slug) || isPackageFolder(checkout, main, slug))
	}
	main.series = set.OfWhole(ofAnother, append([]string{main.document.Manifest.Name, main.Name, main.ID}, own...)...)
	main.Main = true
}

// isPackageFolder reports whether tags that start with a word are those of a package that was not read.
func isPackageFolder(checkout *git.Checkout, main *resident, slug string) bool {
	isOwn := func(name string) bool { return model.GroupSlug(name) == slug }
	if slices.ContainsFunc(append(checkout.Names(), main.Name), isOwn) {
		return false
	}
	return slices.ContainsFunc(layout.Packages(checkout.Dir), func(p layout.Package) bool {
		return slices.ContainsFunc(tags.PackageNames(p.Name, p.Folder), isOwn)
	})
}

// mainOf returns the project that a checkout's plain tags, such as v1.2.0, belong to, or nil if that is in doubt.
func mainOf(set tags.Set, checkout *git.Checkout, residents []*resident) *resident {
	isNamesake := func(r *resident) bool {
		return slices.ContainsFunc(checkout.Names(), func(name string) bool {
			slug := model.GroupSlug(name)
			return slug == model.GroupSlug(r.document.Manifest.Name) || slug == model.GroupSlug(filepath.Base(r.document.Home))
		})
	}
	tests := []func(*resident) bool{
		func(r *resident) bool { return r.isWhole() && r.document.Conventional },
		(*resident).isWhole,
		func(r *resident) bool { return r.Product == "" && isNamesake(r) },
		func(r *resident) bool { return len(r.series) == 0 && r.Settings.Dates == config.DatesFromGit },
		func(r *resident) bool {
			return len(r.series) == 0 && r.document.Own() && accountsFor(r.Project, set.Plain())
		},
	}
	for _, passes := range tests {
		passed := slices.DeleteFunc(slices.Clone(residents), func(r *resident) bool { return !passes(r) })
		if len(passed) == 1 {
			return passed[0]
		}
		if len(passed) > 1 {
			return nil
		}
	}
	return nil
}

// accountsFor reports whether a project's releases and some tags are so much the same that it cannot be chance.
func accountsFor(project *model.Project, series tags.Series) bool {
	const fewest, percent, share = 5, 100, 80
	tagged, matched := series.Finals().ByKey(), 0
	finals := 0
	for _, release := range project.Releases {
		if release.Version.Numbered() && !release.Version.Prerelease() {
			finals++
		}
		if _, found := tagged[release.Version.Key()]; found {
			matched++
		}
	}
	return matched >= fewest && matched*percent >= share*finals && matched*2 >= len(series.Finals())
}
