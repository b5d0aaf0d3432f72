package main

import (
	"bytes"
	"fmt"
	"io/fs"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
)

func (b *bench) scale() {
	b.writeTenfold()
	write(b.path("small.md"), madeUpChangelog(100))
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
	ratio := median(tenfold).cpu.Seconds() / median(once).cpu.Seconds()
	fmt.Printf("\nTen times the history takes %.1f times the CPU.\n", ratio)
	b.oneMoreRelease()
}

func madeUpChangelog(releases int) string {
	var changelog strings.Builder
	for release := releases; release > 0; release-- {
		fmt.Fprintf(&changelog, "## 1.%d.0\n\n### Fixed\n\n", release)
		for note := range 10 {
			const line = "- **part%d:** Fault %d of release %d no longer shows (#%d)\n"
			fmt.Fprintf(&changelog, line, note, note, release, release*10+note)
		}
	}
	return changelog.String()
}

// projects builds 30 and 300 projects of 30 releases each.
func (b *bench) projects() {
	const few, many, releases = 30, 300, 30
	var sources []string
	for i := range many {
		id := fmt.Sprintf("project-%d", i)
		// No two projects have the same note, so that nothing is saved by their being copies.
		write(b.path("projects", id+".md"), strings.ReplaceAll(madeUpChangelog(releases), "Fault", "In "+id+", fault"))
		sources = append(sources, id+"="+b.path("projects", id+".md"))
	}
	var small, large, earlier []cost
	for range runs {
		small = append(small, b.site("few", sources[:few]...))
		large = append(large, b.site("many", sources...))
		if b.earlier != "" {
			earlier = append(earlier, b.siteBy(b.earlier, "earlier-many", sources))
		}
	}
	fmt.Println(costHeader)
	median(small).row("30 projects")
	median(large).row("300 projects")
	fewBytes, manyBytes := b.megabytesOf("few"), b.megabytesOf("many")
	fmt.Printf("\nTen times the projects take %.1f times the CPU, and give %.1f times the bytes (%.0f MB).\n",
		median(large).cpu.Seconds()/median(small).cpu.Seconds(), manyBytes/fewBytes, manyBytes)
	if b.earlier != "" {
		ratio := median(large).cpu.Seconds() / median(earlier).cpu.Seconds()
		fmt.Printf("300 projects take %.3f of the CPU that the earlier release takes.\n", ratio)
	}
}

// megabytesOf does not read the files: a child's peak memory starts from what this process holds.
func (b *bench) megabytesOf(site string) float64 {
	var size int64
	check(filepath.Walk(b.path(site), func(_ string, info fs.FileInfo, err error) error {
		if err == nil && !info.IsDir() {
			size += info.Size()
		}
		return err
	}))
	return float64(size) / 1e6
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
			changed++
			size += len(content)
			if isPage {
				changedPages++
			}
		}
	}
	fmt.Printf("One more release changes %d of %d pages, and %d of %d files (%.1f MB).\n",
		changedPages, pages, changed, len(after), float64(size)/1e6)
}
