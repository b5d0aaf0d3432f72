package main

import (
	"bytes"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// The edited note is the first of this release that follows the heading.
const (
	editedFile    = "CHANGELOG-1.27.md"
	editedRelease = "1.27.3"
	editedHeading = "### Bug or Regression\n\n- "
)

// preview times a save of one Kubernetes file until its page has the new words, in relnotes serve and in hugo server
// on a page a release. Hugo looks at changes twice a second, and as each save follows the last page at once, it waits
// for most of that time.
func (b *bench) preview() {
	check(os.CopyFS(b.path("edited"), os.DirFS(b.sources[0])))
	check(os.Mkdir(b.path("none"), 0o755))
	run("node", "bench/rivals/hugo-site.js", b.sources[0], b.path("none"), b.path("none"), b.path("served"))

	address := freeAddress()
	page := "http://" + address + "/kubernetes/" + editedRelease + "/"
	ours := startServer(page, b.binary, "serve", "--addr", address, b.path("edited"))
	// This file lists all the others, so it is answered only when the whole site has been built behind the page.
	settled := "http://" + address + "/search/offline.json"
	ourTimes := ours.timeSaves(b.path("edited", editedFile), func() { fetch(settled) })

	file := b.stockPage()
	address = freeAddress()
	_, port, _ := strings.Cut(address, ":")
	page = "http://" + address + "/" + strings.TrimSuffix(filepath.Base(file), ".md") + "/"
	theirs := startServer(page, "hugo", "server", "--source", b.path("served"), "--port", port, "--renderToMemory")
	theirTimes := theirs.timeSaves(file, func() {})

	fmt.Println("| from the save to the new page | median ms | least | most |\n| --- | --- | --- | --- |")
	ratio := timesRow("relnotes serve", ourTimes).Seconds() / timesRow("hugo server", theirTimes).Seconds()
	fmt.Printf("\nrelnotes takes %.2f times as long as hugo server.\n", ratio)
}

func (b *bench) stockPage() string {
	for name, content := range readTree(b.path("served", "content")) {
		if bytes.Contains(content, []byte("\n# v"+editedRelease+"\n")) {
			return b.path("served", "content", name)
		}
	}
	fail("the corpus has no Kubernetes ", editedRelease)
	return ""
}

func freeAddress() string {
	listener := must(net.Listen("tcp", "127.0.0.1:0"))
	defer func() { check(listener.Close()) }()
	return listener.Addr().String()
}

// server is a program that serves a page.
type server struct {
	command *exec.Cmd
	page    string
}

func startServer(page, name string, args ...string) server {
	s := server{exec.Command(name, args...), page}
	check(s.command.Start())
	return s
}

// timeSaves makes each save once the last has settled, and then stops the server.
func (s server) timeSaves(file string, settle func()) []time.Duration {
	defer func() {
		check(s.command.Process.Kill())
		_ = s.command.Wait() // it reports the signal
	}()
	s.await(editedRelease)
	before, after, _ := strings.Cut(string(must(os.ReadFile(file))), "# v"+editedRelease+"\n")
	var times []time.Duration
	for save := range runs {
		settle()
		words := fmt.Sprintf("Saved%dtimes", save+1)
		edited := strings.Replace(after, editedHeading, editedHeading+words+" ", 1)
		start := time.Now()
		write(file, before+"# v"+editedRelease+"\n"+edited)
		s.await(words)
		times = append(times, time.Since(start))
	}
	return times
}

func (s server) await(words string) {
	const pause, patience = 10 * time.Millisecond, 5 * time.Minute
	for start := time.Now(); !strings.Contains(fetch(s.page), words); time.Sleep(pause) {
		if time.Since(start) > patience {
			fail(s.page, " never showed ", words)
		}
	}
}

// fetch returns nothing while a server is not up.
func fetch(address string) string {
	response, err := http.Get(address)
	if err != nil {
		return ""
	}
	defer func() { check(response.Body.Close()) }()
	return string(must(io.ReadAll(response.Body)))
}

// timesRow returns the median.
func timesRow(name string, times []time.Duration) time.Duration {
	slices.Sort(times)
	least, middle, most := times[0], times[len(times)/2], times[len(times)-1]
	fmt.Printf("| %s | %d | %d | %d |\n", name, middle.Milliseconds(), least.Milliseconds(), most.Milliseconds())
	return middle
}
