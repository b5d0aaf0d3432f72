package source

import (
	"bytes"
	"cmp"
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"sync"

	"github.com/bmatcuk/doublestar/v4"

	"relnotes/internal/core/diag"
	"relnotes/internal/core/model"
	"relnotes/internal/core/parallel"
	"relnotes/internal/input/charset"
	"relnotes/internal/input/layout"
)

func unreadable(name string, err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	return diag.Errorf(name, 0, "cannot read this source: %v", err)
}

func (l *Loader) loadLocal(at Location) ([]*Document, error) {
	files, incidental, err := expand(at.Source)
	if err == nil && (incidental || at.Found.Searched != "") {
		files, err = l.ownFiles(at, files)
	}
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
	if err != nil {
		return nil, err
	}
	return slices.DeleteFunc(documents, func(d *Document) bool {
		wasMeant := changelogName.MatchString(d.File.Name) || versionFile.MatchString(d.File.Name)
		if d.Text == "" && wasMeant {
			l.Findings.Warn(d.File.Path, 0, "passed-over", "passed over: %s", emptyFile)
		}
		return d.Text == ""
	}), nil
}

const outsideLink = "it is a link to a file that is not the project's own; to read that file, name it as a source"

// IsOutside reports whether an error says that a file was not read because of where its link leads.
func IsOutside(err error) bool {
	fault, _ := errors.AsType[diag.Diagnostic](err)
	return fault.Message == outsideLink
}

// ownFiles returns those files that no link leads out of the project for. It is for files that the user did not name.
func (l *Loader) ownFiles(at Location, files []string) ([]string, error) {
	folder := respell(at.Source)
	if !isFolder(folder) {
		folder, _ = doublestar.SplitPattern(filepath.ToSlash(folder))
	}
	bounds := layout.BoundsOf(cmp.Or(at.Found.Searched, folder))
	var own, outside []string
	for _, name := range files {
		if bounds.Hold(name) {
			own = append(own, name)
		} else {
			outside = append(outside, name)
		}
	}
	if len(own) == 0 {
		return nil, diag.Errorf(outside[0], 0, outsideLink)
	}
	for _, name := range outside {
		l.Findings.Warn(name, 0, "passed-over", "passed over: %s", outsideLink)
	}
	return own, nil
}

// versionFile matches the name of a file for one release, and not that of a fragment such as 123.misc.
var versionFile = regexp.MustCompile(`^[vV]?\d+\.\d`)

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
