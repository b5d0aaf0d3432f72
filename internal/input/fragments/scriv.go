package fragments

import (
	"cmp"
	"context"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

type scrivConfig struct {
	Directory  string `toml:"fragment_directory"`
	Skip       string `toml:"skip_fragments"`
	Changelog  string
	OutputFile string `toml:"output_file"`
	// Categories is a list, or a text that holds one.
	Categories any

	found bool
}

var (
	scrivSection = regexp.MustCompile(`(?m)^\[(?:tool\.)?scriv\].*((?:\n(?:[^\[\n].*)?)*)`)
	// iniSetting matches a key and its value, which may go on in indented lines.
	iniSetting = regexp.MustCompile(`(?m)^(\w+)[ \t]*[=:](.*(?:\n[ \t]+\S.*)*)`)
	// scrivName matches the names that scriv gives, by which it is known where it has no config.
	scrivName = regexp.MustCompile(`^\d{8}_\d{6}`)
)

func scriv(f *folder) *setup {
	config := scrivConfig{Directory: "changelog.d", Skip: "README.*"}
	config.Categories = "Removed, Added, Changed, Deprecated, Fixed, Security"
	config.addINI(f, "setup.cfg")
	config.addINI(f, "tox.ini")
	if name, text := f.first("pyproject.toml"); strings.Contains(text, "tool.scriv") {
		var file struct{ Tool struct{ Scriv *scrivConfig } }
		file.Tool.Scriv, config.found = &config, true
		f.toml(name, text, &file)
	}
	config.addINI(f, path.Join(config.Directory, "scriv.ini"))
	names := slices.DeleteFunc(f.list(config.Directory, false), func(name string) bool {
		isText := path.Ext(name) == ".md" || path.Ext(name) == ".rst"
		return !isText || isNamed(name, config.Skip) || !config.found && !scrivName.MatchString(path.Base(name))
	})
	if !config.found && len(names) == 0 {
		return nil
	}
	return &setup{dirs: []string{config.Directory}, pending: func(context.Context) []batch {
		b := batch{headings: config.headings()}
		b.Changelog = filepath.Join(f.dir, cmp.Or(config.Changelog, config.OutputFile, "CHANGELOG.rst"))
		for _, name := range names {
			if text, ok := f.text(name); ok {
				b.entries = append(b.entries, entry{file: name, text: text, inRST: path.Ext(name) == ".rst"})
			}
		}
		return []batch{b}
	}}
}

func (c *scrivConfig) addINI(f *folder, name string) {
	text, _ := f.text(name)
	section := scrivSection.FindStringSubmatch(text)
	if section == nil {
		return
	}
	c.found = true
	for _, setting := range iniSetting.FindAllStringSubmatch(section[1], -1) {
		switch value := strings.TrimSpace(setting[2]); setting[1] {
		case "fragment_directory":
			c.Directory = value
		case "skip_fragments":
			c.Skip = value
		case "changelog", "output_file":
			c.Changelog = value
		case "categories":
			c.Categories = value
		}
	}
}

func (c *scrivConfig) headings() []string {
	var headings []string
	switch categories := c.Categories.(type) {
	case string:
		for heading := range strings.FieldsFuncSeq(categories, func(r rune) bool { return r == ',' || r == '\n' }) {
			headings = append(headings, strings.TrimSpace(heading))
		}
	case []any:
		for _, category := range categories {
			heading, _ := category.(string)
			headings = append(headings, heading)
		}
	}
	return headings
}
