package main

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
)

const runs = 5

// build runs the three programs in turn, so that a busy moment falls on all of them alike.
func (b *bench) build() {
	run("node", "bench/rivals/hugo-site.js", b.sources[0], b.sources[1], b.sources[2], b.path("stock"))
	pagefind := must(filepath.Glob("node_modules/@pagefind/*/bin/pagefind*[^6]")) // the program itself, not its .sha256 or its Node wrapper
	if len(pagefind) == 0 {
		fail(`Pagefind is not installed; run "npm ci"`)
	}
	var ours, hugo, index []cost
	for range runs {
		ours = append(ours, b.site("site", b.sources...))
		check(os.RemoveAll(b.path("stock", "public")))
		hugo = append(hugo, run("hugo", "--source", b.path("stock"), "--quiet"))
		index = append(index, run(pagefind[0], "--site", b.path("stock", "public")))
	}
	fmt.Println(costHeader)
	median(ours).row("relnotes")
	median(hugo).row("stock Hugo")
	median(index).row("Pagefind")
	fmt.Printf("\nrelnotes takes %.3f of the CPU of Hugo plus Pagefind.\n", median(ours).cpu.Seconds()/(median(hugo).cpu+median(index).cpu).Seconds())
}

func (b *bench) scale() {
	b.writeTenfold()
	var changelog strings.Builder
	for release := 100; release > 0; release-- {
		fmt.Fprintf(&changelog, "## 1.%d.0\n\n### Fixed\n\n", release)
		for note := range 10 {
			fmt.Fprintf(&changelog, "- **part%d:** Fault %d of release %d no longer shows (#%d)\n", note, note, release, release*10+note)
		}
	}
	write(b.path("small.md"), changelog.String())
	var once, tenfold, small []cost
	for range runs {
		once = append(once, b.site("once", b.sources[0]))
		tenfold = append(tenfold, b.site("tenfold", b.path("tenfold-source")))
		small = append(small, b.site("small", b.path("small.md")))
	}
	fmt.Println(costHeader)
	median(once).row("Kubernetes")
	median(tenfold).row("ten times its history")
	median(small).row("100 releases of 10 notes")
	fmt.Printf("\nTen times the history takes %.1f times the CPU.\n", median(tenfold).cpu.Seconds()/median(once).cpu.Seconds())
	b.oneMoreRelease()
}

var (
	kubernetesVersion = regexp.MustCompile(`(?m)^# v1\.`)
	prNumber          = regexp.MustCompile(`(#|/pull/)(\d{4,6})\b`)
	bulletStart       = regexp.MustCompile(`(?m)^([-*] +[A-Z][a-z]+ )`)
)

// writeTenfold writes ten major versions. Each has its own PR numbers, and a
// word of its own in its notes, so that nothing is saved by their being copies.
func (b *bench) writeTenfold() {
	for name, content := range readTree(b.sources[0]) {
		for major := 1; major <= 10; major++ {
			text := kubernetesVersion.ReplaceAllString(string(content), "# v"+strconv.Itoa(major)+".")
			text = prNumber.ReplaceAllStringFunc(text, func(ref string) string {
				match := prNumber.FindStringSubmatch(ref)
				return match[1] + strconv.Itoa(must(strconv.Atoi(match[2]))+major*1_000_000)
			})
			text = bulletStart.ReplaceAllString(text, "${1}era"+string(rune('a'+major))+" ")
			write(b.path("tenfold-source", strconv.Itoa(major)+"-"+name), text)
		}
	}
}

// oneMoreRelease builds the corpus with and without Kubernetes' newest release.
func (b *bench) oneMoreRelease() {
	newest := ""
	files := readTree(b.sources[0])
	for name := range files {
		if len(name) > len(newest) || len(name) == len(newest) && name > newest {
			newest = name
		}
	}
	starts := kubernetesVersion.FindAllIndex(files[newest], 2)
	files[newest] = files[newest][starts[1][0]:]
	for name, content := range files {
		write(b.path("earlier", name), string(content))
	}
	b.site("before", append([]string{b.path("earlier")}, b.sources[1:]...)...)
	b.site("after", b.sources...)
	before, after := readTree(b.path("before")), readTree(b.path("after"))
	var pages, changedPages, changed, size int
	for name, content := range after {
		isPage := strings.HasSuffix(name, ".html")
		if isPage {
			pages++
		}
		if !bytes.Equal(content, before[name]) {
			if changed, size = changed+1, size+len(content); isPage {
				changedPages++
			}
		}
	}
	fmt.Printf("One more release changes %d of %d pages, and %d of %d files (%.1f MB).\n", changedPages, pages, changed, len(after), float64(size)/1e6)
}
