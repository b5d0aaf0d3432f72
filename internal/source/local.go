package source

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"mime"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"golang.org/x/text/unicode/norm"

	"relnotes/internal/charset"
	"relnotes/internal/diag"
	"relnotes/internal/model"
	"relnotes/internal/parallel"
)

var (
	textEndings = []string{"", ".md", ".markdown", ".mdx", ".txt", ".rst", ".json"}
	// bystanders are the files that lie beside changelogs without being one.
	bystanders = regexp.MustCompile(`(?i)^(?:[._]|(?:readme|owners|licen[cs]e)(?:$|[._-])|(?:codeowners|copying|notice|authors|contributors|contributing|maintainers|security|security_contacts|code[-_]of[-_]conduct|sources|template|makefile|dockerfile|except)(?:$|\.))`)
	// changelogName is how projects name their changelog, or the folder of them.
	changelogName = regexp.MustCompile(`(?i)^(?:change[-_ ]?logs?|changes|history|news|releases|release[-_ ]?notes)(?:$|[._ -])`)
)

func mayBeChangelog(name string) bool {
	ending := strings.ToLower(path.Ext(name))
	numbered := len(ending) > 1 && strings.Trim(ending, ".0123456789") == "" // CHANGELOG-1.2
	return (slices.Contains(textEndings, ending) || numbered) && !bystanders.MatchString(name)
}

// isBystander reports whether name is an existing README, OWNERS, image or the like.
func isBystander(name string) bool {
	info, err := os.Stat(name)
	return err == nil && info.Mode().IsRegular() && (bystanders.MatchString(info.Name()) || strings.HasPrefix(mime.TypeByExtension(path.Ext(name)), "image/"))
}

// Discover returns the changelogs of the project in dir, relative to it.
func Discover(dir string) []string {
	for _, sub := range []string{".", "docs", "doc"} {
		entries, _ := os.ReadDir(filepath.Join(dir, sub)) // an absent folder holds nothing
		var found []string
		for _, entry := range entries {
			name := entry.Name()
			if !changelogName.MatchString(name) || !mayBeChangelog(name) || translated.MatchString(name) {
				continue
			}
			if !entry.IsDir() || len(filesIn(filepath.Join(dir, sub, name))) > 0 {
				found = append(found, path.Join(sub, name))
			}
		}
		if len(found) > 0 {
			return found
		}
	}
	return nil
}

// ProjectDirs returns dir and the folders in it, two levels deep, that may be a monorepo's packages.
func ProjectDirs(dir string) []string {
	dirs := []string{dir}
	_ = filepath.WalkDir(dir, func(name string, entry fs.DirEntry, err error) error { // what cannot be read is passed over
		if err != nil || !entry.IsDir() || name == dir {
			return nil
		}
		if notAPackage.MatchString(entry.Name()) || changelogName.MatchString(entry.Name()) || strings.Count(filepath.ToSlash(name[len(filepath.Dir(dir)):]), "/") > 1 {
			return filepath.SkipDir
		}
		dirs = append(dirs, name)
		return nil
	})
	return dirs
}

var notAPackage = regexp.MustCompile(`^(?:\..*|node_modules|vendor|third[-_]party|testdata|docs?|public)$`)

// translated matches CHANGELOG.zh-CN.md, which repeats CHANGELOG.md.
var translated = regexp.MustCompile(`[._-](?:zh|ja|ko|ru|de|fr|es|pt|it|cn)(?:[-_][A-Za-z]{2,4})?\.\w+$`)

func filesIn(dir string) []string {
	entries, _ := os.ReadDir(dir) // the caller reports a folder that yields nothing
	var files []string
	for _, entry := range entries {
		name := filepath.Join(dir, entry.Name())
		if info, err := os.Stat(name); mayBeChangelog(entry.Name()) && (err != nil || !info.IsDir()) {
			files = append(files, name)
		}
	}
	return files
}

// expand returns the files that a path, folder or glob stands for.
func expand(location string) (files []string, incidental bool, err error) {
	info, err := os.Stat(location)
	if err != nil {
		for _, spelling := range []string{norm.NFC.String(location), norm.NFD.String(location), strings.ReplaceAll(location, `\`, "/")} {
			if other, otherErr := os.Stat(spelling); otherErr == nil {
				location, info, err = spelling, other, nil
			}
		}
	}
	switch {
	case err == nil && !info.IsDir():
		return []string{location}, false, nil
	case err == nil:
		if _, err := os.ReadDir(location); err != nil {
			return nil, false, unreadable(location, err)
		}
		if files = folderFiles(location); len(files) == 0 {
			return nil, false, diag.Errorf(location, 0, "this folder holds no changelog")
		}
		return files, true, nil
	case !strings.ContainsAny(location, "*?[{"):
		return nil, false, unreadable(location, err)
	}
	matches, err := doublestar.FilepathGlob(location, doublestar.WithFilesOnly())
	if err != nil {
		return nil, false, diag.Errorf(location, 0, "this is not a valid glob")
	}
	files = slices.DeleteFunc(matches, func(name string) bool { return !mayBeChangelog(filepath.Base(name)) })
	if len(files) == 0 {
		return nil, false, diag.Errorf(location, 0, "no changelog matches this pattern")
	}
	slices.Sort(files)
	return files, true, nil
}

// folderFiles returns a folder's own files and those of a changelog folder in
// it. With none, it looks one level down, as for a monorepo's packages.
func folderFiles(dir string) []string {
	files := filesIn(dir)
	own := len(files) > 0
	entries, _ := os.ReadDir(dir) // expand has checked that it can be read
	for _, entry := range entries {
		if entry.IsDir() && !bystanders.MatchString(entry.Name()) && (!own || changelogName.MatchString(entry.Name())) {
			files = append(files, filesIn(filepath.Join(dir, entry.Name()))...)
		}
	}
	return files
}

func unreadable(name string, err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	return diag.Errorf(name, 0, "cannot read this source: %v", err)
}

func loadLocal(location string) ([]*Document, error) {
	files, incidental, err := expand(location)
	if err != nil {
		return nil, err
	}
	documents := make([]*Document, len(files))
	for i, name := range files {
		documents[i] = &Document{File: &model.File{Name: charset.Clean(filepath.Base(name)), Path: name}, Incidental: incidental}
	}
	err = parallel.Try(documents, func(document *Document) error {
		data, err := readFile(document.File.Path)
		if err != nil {
			return err
		}
		locate(document)
		err = document.Decode(data)
		if err != nil && incidental && path.Ext(document.File.Name) == "" && !changelogName.MatchString(document.File.Name) {
			return nil // a program or a marker file
		}
		return err
	})
	return slices.DeleteFunc(documents, func(d *Document) bool { return d.Text == "" }), err
}

func readFile(name string) ([]byte, error) {
	file, err := os.Open(name)
	if err != nil {
		return nil, unreadable(name, err)
	}
	defer func() { _ = file.Close() }()
	var data bytes.Buffer
	if info, err := file.Stat(); err == nil {
		data.Grow(int(min(info.Size(), MaxBytes)) + bytes.MinRead)
	}
	if _, err := data.ReadFrom(io.LimitReader(file, MaxBytes+1)); err != nil {
		return nil, unreadable(name, err)
	}
	if data.Len() > MaxBytes {
		return nil, diag.Errorf(name, 0, "the file is over the size limit of %d MB", MaxBytes>>20)
	}
	return data.Bytes(), nil
}

var originURL = regexp.MustCompile(`\[remote "origin"\][^\[]*?\burl\s*=\s*(?:https?://(?:[^@/\s]+@)?|ssh://(?:[^@/\s]+@)?|[\w.-]+@)([\w.-]+)(?::\d+/|[:/])(\S+?)(?:\.git)?/?\s`)

// locate names the document's folder and, in a Git checkout, its repository and its address there.
func locate(document *Document) {
	absolute, err := filepath.Abs(document.File.Path)
	if err != nil {
		return
	}
	folder := filepath.Dir(absolute)
	if name := filepath.Base(folder); changelogName.FindString(name) == name || name == "docs" || name == "doc" {
		folder = filepath.Dir(folder)
	}
	document.Folder = charset.Clean(filepath.Base(folder))
	for dir := filepath.Dir(absolute); dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		config, err := os.ReadFile(filepath.Join(dir, ".git", "config"))
		if err != nil {
			continue
		}
		if match := originURL.FindStringSubmatch(string(config) + "\n"); match != nil {
			document.Repository = "https://" + match[1] + "/" + match[2]
			document.File.URL = document.Repository + "/blob/HEAD" + filepath.ToSlash(absolute[len(dir):])
		}
		return
	}
}
