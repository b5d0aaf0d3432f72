package publish

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"

	"relnotes/internal/output/asset"
)

// site produces files that all hold one text.
func site(text string, names ...string) func(asset.Sink) error {
	return func(sink asset.Sink) error {
		for _, name := range names {
			if err := sink(name, []byte(text)); err != nil {
				return err
			}
		}
		return nil
	}
}

func read(dir, name string) string {
	content, _ := os.ReadFile(filepath.Join(dir, name))
	return string(content)
}

func published(t *testing.T, names ...string) string {
	t.Helper()
	out := filepath.Join(t.TempDir(), "public")
	if err := Write(t.Context(), out, site("old", names...)); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if beside, _ := os.ReadDir(filepath.Dir(out)); len(beside) != 1 {
			t.Errorf("litter beside the site: %v", beside)
		}
	})
	return out
}

func TestStalePagesGoAndHostFilesStay(t *testing.T) {
	out := published(t, "a/index.html", "stale/index.html", "CNAME", ".git/HEAD")
	if err := Write(t.Context(), out, site("new", "a/index.html")); err != nil {
		t.Fatal(err)
	}
	if got := read(out, "a/index.html") + "," + read(out, "stale/index.html") + "," + read(out, "CNAME") + "," + read(out, ".git/HEAD"); got != "new,,old,old" {
		t.Error(got)
	}
}

func TestAFailureLeavesTheLastGoodSite(t *testing.T) {
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	fullDisk := func(sink asset.Sink) error { return errors.Join(site("new", "a")(sink), syscall.ENOSPC) }
	out := published(t, "a")
	for name, err := range map[string]error{
		"full disk":  Write(t.Context(), out, fullDisk),
		"Ctrl-C":     Write(cancelled, out, site("new", "a")),
		"stray path": Write(t.Context(), out, site("new", "a", "../../escaped")),
	} {
		if err == nil || read(out, "a") != "old" {
			t.Errorf("%s: error %v, site %q", name, err, read(out, "a"))
		}
	}
}

func TestSomeoneElsesFolderIsLeftAlone(t *testing.T) {
	out := t.TempDir()
	if err := os.WriteFile(filepath.Join(out, "thesis.txt"), []byte("mine"), 0o644); err != nil {
		t.Fatal(err)
	}
	if err := Write(t.Context(), out, site("new", "a")); err == nil || !strings.Contains(err.Error(), "did not create") || read(out, "thesis.txt") != "mine" {
		t.Errorf("got %v", err)
	}
	if ours := published(t, "a"); Check(ours, []string{filepath.Join(ours, "CHANGELOG.md")}) == nil {
		t.Error("a source inside the output folder was accepted")
	}
}

func TestAnInputThatIsReachedThroughTheFolderIsInIt(t *testing.T) {
	out, elsewhere := published(t, "a"), t.TempDir()
	if err := os.Symlink(elsewhere, filepath.Join(out, "notes")); err != nil {
		t.Skip("this system makes no links")
	}
	if Check(out, []string{filepath.Join(out, "notes", "CHANGELOG.md")}) == nil {
		t.Error("a link inside the output folder was accepted")
	}
	if err := Check(out, []string{filepath.Join(elsewhere, "CHANGELOG.md")}); err != nil {
		t.Error(err)
	}
}

func TestBuildsAtOnceDoNotMix(t *testing.T) {
	names := strings.Fields("a b/c d/e f g/h/i")
	out := published(t, names...)
	var builds sync.WaitGroup
	for i := range 8 {
		builds.Go(func() {
			if err := Write(t.Context(), out, site(strconv.Itoa(i), names...)); err != nil {
				t.Error(err)
			}
		})
	}
	builds.Wait()
	for _, name := range names {
		if got := read(out, name); got != read(out, "a") || got == "old" || got == "" {
			t.Errorf("%s is from build %q and a from %q", name, got, read(out, "a"))
		}
	}
}

func TestASwapThatWasCutShortIsUndone(t *testing.T) {
	out := published(t, "a")
	staging := filepath.Join(filepath.Dir(out), ".public.relnotes-1")
	if err := errors.Join(os.MkdirAll(filepath.Join(staging, "site"), 0o755), os.Rename(out, filepath.Join(staging, "old"))); err != nil {
		t.Fatal(err)
	}
	if err := Write(t.Context(), out, func(asset.Sink) error { return syscall.ENOSPC }); err == nil || read(out, "a") != "old" {
		t.Errorf("error %v, site %q", err, read(out, "a"))
	}
}
