package labels

import (
	"io/fs"
	"maps"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"relnotes/i18n"
	"relnotes/internal/core/model"
)

func english(t *testing.T) map[string]Label {
	t.Helper()
	set, err := English()
	if err != nil {
		t.Fatal(err)
	}
	return set.Labels
}

func placeholdersOf(label Label) []string {
	var names []string
	for _, match := range placeholder.FindAllStringSubmatch(label["other"], -1) {
		names = append(names, match[1])
	}
	slices.Sort(names)
	return slices.Compact(names)
}

func TestEveryLanguageHasEveryLabel(t *testing.T) {
	wanted := english(t)
	files, _ := fs.Glob(i18n.FS, "*.toml")
	for _, file := range files {
		own := &Set{Labels: map[string]Label{}}
		content, _ := i18n.FS.ReadFile(file)
		if err := own.add(file, content); err != nil {
			t.Fatal(err)
		}
		for _, key := range slices.Sorted(maps.Keys(wanted)) {
			if own.Labels[key] == nil {
				t.Errorf("%s lacks %s", file, key)
			} else if !slices.Equal(placeholdersOf(own.Labels[key]), placeholdersOf(wanted[key])) {
				t.Errorf("%s: %s has other placeholders than in English", file, key)
			}
		}
		for key := range own.Labels {
			if wanted[key] == nil {
				t.Errorf("%s has %s, which English lacks", file, key)
			}
		}
	}
}

// useOfLabel matches a key that is spelled out in a layout, a script or Go.
var useOfLabel = regexp.MustCompile(
	`(?:\bT |"count.html" \(slice |\bt\(|\bparts(?:<\w+>)?\(|\.T\(|\.title\()"([\w-]*[a-z0-9])"(?:[,)]| [^i])`)

func TestEveryLabelInUseExists(t *testing.T) {
	labels, repository := english(t), os.DirFS("../../..")
	uses := 0
	check := func(name string, entry fs.DirEntry, err error) error {
		isCode := slices.Contains([]string{".html", ".ts", ".go"}, path.Ext(name))
		if err != nil || entry.IsDir() || !isCode || strings.HasSuffix(name, "_test.go") {
			return err
		}
		content, err := fs.ReadFile(repository, name)
		for _, match := range useOfLabel.FindAllStringSubmatch(string(content), -1) {
			uses++
			if labels[match[1]] == nil {
				t.Errorf("%s uses %s, which is no label", name, match[1])
			}
		}
		return err
	}
	for _, dir := range []string{"layouts", "internal/site"} {
		if err := fs.WalkDir(repository, dir, check); err != nil {
			t.Fatal(err)
		}
	}
	if uses < 100 {
		t.Errorf("only %d uses were found", uses)
	}
}

func TestEveryValueHasItsLabel(t *testing.T) {
	var keys []string
	each := func(prefixes, values string) {
		for prefix := range strings.FieldsSeq(prefixes) {
			for value := range strings.FieldsSeq(values) {
				keys = append(keys, prefix+value)
			}
		}
	}
	for _, kind := range model.Kinds {
		each("kind_", string(kind))
		if kind != model.Other {
			each("note_kind_", string(kind))
		}
	}
	each("tab_ title_groups_ filter_by_ every_", "sig package component")
	each("about_", "project archive release group groups upgrade security timeline search offline missing forward")
	each("reason_", "same-author-and-text same-text similar-wording other-wording")
	each("symbol_ symbols_", "added changed deprecated new-platform")
	each("descent_", "branches linear backports")
	each("chart_", "release line release_latest line_latest")
	each("fold_", "dependencies downloads")
	labels := english(t)
	for _, key := range keys {
		if labels[key] == nil {
			t.Errorf("there is no label %s", key)
		}
	}
}
