package route

import (
	"regexp"
	"slices"
	"strings"

	"relnotes/internal/core/model"
)

var (
	// notInFileName matches what Windows refuses in a name, what ends a URL's path, and a dot at either end, with
	// which a name is hidden, trimmed or the folder above.
	notInFileName = regexp.MustCompile(`[<>:"\\|?*#%\s\x00-\x1f]|^\.|\.$`)
	// deviceName matches the start of a name that Windows keeps for a device, whatever ending it has.
	deviceName = regexp.MustCompile(`^(con|prn|aux|nul|com\d|lpt\d)($|\.)`)
	// ownName matches what the site itself puts into a group's folder.
	ownName = regexp.MustCompile(`^(?:index\.(?:html|xml)|page-\d+)$`)
)

// portable returns a name in lower case as every file system takes it.
func portable(name string) string {
	name = notInFileName.ReplaceAllString(strings.ToLower(name), "_")
	if name == "" {
		return "_"
	}
	return deviceName.ReplaceAllString(name, "${1}_$2")
}

// groupPath returns a group's slug as it stands in a URL. A Go package's has slashes.
func groupPath(slug string) string {
	names := strings.Split(slug, "/")
	for i, name := range names {
		names[i] = portable(name)
		isBesideOwn := i > 0 || strings.Contains(name, ".")
		if isBesideOwn && ownName.MatchString(names[i]) {
			names[i] += "_"
		}
	}
	return strings.Join(names, "/")
}

// placeGroups gives each group a URL of its own, even if two differ only in case. One whose slug fits as it is has
// the first claim to it.
func placeGroups(project *model.Project) {
	paths := Names{}
	fits := func(group *model.Group) bool { return groupPath(group.Slug) == group.Slug }
	fitting := slices.DeleteFunc(slices.Clone(project.Groups), func(group *model.Group) bool { return !fits(group) })
	for _, group := range slices.Concat(fitting, slices.DeleteFunc(slices.Clone(project.Groups), fits)) {
		group.URL = Groups(project) + paths.Claim(groupPath(group.Slug)) + "/"
	}
}

// RenamedGroups gives, for each URL that a group had and that Windows cannot hold, the one that it has now.
func RenamedGroups(project *model.Project) [][2]string {
	var renamed [][2]string
	for _, group := range project.Groups {
		slug := strings.ToLower(group.Slug)
		if slices.ContainsFunc(strings.Split(slug, "/"), deviceName.MatchString) {
			renamed = append(renamed, [2]string{Groups(project) + slug + "/", group.URL})
		}
	}
	return renamed
}
