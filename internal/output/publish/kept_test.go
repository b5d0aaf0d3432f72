package publish

import (
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"

	"relnotes/internal/harness"
	"relnotes/internal/output/asset"
)

func contents(t *testing.T, dir string) string {
	t.Helper()
	files, err := harness.ReadTree(dir)
	if err != nil {
		t.Fatal(err)
	}
	var all []string
	for _, name := range slices.Sorted(maps.Keys(files)) {
		if name != marker {
			all = append(all, name+"="+string(files[name]))
		}
	}
	return strings.Join(all, " ")
}

func TestKeptFoldersAreMergedAndTheModeStays(t *testing.T) {
	for name, place := range map[string]func(string) workplace{"beside": beside, "inside": inside} {
		out := published(t, ".well-known/acme/proof", ".well-known/security.txt", ".git/HEAD", "a/stale", "b", "c/d")
		const mode = fs.ModeDir | fs.ModeSetgid | 0o770
		if err := os.Chmod(out, mode); err != nil {
			t.Fatal(err)
		}
		before, _ := os.Stat(out)
		err := place(out).write(t.Context(), site("new", ".well-known/security.txt", "assets/s", "a/page", "b/c", "c"))
		want := ".git/HEAD=old .well-known/acme/proof=old .well-known/security.txt=new a/page=new assets/s=new b/c=new c=new"
		if got := contents(t, out); err != nil || got != want {
			t.Errorf("%s: %v\n got %s\nwant %s", name, err, got, want)
		}
		after, _ := os.Stat(out)
		if after.Mode() != before.Mode() || os.SameFile(before, after) != (name == "inside") {
			t.Errorf("%s: the mode went from %v to %v, or the wrong folder is in place", name, before.Mode(), after.Mode())
		}
	}
}

func TestHostFilesAreThereOnBothSidesOfTheExchange(t *testing.T) {
	out := published(t, "a", "CNAME", ".git/refs/main")
	place := beside(out)
	place.install = func(site, target string) error {
		err := replace(site, target)
		// This is what a kill would leave, just after the exchange and just before it.
		for dir, page := range map[string]string{target: "new", site: "old"} {
			if got := contents(t, dir); exists(dir) && got != ".git/refs/main=old CNAME=old a="+page {
				t.Error(got)
			}
		}
		return err
	}
	if err := place.write(t.Context(), site("new", "a")); err != nil {
		t.Fatal(err)
	}
}

func TestAFailureInAFixedFolderChangesNothing(t *testing.T) {
	out := published(t, "a")
	err := inside(out).write(t.Context(), func(sink asset.Sink) error {
		return errors.Join(site("new", "a", "CNAME")(sink), syscall.ENOSPC)
	})
	if entries, _ := os.ReadDir(out); err == nil || contents(t, out) != "a=old" || len(entries) != 2 {
		t.Errorf("%v: %s in %v", err, contents(t, out), entries)
	}
	if isFixed(out) || isFixed(filepath.Join(out, "absent")) {
		t.Error("an ordinary folder counts as fixed")
	}
}
