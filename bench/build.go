package main

import (
	"fmt"
	"os"
	"path/filepath"
)

// build runs the three programs in turn, so that a busy moment falls on all of them alike.
func (b *bench) build() {
	run("node", "bench/rivals/hugo-site.js", b.sources[0], b.sources[1], b.sources[2], b.path("stock"))
	// This is the program itself, and not its .sha256 or its Node wrapper.
	pagefind := must(filepath.Glob("node_modules/@pagefind/*/bin/pagefind*[^6]"))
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
	rivals := median(hugo).cpu + median(index).cpu
	fmt.Printf("\nrelnotes takes %.3f of the CPU of Hugo plus Pagefind.\n", median(ours).cpu.Seconds()/rivals.Seconds())
	fmt.Printf("Its site has %.1f MB.\n", b.megabytesOf("site"))
	if b.earlier != "" {
		b.siteBy(b.earlier, "earlier-site", b.sources)
		fmt.Printf("That is %.3f of the earlier release's.\n", b.megabytesOf("site")/b.megabytesOf("earlier-site"))
	}
}
