package fragments

import (
	"context"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/goccy/go-yaml"
	"github.com/goccy/go-yaml/ast"

	"relnotes/internal/core/model"
)

type renoConfig struct {
	NotesDir string   `yaml:"notesdir"`
	Prelude  string   `yaml:"prelude_section_name"`
	Ignore   []string `yaml:"ignore_notes"`
	// Sections holds the key and the title of each.
	Sections [][]string
}

const renoDir = "releasenotes"

// openReno returns nil where reno is not used.
func openReno(f *folder) *renoConfig {
	config := &renoConfig{NotesDir: "notes", Prelude: "prelude", Sections: [][]string{
		{"features", "New Features"}, {"issues", "Known Issues"}, {"upgrade", "Upgrade Notes"},
		{"deprecations", "Deprecation Notes"}, {"critical", "Critical Issues"}, {"security", "Security Issues"},
		{"fixes", "Bug Fixes"}, {"other", "Other Notes"},
	}}
	name, text := f.first(renoDir+"/config.yaml", "reno.yaml")
	var own renoConfig
	if name != "" && f.yaml(name, text, &own) {
		config.adopt(own)
	}
	config.NotesDir = path.Join(renoDir, config.NotesDir)
	if len(config.files(f)) == 0 && name != "reno.yaml" {
		return nil
	}
	return config
}

func (c *renoConfig) adopt(own renoConfig) {
	c.Ignore = own.Ignore
	if own.NotesDir != "" {
		c.NotesDir = own.NotesDir
	}
	if own.Prelude != "" {
		c.Prelude = own.Prelude
	}
	if len(own.Sections) > 0 {
		c.Sections = slices.DeleteFunc(own.Sections, func(section []string) bool { return len(section) < 2 })
	}
}

// HasReno reports whether a folder's project keeps its notes with reno.
func HasReno(dir string) bool {
	f := open(dir, Host{})
	defer f.close()
	return openReno(f) != nil
}

func reno(f *folder) *setup {
	config := openReno(f)
	if config == nil {
		return nil
	}
	return &setup{dirs: []string{config.NotesDir}, pending: func(ctx context.Context) []batch {
		released, err := config.releasedIDs(ctx, f)
		if err != nil {
			f.warn(config.NotesDir, 0, "only Git can tell which of these notes are not out yet, and "+err.Error())
			return nil
		}
		b := config.batch()
		files := config.files(f)
		for _, name := range slices.Sorted(maps.Values(files)) {
			if released[renoID(name)] {
				continue
			}
			if text, ok := f.text(name); ok {
				b.entries = append(b.entries, config.entries(f, name, text, "")...)
			}
		}
		return []batch{b}
	}}
}

// renoID returns the part of a note's name that stays when it is renamed. Old notes have it at the start.
func renoID(name string) string {
	const length = 16
	stem := strings.TrimSuffix(path.Base(name), ".yaml")
	if len(stem) <= length {
		return stem
	}
	if id := stem[len(stem)-length:]; !strings.Contains(id, "-") {
		return id
	}
	return stem[:length]
}

func (c *renoConfig) isNote(name string) bool {
	isIgnored := func(ignored string) bool { return renoID(ignored) == renoID(name) }
	return path.Ext(name) == ".yaml" && !slices.ContainsFunc(c.Ignore, isIgnored)
}

// files returns the notes in the work tree, by their ids.
func (c *renoConfig) files(f *folder) map[string]string {
	files := map[string]string{}
	for _, name := range f.list(c.NotesDir, true) {
		if c.isNote(name) {
			files[renoID(name)] = name
		}
	}
	return files
}

func (c *renoConfig) batch() batch {
	var b batch
	for _, section := range c.Sections {
		b.headings = append(b.headings, section[1])
	}
	return b
}

// entries reads one note. commit is the one that added it, if a release has it.
func (c *renoConfig) entries(f *folder, name, text, commit string) []entry {
	var sections map[string]ast.Node
	if !f.yaml(name, text, &sections) {
		return nil
	}
	var entries []entry
	for _, section := range slices.Concat([][]string{{c.Prelude, ""}}, c.Sections) {
		key := section[0]
		for i, item := range itemsOf(sections[key]) {
			e := entry{file: name, line: item.GetToken().Position.Line, heading: section[1], inRST: true}
			e.isProse, e.action = key == c.Prelude, key == "upgrade"
			if yaml.NodeToValue(item, &e.text) != nil { // A colon has made a table of it.
				e.text = item.String()
			}
			if commit != "" { // A backport keeps its note's id.
				e.commit = &model.Commit{ID: commit, Patch: renoID(name) + " " + key + " " + strconv.Itoa(i)}
			}
			if strings.TrimSpace(e.text) != "" {
				entries = append(entries, e)
			}
		}
		delete(sections, key)
	}
	for _, key := range slices.Sorted(maps.Keys(sections)) {
		const message = "passed over: reno has no section %q here"
		f.findings.Note(f.shown(name), 0, "bad-fragment", message, key)
	}
	return entries
}

// itemsOf returns the texts of a section, which is a list or just one.
func itemsOf(section ast.Node) []ast.Node {
	switch section := section.(type) {
	case nil, *ast.NullNode:
		return nil
	case *ast.SequenceNode:
		return section.Values
	}
	return []ast.Node{section}
}
