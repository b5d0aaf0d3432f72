package source

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"sync"

	"relnotes/internal/core/diag"
	"relnotes/internal/core/model"
	"relnotes/internal/core/parallel"
	"relnotes/internal/input/charset"
)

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
		file := &model.File{Name: charset.Clean(filepath.Base(name)), Path: name}
		documents[i] = &Document{File: file, Incidental: incidental, below: postsFolder(name)}
	}
	buffers := sync.Pool{New: func() any { return new(bytes.Buffer) }}
	err = parallel.Try(documents, func(document *Document) error {
		data := buffers.Get().(*bytes.Buffer)
		defer buffers.Put(data)
		if err := readFile(data, document.File.Path); err != nil {
			return err
		}
		err := document.Decode(data.Bytes())
		if incidental && (mayBeProgram(document.File.Name) || IsEmpty(err) && len(files) > 1) {
			return nil
		}
		return err
	})
	return slices.DeleteFunc(documents, func(d *Document) bool { return d.Text == "" }), err
}

// mayBeProgram reports whether a name could be that of a program or of an empty marker file.
func mayBeProgram(name string) bool { return path.Ext(name) == "" && !changelogName.MatchString(name) }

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
		return tooLarge(name, MaxBytes)
	}
	return nil
}
