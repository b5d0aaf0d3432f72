package post

import (
	"cmp"
	"path"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"relnotes/internal/core/model"
	"relnotes/internal/core/version"
	"relnotes/internal/input/reader/draft"
)

func folderOf(input *draft.Input) string { return path.Dir(filepath.ToSlash(input.File.Path)) }

func isIndex(input *draft.Input) bool { return strings.HasPrefix(input.File.Name, "index.") }

// archiveFolders are the folders of a year or a month, by which a long series is often filed.
var archiveFolders = regexp.MustCompile(`(?:/\d{4}(?:/\d\d){0,2})$`)

// seriesOf returns the folder that holds a post and its fellows.
func seriesOf(input *draft.Input) string {
	folder := folderOf(input)
	if isIndex(input) {
		folder = path.Dir(folder)
	}
	return archiveFolders.ReplaceAllString(folder, "")
}

// unite keeps the posts of one series in one project. Left alone, a post would be named after
// its own folder, or after a repository that only it links to.
func unite(inputs []*draft.Input) {
	bySeries := map[string][]*draft.Input{}
	for _, input := range inputs {
		bySeries[seriesOf(input)] = append(bySeries[seriesOf(input)], input)
	}
	for series, posts := range bySeries {
		linked, folder := mostLinked(posts), folderName(series, posts)
		for _, post := range posts {
			post.Linked, post.Folder = linked, folder
		}
	}
}

// mostLinked returns the repository that the posts are about: the one that most of them link to, if most do.
func mostLinked(posts []*draft.Input) string {
	counts := map[string]int{}
	for _, post := range posts {
		counts[post.Linked]++
		if post.Linked != "" && counts[post.Linked] > len(posts)/2 {
			return post.Linked
		}
	}
	return ""
}

func folderName(series string, posts []*draft.Input) string {
	for _, post := range posts {
		if folderOf(post) == series || post.Folder != path.Base(folderOf(post)) {
			return post.Folder
		}
	}
	absolute, _ := filepath.Abs(series) // the posts were just read from there
	return filepath.Base(absolute)
}

// nameByDate gives each post that has no version its date as one, with its slug if two share the date.
func nameByDate(entries []entry) {
	type day struct{ project, folder, date string }
	days := map[day][]entry{}
	for _, e := range entries {
		if release := e.part.Releases[0]; release.Post.Unnumbered {
			key := day{project: e.part.Input.Project, date: release.Date}
			if key.project == "" {
				key.folder = e.part.Input.Folder
			}
			days[key] = append(days[key], e)
		}
	}
	for _, sharing := range days {
		taken := map[string]bool{}
		for _, e := range sharing {
			release := e.part.Releases[0]
			name := release.Date
			if len(sharing) > 1 {
				name += "-" + cmp.Or(asciiSlug(e.slug), asciiSlug(release.Title), "post")
			}
			release.Version = freeVersion(name, taken)
		}
	}
}

var notASCII = regexp.MustCompile(`[^a-z0-9]+`)

// asciiSlug returns as much of a slug as a version can hold.
func asciiSlug(name string) string {
	slug := strings.ReplaceAll(model.Slug(name), "ß", "ss")
	return strings.Trim(notASCII.ReplaceAllString(slug, "-"), "-")
}

func freeVersion(name string, taken map[string]bool) version.Version {
	named, ok := version.Parse(name, version.Semantic)
	for number := 2; !ok || taken[named.Key()]; number++ {
		if !ok { // only a slug can be at fault
			name = name[:len("2006-01-02")] + "-post"
		}
		named, ok = version.Parse(name+"-"+strconv.Itoa(number), version.Semantic)
	}
	taken[named.Key()] = true
	return named
}
