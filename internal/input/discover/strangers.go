package discover

import (
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"relnotes/internal/input/layout"
	"relnotes/internal/input/tags"
)

// showcase matches the name of an app that only documents or shows off the other packages.
var showcase = regexp.MustCompile(
	`(?i)(?:^|[/_-])(?:docs?|documentation|website|site|www|storybook|stories|playground|examples?|demo)(?:$|[_-])`)

// whyNoProject says why the changelog in a folder below the root is not that of a package which the repository
// releases. It returns nothing if it is. hasOwn tells whether the root has a changelog too.
func (s *search) whyNoProject(c *candidate, hasOwn bool) string {
	const fewestTags = 10
	manifest := layout.ReadManifest(c.home)
	folder, _ := layout.Within(s.root, c.home)
	inPackages := layout.HoldsPackages(filepath.Base(filepath.Dir(c.home)))
	inLibraries := strings.HasPrefix(filepath.Base(filepath.Dir(c.home)), "lib")
	hasPlainTags := len(s.tagged) > 0 && c.among(s.tagged)*2 >= min(len(c.versions), len(s.tagged))
	switch {
	case len(s.tags.Named(tags.PackageNames(manifest.Name, folder)...)) > 0, hasPlainTags && !hasOwn:
		return ""
	case manifest.Private && (showcase.MatchString(folder) || showcase.MatchString(manifest.Name)):
		return "it is that of a private package, which only documents the others"
	case s.isElsewhere(manifest.Repository), !inPackages && s.isElsewhere(c.linked):
		return "it is that of a bundled library, which has a repository of its own"
	case hasOwn && (!inPackages || inLibraries && !hasPlainTags) && s.isAnothersVendor(manifest.Vendor()):
		return "it is that of a bundled library, which somebody else publishes"
	case !manifest.Present && !inPackages && len(s.tagged) >= fewestTags && !hasPlainTags:
		return "it is that of a bundled library: no manifest makes it a package, and no tag knows its versions"
	}
	return ""
}

// isElsewhere reports whether a repository is known to be neither this one, nor another of the same owner.
func (s *search) isElsewhere(repository string) bool {
	if s.checkout != nil && s.checkout.HasRemote(repository) {
		return false
	}
	own := []string{s.manifest.Repository, s.checkout.Remote()}
	own = slices.DeleteFunc(own, func(address string) bool { return address == "" })
	isRelated := func(address string) bool {
		return strings.EqualFold(path.Base(address), path.Base(repository)) || ownerOf(address) == ownerOf(repository)
	}
	return repository != "" && len(own) > 0 && !slices.ContainsFunc(own, isRelated)
}

func ownerOf(repository string) string { return strings.ToLower(path.Base(path.Dir(repository))) }

// isAnothersVendor reports whether a package's vendor is known to be other than that of the repository's own package.
func (s *search) isAnothersVendor(vendor string) bool {
	own := strings.ToLower(s.manifest.Name + " " + s.checkout.Remote())
	return vendor != "" && s.manifest.Vendor() != "" && !strings.Contains(own, vendor)
}
