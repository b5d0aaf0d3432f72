package osv

import (
	"archive/zip"
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"relnotes/internal/core/diag"
	"relnotes/internal/core/model"
	"relnotes/internal/input/charset"
	"relnotes/internal/input/remote"
	"relnotes/internal/input/source"
)

// reader finds the records in files, folders and archives. It keeps none, as a database has many thousands.
type reader struct {
	visit    func(*entry)
	findings *diag.List
}

func mayHoldRecords(name string) bool {
	return slices.Contains([]string{".json", ".jsonl", ".yaml", ".yml"}, strings.ToLower(path.Ext(name)))
}

func isArchive(name string) bool { return strings.EqualFold(path.Ext(name), ".zip") }

func (r reader) location(ctx context.Context, client *remote.Client, location string) error {
	if source.IsRemote(location) {
		return r.download(ctx, client, location)
	}
	names := []string{location}
	if _, err := os.Stat(location); err != nil {
		matches, _ := doublestar.FilepathGlob(location) // what is no glob is reported as a missing file
		if len(matches) > 0 {
			names = matches
		}
	}
	for _, name := range names {
		if err := r.local(name); err != nil {
			return err
		}
	}
	return nil
}

func (r reader) download(ctx context.Context, client *remote.Client, location string) error {
	documents, err := source.Download(ctx, client, location, mayHoldRecords)
	if err != nil {
		return err
	}
	for _, document := range documents {
		content := strings.NewReader(document.Text)
		if isArchive(document.File.Name) {
			err = r.archive(document.File, content, content.Size())
		} else {
			err = r.text(document.File, content)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (r reader) local(name string) error {
	if info, err := os.Stat(name); err != nil || !info.IsDir() {
		return r.file(name)
	}
	return walk(os.DirFS(name), name, func(inner string) error {
		if !mayHoldRecords(inner) && !isArchive(inner) {
			return nil
		}
		return r.file(filepath.Join(name, inner))
	})
}

func (r reader) file(name string) error {
	opened, err := os.Open(name)
	if err != nil {
		return unreadable(name, err)
	}
	defer func() { _ = opened.Close() }()
	info, err := opened.Stat()
	if err != nil {
		return unreadable(name, err)
	}
	file := &model.File{Name: filepath.Base(name), Path: name}
	if isArchive(name) {
		return r.archive(file, opened, info.Size())
	}
	return r.text(file, opened)
}

// walk calls read with each file below a folder, but for hidden ones and what macOS adds to an archive.
func walk(files fs.FS, name string, read func(inner string) error) error {
	return fs.WalkDir(files, ".", func(inner string, entry fs.DirEntry, err error) error {
		if err != nil {
			return unreadable(path.Join(name, inner), err)
		}
		isHidden := inner != "." && (strings.HasPrefix(entry.Name(), ".") || entry.Name() == "__MACOSX")
		switch {
		case isHidden && entry.IsDir():
			return fs.SkipDir
		case isHidden, entry.IsDir():
			return nil
		}
		return read(inner)
	})
}

func (r reader) archive(file *model.File, content io.ReaderAt, size int64) error {
	archive, err := zip.NewReader(content, size)
	if err != nil {
		return unreadable(file.Path, err)
	}
	return walk(archive, file.Path, func(inner string) error {
		if !mayHoldRecords(inner) {
			return nil
		}
		member := &model.File{Name: path.Base(inner), Path: file.Path + "/" + inner}
		opened, err := archive.Open(inner)
		if err != nil {
			return unreadable(member.Path, err)
		}
		defer func() { _ = opened.Close() }()
		return r.text(member, opened)
	})
}

func (r reader) text(file *model.File, content io.Reader) error {
	data, err := io.ReadAll(io.LimitReader(content, source.MaxBytes+1))
	if err != nil {
		return unreadable(file.Path, err)
	}
	if len(data) > source.MaxBytes {
		return diag.Errorf(file.Path, 0, "the file is over the size limit of %d MB", source.MaxBytes>>20)
	}
	text, badLine, err := charset.Decode(data)
	if err != nil {
		return unreadable(file.Path, err)
	}
	if badLine > 0 {
		r.findings.Warn(file.Path, badLine, "encoding", charset.NotUTF8)
	}
	entries, err := decode(file, text)
	if err != nil {
		return err
	}
	if len(entries) == 0 {
		r.findings.Warn(file.Path, 0, "not-an-advisory", "this file holds no OSV record, and is passed over")
	}
	for _, e := range entries {
		r.visit(e)
	}
	return nil
}

func unreadable(name string, err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	return diag.Errorf(name, 0, "cannot read these advisories: %v", err)
}
