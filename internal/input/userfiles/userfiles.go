// Package userfiles reads the code, config and manifests that an upgrade is checked against.
package userfiles

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"relnotes/internal/core/affect"
	"relnotes/internal/core/diag"
	"relnotes/internal/input/charset"
	"relnotes/internal/input/git"
	"relnotes/internal/input/source"
)

// StandardInput is the location, and the file name, of what is piped in.
const StandardInput = "-"

// Set is what was read, and what was left out of a folder or a glob although it might have mattered.
type Set struct {
	Files   []affect.File
	Skipped []string
}

var (
	foreignFolders = []string{".git", ".hg", ".svn", "node_modules", "__pycache__"}
	// irrelevant matches documents, pictures and lock files. They name many things, and configure none.
	irrelevant = regexp.MustCompile(
		`(?i)(?:\.(?:mdx?|markdown|rst|adoc|html?|css|pdf|png|jpe?g|gif|svg|ico|webp|lock|sum)|` +
			`-lock\.(?:json|yaml)|` +
			`^(?:licen[cs]e|copying|notice|readme|change(?:log|s)|\.ds_store|\.git\w+)(?:\.txt)?)$`)
	// vendored matches the folders and files of other people's code.
	vendored = regexp.MustCompile(`^(?:vendor|vendored|_vendor|third[_-]?party|bower_components|site-packages|` +
		`\.?venv|\.tox|` +
		`Pods|.*\.min\.js)$`)
)

// Read reads files, folders, globs and standard input. A location that yields no file is an error,
// since an upgrade that was checked against nothing would look safe.
func Read(ctx context.Context, locations []string, stdin io.Reader) (*Set, error) {
	set, seen := &Set{}, map[string]bool{}
	for _, location := range locations {
		names, err := set.expand(ctx, location)
		if err != nil {
			return nil, unreadable(location, err)
		}
		readable := 0
		for _, name := range names {
			if seen[filepath.Clean(name)] {
				readable++
				continue
			}
			text, err := readText(name, stdin)
			switch {
			case err == nil:
				seen[filepath.Clean(name)] = true
				set.Files = append(set.Files, affect.File{Name: filepath.ToSlash(name), Text: text})
				readable++
			case name == location || errors.Is(err, fs.ErrPermission):
				return nil, unreadable(name, err)
			default:
				set.Skipped = append(set.Skipped, filepath.ToSlash(name))
			}
		}
		if readable == 0 {
			return nil, diag.Errorf(location, 0, "--affects finds no code, config or manifests here")
		}
	}
	return set, nil
}

func unreadable(name string, err error) error {
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		name, err = pathError.Path, pathError.Err
	}
	return diag.Errorf(name, 0, "cannot read the file for --affects: %v", err)
}

func (s *Set) expand(ctx context.Context, location string) ([]string, error) {
	info, err := os.Stat(location)
	switch {
	case location == StandardInput, err == nil && !info.IsDir():
		return []string{location}, nil
	case err == nil:
		return s.filesIn(ctx, location)
	case !strings.ContainsAny(location, "*?[{"):
		return nil, err
	}
	matches, err := doublestar.FilepathGlob(location, doublestar.WithFailOnIOErrors())
	if err != nil {
		return nil, err
	}
	slices.Sort(matches)
	var names []string
	for _, match := range matches {
		inside := []string{match}
		if isFolder(match) {
			inside, err = s.filesIn(ctx, match)
		}
		if err != nil {
			return nil, err
		}
		names = append(names, inside...)
	}
	return names, nil
}

func isFolder(name string) bool {
	info, err := os.Stat(name)
	return err == nil && info.IsDir()
}

func (s *Set) filesIn(ctx context.Context, folder string) ([]string, error) {
	ignored := git.Ignored(ctx, folder)
	var names []string
	// The closing separator makes the walk enter a folder that is itself a link.
	root := filepath.Clean(folder) + string(filepath.Separator)
	err := filepath.WalkDir(root, func(name string, entry fs.DirEntry, err error) error {
		if err != nil || name == root {
			return err
		}
		// A lone file of settings that Git ignores, such as .env, is still the reader's own.
		isGenerated := ignored[name] && (entry.IsDir() || affect.IsSource(name))
		isForeign := isGenerated || vendored.MatchString(entry.Name())
		switch {
		case entry.IsDir() && slices.Contains(foreignFolders, entry.Name()):
			return filepath.SkipDir
		case entry.IsDir() && isForeign:
			s.Skipped = append(s.Skipped, filepath.ToSlash(name)+"/")
			return filepath.SkipDir
		case entry.IsDir(), irrelevant.MatchString(entry.Name()):
		case isForeign, !isRegular(name):
			s.Skipped = append(s.Skipped, filepath.ToSlash(name))
		default:
			names = append(names, name)
		}
		return nil
	})
	return names, err
}

// isRegular is false of a link to a folder, which may lead in a circle, and of a pipe, which may never end.
func isRegular(name string) bool {
	info, err := os.Stat(name)
	return err == nil && info.Mode().IsRegular()
}

func readText(name string, stdin io.Reader) (string, error) {
	reader := stdin
	if name != StandardInput {
		file, err := os.Open(name)
		if err != nil {
			return "", err
		}
		defer func() { _ = file.Close() }()
		reader = file
	}
	data, err := io.ReadAll(io.LimitReader(reader, source.MaxBytes+1))
	if err != nil {
		return "", err
	}
	if len(data) > source.MaxBytes {
		return "", errors.New("it is over the size limit")
	}
	text, _, err := charset.Decode(data)
	return text, err
}
