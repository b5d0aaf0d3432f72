package fragments

import (
	"cmp"
	"context"
	"maps"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

type towncrierConfig struct {
	Package, Directory, Filename, Template string

	PackageDir   string  `toml:"package_dir"`
	IssueFormat  string  `toml:"issue_format"`
	OrphanPrefix *string `toml:"orphan_prefix"`
	Ignore       []string
	Section      []struct{ Name, Path string }
	// The types are given in either of two ways.
	Type     []towncrierType
	Fragment map[string]towncrierType
}

type towncrierType struct {
	Directory, Name string
	ShowContent     *bool
}

var towncrierTypes = []towncrierType{
	{Directory: "feature", Name: "Features"},
	{Directory: "bugfix", Name: "Bugfixes"},
	{Directory: "doc", Name: "Improved Documentation"},
	{Directory: "removal", Name: "Deprecations and Removals"},
	{Directory: "misc", Name: "Misc", ShowContent: new(false)},
}

func towncrier(f *folder) *setup {
	name, text := f.first("towncrier.toml", "pyproject.toml")
	var file struct {
		Tool struct{ Towncrier *towncrierConfig }
	}
	if !strings.Contains(text, "towncrier") || !f.toml(name, text, &file) || file.Tool.Towncrier == nil {
		return nil
	}
	config := file.Tool.Towncrier
	config.complete()
	s := &setup{}
	for _, section := range config.Section {
		dir := path.Join(config.Directory, section.Path)
		if config.Directory == "" {
			dir = path.Join(config.PackageDir, config.Package, section.Path, "newsfragments")
		}
		s.dirs = append(s.dirs, dir)
	}
	s.pending = func(context.Context) []batch {
		b := batch{Target: Target{Changelog: filepath.Join(f.dir, config.Filename)}}
		for _, t := range config.Type {
			b.headings = append(b.headings, t.Name)
		}
		for i, dir := range s.dirs {
			b.entries = append(b.entries, config.read(f, dir, config.Section[i].Name)...)
		}
		return []batch{b}
	}
	return s
}

// complete fills in towncrier's defaults.
func (c *towncrierConfig) complete() {
	c.Filename, c.OrphanPrefix = cmp.Or(c.Filename, "NEWS.rst"), cmp.Or(c.OrphanPrefix, new("+"))
	c.Ignore = append(c.Ignore, "readme*", path.Base(c.Template))
	if len(c.Section) == 0 {
		c.Section = append(c.Section, struct{ Name, Path string }{})
	}
	for _, key := range slices.Sorted(maps.Keys(c.Fragment)) {
		t := c.Fragment[key]
		first := min(len(key), 1)
		t.Directory, t.Name = key, cmp.Or(t.Name, strings.ToUpper(key[:first])+key[first:])
		c.Type = append(c.Type, t)
	}
	for i, t := range c.Type {
		c.Type[i].Directory = cmp.Or(t.Directory, strings.ToLower(t.Name))
	}
	if len(c.Type) == 0 {
		c.Type = towncrierTypes
	}
}

// read returns the entries of one folder. Equal texts of one type are one entry, with all their issues.
func (c *towncrierConfig) read(f *folder, dir, section string) []entry {
	var entries []entry
	for _, name := range f.list(dir, false) {
		if slices.ContainsFunc(c.Ignore, func(pattern string) bool { return isNamed(name, pattern) }) {
			continue
		}
		issue, t, ok := c.parseName(path.Base(name))
		if !ok {
			const message = "passed over: its name has none of towncrier's types, as 12.%s.rst has"
			f.findings.Note(f.shown(name), 0, "bad-fragment", message, c.Type[0].Directory)
			continue
		}
		text, ok := f.text(name)
		if !ok {
			continue
		}
		if t.ShowContent != nil && !*t.ShowContent {
			text = ""
		}
		e := entry{file: name, line: 1, heading: t.Name, text: strings.TrimSpace(text), group: section}
		e.inRST = path.Ext(name) == ".rst" || path.Ext(name) != ".md" && path.Ext(c.Filename) != ".md"
		i := slices.IndexFunc(entries, func(other entry) bool { return other.heading == e.heading && other.text == e.text })
		if i < 0 {
			i, entries = len(entries), append(entries, e)
		}
		entries[i].credit = strings.Trim(entries[i].credit+", "+c.cite(issue), ", ")
	}
	for i, e := range entries {
		if e.text == "" { // Towncrier lists only the issues.
			entries[i].text, entries[i].chore = e.credit, true
		}
	}
	return slices.DeleteFunc(entries, func(e entry) bool { return e.text == "" })
}

// isNamed reports whether a file's own name matches a glob, in any case.
func isNamed(name, pattern string) bool {
	matches, _ := path.Match(strings.ToLower(pattern), strings.ToLower(path.Base(name))) // A bad glob matches nothing.
	return matches
}

// parseName reads a name such as 12.feature.1.rst.
func (c *towncrierConfig) parseName(name string) (issue string, t towncrierType, ok bool) {
	words := strings.Split(name, ".")
	for i := len(words) - 1; i > 0; i-- {
		if at := slices.IndexFunc(c.Type, func(t towncrierType) bool { return t.Directory == words[i] }); at >= 0 {
			return strings.Join(words[:i], "."), c.Type[at], true
		}
	}
	return "", towncrierType{}, false
}

// issueName matches 12, 0012 and PROJ-12. Any other word only makes a fragment's name unique.
var issueName = regexp.MustCompile(`^([A-Za-z]+-)?0*(\d+)$`)

func (c *towncrierConfig) cite(issue string) string {
	match := issueName.FindStringSubmatch(issue)
	isOrphan := *c.OrphanPrefix != "" && strings.HasPrefix(issue, *c.OrphanPrefix)
	switch {
	case match == nil || isOrphan:
		return ""
	case c.IssueFormat != "":
		return strings.NewReplacer("{issue}", match[1]+match[2], "{{", "{", "}}", "}").Replace(c.IssueFormat)
	}
	return cmp.Or(match[1], "#") + match[2]
}
