package labels

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/pelletier/go-toml/v2"

	"relnotes/i18n"
	"relnotes/internal/core/diag"
	"relnotes/internal/input/charset"
)

// DefaultLanguage is the language that has every label.
const DefaultLanguage = "en"

// English returns our own English labels. Callers share them, and must not change them.
var English = sync.OnceValues(func() (*Set, error) { return Load(DefaultLanguage, Theme{}) })

// Theme is the files of a theme's folder, by their paths in it. It may be empty.
type Theme struct {
	Dir   string
	Files map[string][]byte
}

// Load returns the labels of a language: ours, overlaid label by label with those in a theme's i18n folder.
// "pt-BR" falls back to "pt", and that to English.
func Load(language string, theme Theme) (*Set, error) {
	set := &Set{Language: cmp.Or(language, DefaultLanguage), Labels: map[string]Label{}}
	for _, name := range Fallbacks(set.Language) {
		file := "i18n/" + name + ".toml"
		ours, _ := i18n.FS.ReadFile(strings.ToLower(name) + ".toml") // we lack most languages
		if err := set.add(file, ours); err != nil {
			return nil, err
		}
		for _, own := range slices.Sorted(maps.Keys(theme.Files)) {
			if !strings.EqualFold(own, file) {
				continue
			}
			if err := set.add(filepath.Join(theme.Dir, own), theme.Files[own]); err != nil {
				return nil, err
			}
		}
	}
	return set, nil
}

// Fallbacks lists the languages whose labels are used, each overriding those before it.
func Fallbacks(language string) []string {
	names := []string{DefaultLanguage}
	subtags := strings.Split(language, "-")
	for i := range subtags {
		names = append(names, strings.Join(subtags[:i+1], "-"))
	}
	return slices.Compact(names)
}

func (s *Set) add(file string, content []byte) error {
	labels, err := Parse(file, content)
	maps.Copy(s.Labels, labels)
	return err
}

// Parse reads one file of labels.
func Parse(file string, content []byte) (map[string]Label, error) {
	text, badLine, err := charset.Decode(content)
	if err != nil {
		return nil, diag.Errorf(file, 0, "%v", err)
	}
	if badLine > 0 {
		return nil, diag.Errorf(file, badLine, charset.NotUTF8)
	}
	var entries map[string]any
	if err := toml.Unmarshal([]byte(text), &entries); err != nil {
		line := 0
		if decode, ok := errors.AsType[*toml.DecodeError](err); ok {
			line, _ = decode.Position()
		}
		return nil, diag.Errorf(file, line, "%s", strings.TrimPrefix(err.Error(), "toml: "))
	}
	labels := map[string]Label{}
	for _, key := range slices.Sorted(maps.Keys(entries)) {
		labels[key], err = parseLabel(entries[key])
		if err != nil {
			return nil, diag.Errorf(file, lineOf(key, text), "the label %s %v", key, err)
		}
	}
	return labels, nil
}

func parseLabel(entry any) (Label, error) {
	forms, isTable := entry.(map[string]any)
	if !isTable {
		forms = map[string]any{"other": entry}
	}
	label := Label{}
	for _, form := range formNames {
		if forms[form] == nil {
			continue
		}
		text, isText := forms[form].(string)
		if !isText {
			return nil, errors.New("must be a text in quotes, or a table of plural forms")
		}
		// Scripts fill in labels too, and they know placeholders but not the rest of Go's templates.
		if strings.Contains(placeholder.ReplaceAllString(text, ""), "{{") {
			return nil, errors.New("may hold only placeholders such as {{ .Count }}")
		}
		label[form] = text
	}
	if _, ok := label["other"]; !ok {
		return nil, fmt.Errorf("lacks the form %q", "other")
	}
	return label, nil
}

// lineOf returns the line that defines a key, or 0.
func lineOf(key, text string) int {
	for i, line := range strings.Split(text, "\n") {
		name, _, _ := strings.Cut(line, "=")
		if strings.Trim(name, " \t\r[]\"'") == key {
			return i + 1
		}
	}
	return 0
}
