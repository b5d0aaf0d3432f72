package userfiles

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestRead(t *testing.T) {
	t.Chdir(t.TempDir())
	for name, content := range map[string]string{
		"deploy/a.yaml": "a: 1", "deploy/.env": "A=1", "deploy/deep/b.json": "{}", "deploy/README.md": "--flag",
		"deploy/main.go": "package main", "deploy/tool": "\x7fELF\x00\x00\x00\x01", "deploy/.git/config": "a = 1",
		"docs/guide.md": "--flag",
	} {
		if os.MkdirAll(filepath.Dir(name), 0o700) != nil || os.WriteFile(name, []byte(content), 0o600) != nil {
			t.Fatal("cannot write", name)
		}
	}
	for locations, want := range map[string]string{
		"deploy":                     "deploy/.env deploy/a.yaml deploy/deep/b.json, not deploy/main.go deploy/tool",
		"deploy/**/*.{yaml,json} -":  "deploy/a.yaml deploy/deep/b.json -, not",
		"deploy/*.go deploy/main.go": "deploy/main.go, not",
		"docs":                       "docs: error: --affects finds no flags, config or manifests here",
		"*.yaml":                     "*.yaml: error: --affects finds no flags, config or manifests here",
		"gone.yaml":                  "gone.yaml: error: cannot read the file for --affects",
		"deploy/tool":                "deploy/tool: error: cannot read the file for --affects",
	} {
		set, err := Read(strings.Fields(locations), strings.NewReader("--piped"))
		if err != nil {
			if !strings.Contains(want, "error") || !strings.HasPrefix(err.Error(), want) {
				t.Errorf("%s: %v", locations, err)
			}
			continue
		}
		var names []string
		for _, file := range set.Files {
			names = append(names, file.Name)
		}
		got := strings.TrimSpace(strings.Join(names, " ") + ", not " + strings.Join(set.Skipped, " "))
		if got != want {
			t.Errorf("%s: got %q", locations, got)
		}
	}
}
