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
	"sync"

	"github.com/bmatcuk/doublestar/v4"
	"golang.org/x/text/unicode/norm"

	"relnotes/internal/core/diag"
	"relnotes/internal/core/model"
	"relnotes/internal/core/parallel"
	"relnotes/internal/input/charset"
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
	buffers := sync.Pool{New: func() any { return new(bytes.Buffer) }}
	err = parallel.Try(documents, func(document *Document) error {
		data := buffers.Get().(*bytes.Buffer)
		defer buffers.Put(data)
		if err := readFile(data, document.File.Path); err != nil {
			return err
		}
		locate(document)
		err := document.Decode(data.Bytes())
		if err != nil && incidental && path.Ext(document.File.Name) == "" && !changelogName.MatchString(document.File.Name) {
			return nil // a program or a marker file
		}
		return err
	})
	return slices.DeleteFunc(documents, func(d *Document) bool { return d.Text == "" }), err
}

func readFile(data *bytes.Buffer, name string) error {
	file, err := os.Open(name)
	if err != nil {
		return unreadable(name, err)
	}
	defer func() { _ = file.Close() }()
	data.Reset()
	if info, err := file.Stat(); err == nil {
		data.Grow(int(min(info.Size(), MaxBytes)) + bytes.MinRead)
	}
	if _, err := data.ReadFrom(io.LimitReader(file, MaxBytes+1)); err != nil {
		return unreadable(name, err)
	}
	if data.Len() > MaxBytes {
		return diag.Errorf(name, 0, "the file is over the size limit of %d MB", MaxBytes>>20)
	}
	return nil
}
