// Package tagged reads a changelog as a repository's tags have it. Notes that were written on a release's own branch,
// or have since been trimmed from the file, are only there.
package tagged

import (
	"context"
	"iter"
	"path"
	"slices"
	"strings"

	"relnotes/internal/core/diag"
	"relnotes/internal/core/model"
	"relnotes/internal/core/version"
	"relnotes/internal/input/git"
	"relnotes/internal/input/layout"
	"relnotes/internal/input/reader"
	"relnotes/internal/input/reader/draft"
	"relnotes/internal/input/source"
	"relnotes/internal/input/tags"
)

// maxMisses is how many revisions in a row may lack their own release before the older ones are given up.
// It keeps a changelog that never names its tags from being read once for each.
const maxMisses = 20

// File is a file of a checkout, to be read at its revisions.
type File struct {
	*source.Document
	// DateOrder is the config's "dmy" or "mdy", if it gives one.
	DateOrder string
}

// Read returns what the file, as a git:FILE source, says of the tagged releases that the other parts lack.
func (f File) Read(ctx context.Context, others []*draft.Part) ([]*draft.Part, diag.List, error) {
	set, err := tags.Read(ctx, f.Checkout)
	if err != nil {
		return nil, nil, diag.Errorf(f.Origin, 0, "cannot read the tags: %v", err)
	}
	known := f.knownIn(others)
	var parts []*draft.Part
	var findings diag.List
	for part, err := range f.Revisions(ctx, set, known) {
		if err != nil {
			const message = "releases may be missing, as this file cannot be read at the tags: %v"
			findings.Warn(f.Origin, 0, "partial-clone", message, err)
			break
		}
		parts = append(parts, part)
	}
	if f.Checkout.Shallow() {
		findings.Warn(f.Origin, 0, "shallow-clone", "this clone is shallow, so releases may be missing; "+git.Deepen)
	}
	switch {
	case len(parts)+len(known) == 0 && len(findings) == 0:
		return nil, nil, diag.Errorf(f.Origin, 0, "there is no such folder, and no tag has its notes in such a file")
	case len(parts)+len(others) == 0:
		return nil, nil, diag.Errorf(f.Origin, 0, "%s", findings[0].Message)
	}
	return parts, findings, nil
}

// knownIn returns the releases of the file's project that have notes in some parts.
func (f File) knownIn(parts []*draft.Part) []Known {
	var known []Known
	for _, part := range parts {
		in := part.Input
		isSameProject := in.Project == f.Project && (in.Project != "" || in.Home == f.Home)
		if !isSameProject || in.History || part.IsGuide {
			continue
		}
		for _, release := range part.Releases {
			known = append(known, Know(release))
		}
	}
	return known
}

// WithoutPast returns the findings that are not about a file at a tag. Nobody can mend those.
func WithoutPast(findings diag.List, parts []*draft.Part) diag.List {
	past := map[string]bool{}
	for _, part := range parts {
		past[part.Input.File.Path] = part.Input.AtTags
	}
	return slices.DeleteFunc(findings, func(d diag.Diagnostic) bool { return past[d.File] })
}

// Series returns the tags of the project or package that a document describes.
func Series(set tags.Set, place source.Place) tags.Series {
	folder, _ := layout.Within(place.Checkout.Dir, place.Home)
	names := tags.PackageNames(place.Manifest.Name, folder)
	isNamesake := func(name string) bool { return strings.EqualFold(name, path.Base(folder)) }
	if place.AtTop() || slices.ContainsFunc(place.Checkout.Names(), isNamesake) {
		return set.OfWhole(func(string) bool { return false }, place.Manifest.Name)
	}
	return set.Named(names...)
}

// Revisions yields the revisions of the file that have notes for tagged releases besides the known ones, newest first.
// Each has only those releases, and no release comes twice.
func (f File) Revisions(ctx context.Context, set tags.Set, known []Known) iter.Seq2[*draft.Part, error] {
	return func(yield func(*draft.Part, error) bool) {
		series := Series(set, f.Place)
		missing, renumbered := lacking(series, known), untaggedMarks(series, known)
		if len(missing) == 0 {
			return
		}
		wanted := missing.ByKey()
		at := func(tag tags.Tag) string { return tag.Target + ":" + f.InCheckout() }
		var names []string
		for _, tag := range missing {
			names = append(names, at(tag))
		}
		ids, err := f.Checkout.FileIDs(ctx, names)
		if err != nil {
			yield(nil, err)
			return
		}
		seen, misses := map[string]bool{"": true}, 0
		for _, tag := range slices.Backward(missing) {
			id := ids[at(tag)]
			if _, isWanted := wanted[tag.Version.Key()]; !isWanted || seen[id] || misses == maxMisses {
				continue
			}
			seen[id] = true
			misses++
			part, err := f.At(ctx, tag.Name, id)
			if err != nil {
				yield(nil, err)
				return
			}
			settle(part, tag)
			if !take(part, wanted, renumbered) {
				continue
			}
			misses = 0
			if !yield(part, nil) {
				return
			}
		}
	}
}

// At reads the file at a revision, where object names it for Git.
// The part has no releases if the file is not there or cannot be read.
func (f File) At(ctx context.Context, name, object string) (*draft.Part, error) {
	files, err := f.Checkout.Files(ctx, []string{object})
	if err != nil {
		return nil, err
	}
	revision, err := f.Revision(name, files[object])
	if err != nil {
		return &draft.Part{}, nil
	}
	source.AddTagged(ctx, []*source.Document{revision})
	parts, _, err := reader.Read([]*source.Document{revision}, func(string) string { return f.DateOrder })
	if err != nil || len(parts) == 0 {
		return &draft.Part{}, nil
	}
	parts[0].Intro = nil
	return parts[0], nil
}

// settle gives the next release its version if the file, at that version's own tag, still calls it unreleased.
// It does so only for a patch release, as some projects tag the start of work on a new line.
func settle(part *draft.Part, tag tags.Tag) {
	for _, release := range part.Releases {
		if tag.Version.Patch() && release.Planned.Valid() && release.Planned.Key() == tag.Version.Key() {
			release.Version, release.Planned = release.Planned, version.Version{}
			release.Title = "" // It only named the version that was planned.
		}
	}
}

// take leaves in a part only the wanted releases that have something to read, which are then wanted no more.
// It reports whether there are any.
func take(part *draft.Part, wanted map[string]tags.Tag, renumbered map[string]bool) bool {
	part.Releases = slices.DeleteFunc(part.Releases, func(release *model.Release) bool {
		_, isWanted := wanted[release.Version.Key()]
		isRenumbered := slices.ContainsFunc(Know(release).marks, func(mark string) bool { return renumbered[mark] })
		return !isWanted || release.Empty() || isRenumbered
	})
	for _, release := range part.Releases {
		delete(wanted, release.Version.Key())
	}
	return len(part.Releases) > 0
}
