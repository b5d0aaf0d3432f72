package userfiles

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"relnotes/internal/harness"
)

func TestRead(t *testing.T) {
	t.Chdir(t.TempDir())
	for name, content := range map[string]string{
		"deploy/a.yaml": "a: 1", "deploy/.env": "A=1", "deploy/deep/b.json": "{}", "deploy/README.md": "--flag",
		"deploy/main.go": "package main", "deploy/tool": "\x7fELF\x00\x00\x00\x01", "deploy/.git/config": "a = 1",
		"docs/guide.md": "--flag", "deploy/vendor/a.go": "package a",
	} {
		if os.MkdirAll(filepath.Dir(name), 0o700) != nil || os.WriteFile(name, []byte(content), 0o600) != nil {
			t.Fatal("cannot write", name)
		}
	}
	for locations, want := range map[string]string{
		"deploy":                     "deploy/.env deploy/a.yaml deploy/deep/b.json deploy/main.go, not deploy/vendor/ deploy/tool",
		"deploy/**/*.{yaml,json} -":  "deploy/a.yaml deploy/deep/b.json -, not",
		"deploy/*.go deploy/main.go": "deploy/main.go, not",
		"docs":                       "docs: error: --affects finds no code, config or manifests here",
		"*.yaml":                     "*.yaml: error: --affects finds no code, config or manifests here",
		"gone.yaml":                  "gone.yaml: error: cannot read the file for --affects",
		"deploy/tool":                "deploy/tool: error: cannot read the file for --affects",
	} {
		set, err := Read(t.Context(), strings.Fields(locations), strings.NewReader("--piped"))
		if err != nil {
			if !strings.Contains(want, "error") || !strings.HasPrefix(err.Error(), want) {
				t.Errorf("%s: %v", locations, err)
			}
			continue
		}
		if got := describe(set); got != want {
			t.Errorf("%s: got %q", locations, got)
		}
	}
}

func TestWhatGitIgnoresIsLeftOutUnlessItIsNamed(t *testing.T) {
	t.Chdir(t.TempDir())
	harness.Need(t, exec.CommandContext(t.Context(), "git", "init").Run() == nil, "Git")
	for name, content := range map[string]string{
		".gitignore": "out/\n*_gen.py\n.env", "src/a.py": "a()", "src/b_gen.py": "b()", "src/.env": "A=1",
		"src/out/c.py": "c()", "src/out/deep/d.py": "d()",
	} {
		if os.MkdirAll(filepath.Dir(name), 0o700) != nil || os.WriteFile(name, []byte(content), 0o600) != nil {
			t.Fatal("cannot write", name)
		}
	}
	for location, want := range map[string]string{
		".":            "src/.env src/a.py, not src/b_gen.py src/out/",
		"src":          "src/.env src/a.py, not src/b_gen.py src/out/",
		"src/out":      "src/out/c.py src/out/deep/d.py, not",
		"src/out/deep": "src/out/deep/d.py, not",
		"src/*.py":     "src/a.py src/b_gen.py, not",
	} {
		set, err := Read(t.Context(), []string{location}, nil)
		if err != nil {
			t.Fatal(location, err)
		}
		if got := describe(set); got != want {
			t.Errorf("%s: got %q", location, got)
		}
	}
}

func describe(set *Set) string {
	var names []string
	for _, file := range set.Files {
		names = append(names, file.Name)
	}
	return strings.TrimSpace(strings.Join(names, " ") + ", not " + strings.Join(set.Skipped, " "))
}
