// Package fragments reads the notes that towncrier, changesets, changie, scriv and reno keep in a file each,
// by each tool's own config. It reads them as the changelog that the tool would make of them.
package fragments

import (
	"context"
	"path/filepath"

	"relnotes/internal/core/diag"
	"relnotes/internal/core/model"
	"relnotes/internal/core/version"
	"relnotes/internal/input/reader/draft"
	"relnotes/internal/input/source"
)

// tools lists how each tool is recognised in a folder. Each returns nil where it is not used.
var tools = []func(*folder) *setup{towncrier, changesets, changie, scriv, reno}

// setup is what a tool's config says.
type setup struct {
	// dirs holds the folders of its fragments, from the folder of its config.
	dirs []string
	// pending reads the fragments that no release has yet.
	pending func(context.Context) []batch
}

// batch is the fragments that are to go into one changelog.
type batch struct {
	Target
	// headings gives the order of the sections.
	headings []string
	entries  []entry
}

// Target says which project some fragments are for.
type Target struct {
	// Package is empty if they are for the project of the folder that the tool is set up in.
	Package string
	// Changelog is the absolute path of the file that the tool writes to, if its config names one.
	Changelog string
}

// Pending is a project's next release.
type Pending struct {
	Target
	// Parts holds one for each fragment, as images are found by those. The first has the release.
	Parts []*draft.Part
}

// Host is the source beside which fragments are read, and the repository that their refs lead to.
type Host struct {
	*source.Document
	Repository string
}

// Read returns the pending fragments of the tools that are set up in a folder, which is an absolute path.
func Read(ctx context.Context, dir string, host Host) ([]Pending, diag.List) {
	f := open(dir, host)
	defer f.close()
	var all []Pending
	for _, s := range f.setups() {
		for _, b := range s.pending(ctx) {
			sections, parts := f.sections(b)
			if len(sections) == 0 {
				continue
			}
			release := &model.Release{Version: version.Unreleased, Waiting: true, Sections: sections}
			release.Source = sections[0].Source
			parts[0].Releases = []*model.Release{release}
			all = append(all, Pending{b.Target, parts})
		}
	}
	return all, f.findings
}

func (f *folder) setups() []*setup {
	var setups []*setup
	for _, tool := range tools {
		if s := tool(f); s != nil {
			setups = append(setups, s)
		}
	}
	return setups
}

// Folders returns the folders in which the tools that are set up in dir keep their fragments.
func Folders(dir string) []string {
	folders, _ := paths(dir)
	return folders
}

// Watched returns the folders and the configs whose change would change what Read finds in dir.
func Watched(dir string) []string {
	folders, configs := paths(dir)
	return append(folders, configs...)
}

func paths(dir string) (folders, configs []string) {
	f := open(dir, Host{})
	defer f.close()
	for _, s := range f.setups() {
		for _, name := range s.dirs {
			folders = append(folders, filepath.Join(dir, name))
		}
	}
	return folders, f.filesRead
}

// Reach returns the folders whose tools may hold fragments for the project in home: its own, and those above it
// as far as top, which may be empty.
func Reach(home, top string) []string {
	var dirs []string
	for dir := home; top != "" && dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		dirs = append(dirs, dir)
		if dir == top {
			return dirs
		}
	}
	return []string{home}
}
