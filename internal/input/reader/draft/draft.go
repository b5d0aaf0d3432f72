// Package draft is what the readers share: their input, their output, and the
// bookkeeping of walking through a document.
package draft

import (
	"path"
	"regexp"
	"strings"

	"relnotes/internal/core/diag"
	"relnotes/internal/core/model"
	"relnotes/internal/core/parallel"
	"relnotes/internal/core/version"
	"relnotes/internal/input/markdown"
	"relnotes/internal/input/source"
)

// Input is a document, or the share of a mixed one that is in a single format.
type Input struct {
	*source.Document
	// Blocks is the text as its syntax cuts it. JSON has none.
	Blocks []markdown.Block
	// Linked is the repository that the document's own links name, if any.
	Linked string
	// DateOrder is the config's "dmy" or "mdy", if it gives one.
	DateOrder string
}

// Authority ranks the sources of one release. The highest says which notes the
// release has; the lower ones only add facts to those notes.
type Authority int

// The authorities.
const (
	Data Authority = iota
	Draft
	Changelog
)

// Part is what one input says about one project.
type Part struct {
	Input     *Input
	Style     model.Style
	Authority Authority
	// Project is the ID that the content itself settles, as for Kotlin, if any.
	Project     string
	Repository  string
	Releases    []*model.Release
	Intro       []*model.Section
	Diagnostics diag.List
	// Withheld is set for a draft, of which nothing is published.
	Withheld bool
	// IsGuide is set when it only adds to the releases that other parts tell of.
	IsGuide bool
}

// Format is one input format.
type Format struct {
	// Claims reports whether an input is in this format.
	Claims func(*Input) bool
	// Read gets all the inputs that the format claimed, as some depend on each other.
	Read func([]*Input) ([]*Part, error)
}

// Separately makes a Format's Read from a function that reads one input.
func Separately(read func(*Input) (*Part, error)) func([]*Input) ([]*Part, error) {
	type result struct {
		part *Part
		err  error
	}
	return func(inputs []*Input) ([]*Part, error) {
		var parts []*Part
		for _, r := range parallel.Map(inputs, func(input *Input) result {
			part, err := read(input)
			return result{part, err}
		}) {
			if r.err != nil {
				return nil, r.err
			}
			parts = append(parts, r.part)
		}
		return parts, nil
	}
}

var nameVersion = regexp.MustCompile(`(?:^|[-_ ])[vV]?(\d+\.\d+\.\d+(?:-(?i:alpha|beta|rc)[.\d]*)?)$`)

// NamedVersion returns the release that a file such as release-notes-1.29.0.md is named after.
func (in *Input) NamedVersion(scheme version.Scheme) (version.Version, bool) {
	match := nameVersion.FindStringSubmatch(strings.TrimSuffix(in.File.Name, path.Ext(in.File.Name)))
	if match == nil {
		return version.Version{}, false
	}
	return version.Parse(match[1], scheme)
}

// releaseName is the name of a page about one release: v1.2.rst, 2.0.0-notes.rst, ReleaseNotes3.1.0rc1.md.
var releaseName = regexp.MustCompile(`(?i)^[a-z_ -]*?` +
	`(\d+(?:\.\d+)+(?:[-.]?(?:alpha|beta|rc|a|b|m)[.\d]*\d|-(?:alpha|beta|rc))?)` +
	`(?:[-_](?:release[-_]?)?(?:notes|changelog|changes))?(?:\.[a-z]+)?$`)

// NamedRelease is like NamedVersion, and knows the further ways in which documentation names such pages.
func (in *Input) NamedRelease() (version.Version, bool) {
	if match := releaseName.FindStringSubmatch(in.File.Name); match != nil {
		return version.Parse(match[1], version.Semantic)
	}
	return in.NamedVersion(version.Semantic)
}
