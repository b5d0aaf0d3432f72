package serve

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"testing"
	"time"
)

func put(name, content string) error {
	return errors.Join(os.MkdirAll(filepath.Dir(name), 0o755), os.WriteFile(name, []byte(content), 0o644))
}

func TestEachKindOfChangeIsNoticedOnce(t *testing.T) {
	t.Chdir(t.TempDir())
	err := errors.Join(put("docs/notes/a.md", "a"), put("elsewhere/real.md", "a"), put("repo/HEAD", "a"),
		os.Symlink("../../elsewhere/real.md", "docs/notes/linked.md"), os.Symlink(".", "docs/notes/loop"))
	if err != nil {
		t.Fatal(err)
	}
	w := NewWatcher()
	w.Watch("docs/notes", "packages/*/CHANGELOG.md", "relnotes.toml")
	w.Watch("repo/HEAD", "repo/packed-refs", "repo/refs/tags")
	for _, step := range []struct {
		name    string
		change  func() error
		noticed bool
	}{
		{"a link's target", func() error { return put("elsewhere/real.md", "ab") }, true},
		{"an editor's swap file", func() error { return put("docs/notes/.a.md.swp", "x") }, false},
		{"the parent is removed", func() error { return os.RemoveAll("docs") }, true},
		{"and made again", func() error { return put("docs/notes/a.md", "b") }, true},
		{"and edited", func() error { return put("docs/notes/a.md", "bc") }, true},
		{"a new folder under a glob", func() error { return put("packages/new/CHANGELOG.md", "a") }, true},
		{"a file that the glob leaves out", func() error { return put("packages/new/main.go", "a") }, false},
		{"a config that was absent", func() error { return put("relnotes.toml", "a") }, true},
		{"a new tag", func() error { return put("repo/refs/tags/@scope/x@1.0.0", "a") }, true},
		{"Git's index", func() error { return put("repo/index", "a") }, false},
	} {
		if err := step.change(); err != nil {
			t.Fatal(err)
		}
		if first, second := w.look(), w.look(); first != step.noticed || second {
			t.Errorf("%s: noticed %v, then %v", step.name, first, second)
		}
	}
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	if put("relnotes.toml", "ab") != nil || !w.Wait(ctx) {
		t.Error("Wait missed a change that came before it")
	}
	if cancel(); w.Wait(ctx) {
		t.Error("Wait reported a change that there was not")
	}
}
