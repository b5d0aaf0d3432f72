package source

import (
	"bytes"
	"io"
	"mime"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"golang.org/x/text/unicode/norm"

	"relnotes/internal/core/diag"
	"relnotes/internal/core/model"
	"relnotes/internal/input/layout"
)

var (
	textEndings = []string{
		"", ".md", ".markdown", ".mkd", ".mdown", ".mdx", ".txt", ".text", ".rst", ".rest", ".json",
		".rdoc", ".adoc", ".asciidoc", ".debian",
	}
	// numberedEnding matches the end of CHANGELOG-1.2 and of VERSION-2.x, which is no ending at all.
	numberedEnding = regexp.MustCompile(`\.(?:\d+|x)$`)
	// bystanders are the files that lie beside changelogs without being one.
	bystanders = regexp.MustCompile(`(?i)^(?:[._]|(?:readme|owners|licen[cs]e|credits)(?:$|[._-])|` +
		`(?:codeowners|copying|copyright|notice|authors|contributors|contributing|maintainers|security|` +
		`security_contacts|code[-_]of[-_]conduct|sources|template|\w+\.tpl|makefile|dockerfile|except)(?:$|\.)|` +
		`(?:package|package-lock|composer|deno|tsconfig[\w.]*)\.json$)`)
	// postName matches a bystander's name that a post could have as well, such as license-keys.md.
	postName      = regexp.MustCompile(`^(?:(?:licen[cs]e|owners|credits)[_-].*|security|sources|notice)\.mdx?$`)
	bundleIndex   = regexp.MustCompile(`^index\.(?:md|mdx|markdown)$`)
	year          = regexp.MustCompile(`^(?:19|20)\d\d$`)
	changelogName = layout.ChangelogName
)

// IsText reports whether a file's name allows it to be a changelog, by its ending.
func IsText(name string) bool {
	name = strings.TrimSuffix(strings.ToLower(name), ".gz")
	return slices.Contains(textEndings, path.Ext(name)) || numberedEnding.MatchString(name)
}

func mayBeChangelog(name string) bool { return IsText(name) && !bystanders.MatchString(name) }

// fileMayBeChangelog is mayBeChangelog for a file that can be looked into.
func fileMayBeChangelog(name string) bool { return mayBeChangelog(filepath.Base(name)) || isPost(name) }

// isPost reports whether a file with a bystander's name opens with front matter.
func isPost(name string) bool {
	if !postName.MatchString(filepath.Base(name)) {
		return false
	}
	file, err := os.Open(name)
	if err != nil {
		return false
	}
	defer func() { _ = file.Close() }()
	fence := make([]byte, len("---"))
	_, _ = io.ReadFull(file, fence) // a shorter file has no fence
	return string(fence) == "---" || string(fence) == "+++"
}

// isBystander reports whether name is an existing README, OWNERS, image or the like.
func isBystander(name string) bool {
	info, err := os.Stat(name)
	if err != nil || !info.Mode().IsRegular() {
		return false
	}
	isImage := strings.HasPrefix(mime.TypeByExtension(path.Ext(name)), "image/")
	return isImage || bystanders.MatchString(info.Name()) && !isPost(name) && !isReadmeWithChangelog(name)
}

// isReadmeWithChangelog reports whether a file is a README that has a section of releases.
func isReadmeWithChangelog(name string) bool {
	var data bytes.Buffer
	if !layout.Readme.MatchString(filepath.Base(name)) || readFile(&data, name) != nil {
		return false
	}
	document := Document{File: &model.File{Path: name}}
	return document.Decode(data.Bytes()) == nil && layout.HasChangelogTitle(document.Text) && document.HeadsVersions(1)
}

// expand returns the files that a path, folder or glob stands for.
func expand(location string) (files []string, incidental bool, err error) {
	location = respell(location)
	info, err := os.Stat(location)
	switch {
	case err == nil && !info.IsDir():
		return []string{location}, false, nil
	case err == nil:
		files, err = expandFolder(location)
	case strings.ContainsAny(location, "*?[{"):
		files, err = expandGlob(location)
	default:
		err = unreadable(location, err)
	}
	return files, true, err
}

// respell returns a path as the disk spells it, where that differs in its accents or its slashes.
func respell(location string) string {
	spellings := []string{
		location, norm.NFC.String(location), norm.NFD.String(location), strings.ReplaceAll(location, `\`, "/"),
	}
	for _, spelling := range spellings {
		if _, err := os.Stat(spelling); err == nil {
			return spelling
		}
	}
	return location
}

func expandFolder(dir string) ([]string, error) {
	if _, err := os.ReadDir(dir); err != nil {
		return nil, unreadable(dir, err)
	}
	files := folderFiles(dir)
	if len(files) == 0 {
		return nil, diag.Errorf(dir, 0, emptyFolder)
	}
	return files, nil
}

func expandGlob(pattern string) ([]string, error) {
	matches, err := doublestar.FilepathGlob(pattern, doublestar.WithFilesOnly())
	if err != nil {
		return nil, diag.Errorf(pattern, 0, "this is not a valid glob")
	}
	files := slices.DeleteFunc(matches, func(name string) bool { return !fileMayBeChangelog(name) })
	if len(files) == 0 {
		return nil, diag.Errorf(pattern, 0, "no changelog matches this pattern")
	}
	slices.Sort(files)
	own := slices.DeleteFunc(slices.Clone(files), func(name string) bool { return strayed(pattern, name) })
	if len(own) > 0 {
		return own, nil
	}
	return files, nil
}

// strayed reports whether a pattern's wildcards led into vendored code, fixtures or examples.
func strayed(pattern, match string) bool {
	written := strings.FieldsFunc(filepath.ToSlash(pattern), func(r rune) bool { return strings.ContainsRune("/{,}", r) })
	for folder := range strings.SplitSeq(filepath.ToSlash(filepath.Dir(match)), "/") {
		if layout.Foreign(folder) && !slices.Contains(written, folder) {
			return true
		}
	}
	return false
}

// folderFiles returns a folder's own files, those of a changelog folder in it, and its posts.
// With no file of its own, it looks one level down, as for a monorepo's packages.
func folderFiles(dir string) []string {
	files := filesIn(dir)
	own := slices.ContainsFunc(files, func(name string) bool { return !bundleIndex.MatchString(filepath.Base(name)) })
	entries, _ := os.ReadDir(dir) // the caller reports a folder that yields nothing
	for _, entry := range entries {
		sub := filepath.Join(dir, entry.Name())
		switch {
		case !entry.IsDir(), strings.ContainsAny(entry.Name()[:1], "._"):
		case layout.Period.MatchString(entry.Name()):
			files = append(files, folderFiles(sub)...)
		case !own && !bystanders.MatchString(entry.Name()), changelogName.MatchString(entry.Name()):
			files = append(files, filesIn(sub)...)
		case !layout.DocsFolder.MatchString(entry.Name()):
			files = append(files, bundleIn(sub)...)
		}
	}
	return files
}

// HoldsOwnFiles reports whether a folder has changelogs of its own, and not only folders that are named after products.
func HoldsOwnFiles(dir string) bool {
	return slices.ContainsFunc(folderFiles(dir), func(name string) bool {
		folder := filepath.Dir(name)
		ofProduct := folder != dir && !layout.Period.MatchString(filepath.Base(folder))
		return !ofProduct || !changelogName.MatchString(filepath.Base(name))
	})
}

func filesIn(dir string) []string {
	entries, _ := os.ReadDir(dir) // the caller reports a folder that yields nothing
	var files []string
	for _, entry := range entries {
		name := filepath.Join(dir, entry.Name())
		if fileMayBeChangelog(name) && !isFolder(name) {
			files = append(files, name)
		}
	}
	return files
}

// bundleIn returns the post that has a folder to itself, if dir is such a folder.
func bundleIn(dir string) []string {
	return slices.DeleteFunc(filesIn(dir), func(name string) bool { return !bundleIndex.MatchString(filepath.Base(name)) })
}

// postsFolder returns the folder of posts that a file is in, if that is not simply the file's folder.
func postsFolder(name string) string {
	folder := filepath.Dir(name)
	if bundleIndex.MatchString(filepath.Base(name)) && isOnePost(folder) {
		folder = filepath.Dir(folder)
	}
	if year.MatchString(filepath.Base(folder)) {
		folder = filepath.Dir(folder)
	}
	if folder == filepath.Dir(name) {
		return ""
	}
	return folder
}

// isOnePost reports whether a folder with an index.md is one post, rather than the folder of them all.
func isOnePost(dir string) bool {
	return len(filesIn(dir)) == 1 && !layout.ChangelogFolder.MatchString(filepath.Base(dir))
}
