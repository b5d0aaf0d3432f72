package catalog

import (
	"cmp"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"relnotes/internal/core/diag"
	"relnotes/internal/input/layout"
	"relnotes/internal/input/reader/draft"
)

// packageNames returns the name of each part that is the changelog of one package among several.
func packageNames(parts []*draft.Part) map[*draft.Part]string {
	families := map[string][]*draft.Part{}
	for _, part := range parts {
		if part.Input.Home != "" && part.Input.Conventional && part.Project == "" {
			key := familyKey(part)
			families[key] = append(families[key], part)
		}
	}
	names := map[*draft.Part]string{}
	for _, family := range families {
		for home, name := range nameHomes(family) {
			for _, part := range family {
				if part.Input.Home == home {
					names[part] = name
				}
			}
		}
	}
	return names
}

// familyKey is equal for the parts that could be packages of one monorepo.
func familyKey(part *draft.Part) string {
	in := part.Input
	switch {
	case in.Searched != "":
		return in.Searched
	case in.Project != "": // Sources that were listed one by one under an id are meant to be one project.
		return in.Project + "=" + in.Origin
	case in.Checkout != nil:
		return in.Checkout.Dir
	case in.Incidental:
		return in.Origin
	}
	return filepath.Dir(in.Home)
}

// nameHomes returns the name of each package of a family, by its folder. A folder that was named alone has none.
func nameHomes(family []*draft.Part) map[string]string {
	var homes []*draft.Part
	seen := map[string]bool{}
	for _, part := range family {
		if !seen[part.Input.Home] {
			seen[part.Input.Home] = true
			homes = append(homes, part)
		}
	}
	names, takers := map[string]string{}, map[string]int{}
	for _, part := range homes {
		if (len(homes) > 1 || isFoundAndNamed(part)) && isPackage(part, homes) {
			names[part.Input.Home] = packageName(part)
			takers[strings.ToLower(packageName(part))]++
		}
	}
	for home, name := range names {
		if takers[strings.ToLower(name)] > 1 { // as with a client in each of two languages
			names[home] = name + " (" + telling(home, name) + ")"
		}
	}
	return names
}

// isFoundAndNamed reports whether a search found a package that is published under a name of its own.
func isFoundAndNamed(part *draft.Part) bool {
	in := part.Input
	return in.Searched != "" && in.Manifest.Name != "" && !in.Manifest.Private
}

// telling returns the nearest folder on the way to a package that is not simply named after it.
func telling(home, name string) string {
	for dir := home; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		folder := filepath.Base(dir)
		if !strings.HasSuffix(strings.ToLower(name), strings.ToLower(folder)) && !layout.HoldsPackages(folder) {
			return folder
		}
	}
	return filepath.Base(home)
}

func isPackage(part *draft.Part, family []*draft.Part) bool {
	in := part.Input
	if in.AtTop() || in.Home == in.Searched || layout.Period.MatchString(filepath.Base(in.Home)) {
		return false
	}
	if in.Searched != "" || in.Manifest.Name != "" && in.Checkout != nil {
		return true
	}
	// Changelogs that each link to a repository of their own are copies of unrelated projects', kept side by side.
	sharesRepository := slices.ContainsFunc(family, func(other *draft.Part) bool {
		return other != part && (other.Repository == part.Repository || other.Repository == "")
	})
	if part.Repository != "" && !sharesRepository {
		return false
	}
	inPackages := layout.HoldsPackages(filepath.Base(filepath.Dir(in.Home)))
	return in.Manifest.Present || inPackages || in.Project == "" && headingName(part) != ""
}

func packageName(part *draft.Part) string {
	return cmp.Or(part.Input.Manifest.Name, headingName(part), filepath.Base(part.Input.Home))
}

// checkManifest warns of a package that could not be given its own name.
func checkManifest(entry *Entry, diagnostics *diag.List) {
	document := entry.Documents[0]
	fault := document.Manifest.Fault
	if fault == nil || entry.Member == "" || entry.Product != "" {
		return
	}
	toHome, _ := filepath.Rel(filepath.Dir(absolute(document.File.Path)), document.Home) // both are absolute
	manifest := filepath.Join(filepath.Dir(document.File.Path), toHome, fault.File)
	const message = "the manifest cannot be read (%s), so the package is called %q"
	diagnostics.Warn(manifest, fault.Line, fault.Code, message, fault.Message, entry.Name)
}

func absolute(name string) string {
	name, _ = filepath.Abs(name) // the file was just read
	return name
}

// aboutChanges matches the words of a changelog's title that do not name its package.
var aboutChanges = regexp.MustCompile(`(?i)\b(?:(?:revision|release|version|change) (?:history|notes|log)|changelog|` +
	`changes|history|news|releases|what['’]s new)\b(?: (?:for|of|in|to)\b)?(?: the\b)?|` +
	`更新日志|变更日志|変更履歴|更新履歴|변경 내역|история изменений`)

// headingName returns the name that a changelog's title gives, as "# @seedbox/core" and "# Seedbox changelog" do.
func headingName(part *draft.Part) string {
	const maxWords = 3
	if len(part.Intro) == 0 {
		return ""
	}
	name := strings.Trim(aboutChanges.ReplaceAllString(part.Intro[0].Title, ""), " -–—:|()")
	if len(strings.Fields(name)) > maxWords || strings.EqualFold(name, "unreleased") {
		return ""
	}
	return name
}
