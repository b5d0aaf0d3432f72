// Command bench measures relnotes beside other tools on the corpus, in one run.
// docs/benchmarks.md gives the method and the current figures.
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"time"

	"relnotes/internal/harness"
)

const usage = `usage: RELNOTES_CORPUS=DIR go run ./bench [-runs N] [-binary FILE] [-earlier FILE] PART...

  build     CPU and memory beside stock Hugo plus Pagefind
  preview   the wait from saving a file to its new page, beside hugo server
  scale     ten times Kubernetes' history; a small changelog; the files that a new release changes
  projects  30 projects and 300
  search    accuracy, bytes, speed and heap beside Pagefind and MiniSearch
  pages     Lighthouse, and the largest page under CPU throttling

With -earlier, "build" and "projects" also compare with that release of relnotes.
Run "npm ci" first. "build" and "preview" need hugo on PATH; "search" and "pages" need Chromium.`

// runs is how many measurements a median is taken of.
var runs = 5

// bench is what the parts share.
type bench struct {
	dir, binary, corpus string
	sources             []string
	// earlier is another release of relnotes to compare with, if one was named.
	earlier string
}

// stop is the panic with which a failure unwinds, so that the work folder is still removed.
type stop struct{ error }

func fail(args ...any) { panic(stop{fmt.Errorf("%s", fmt.Sprint(args...))}) }

func check(err error) {
	if err != nil {
		fail(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func main() {
	log.SetFlags(0)
	parts := map[string]func(*bench){
		"build": (*bench).build, "preview": (*bench).preview, "scale": (*bench).scale, "projects": (*bench).projects,
		"search": (*bench).search, "pages": (*bench).pages,
	}
	flag.IntVar(&runs, "runs", runs, "how often to measure each time")
	binary := flag.String("binary", "", "measure this relnotes, and build none")
	earlier := flag.String("earlier", "", "compare with this relnotes too")
	flag.Parse()
	names := flag.Args()
	unknown := slices.ContainsFunc(names, func(name string) bool { return parts[name] == nil })
	if len(names) == 0 || unknown || runs < 1 || os.Getenv("RELNOTES_CORPUS") == "" {
		log.Fatal(usage)
	}
	defer func() {
		if failure, ok := recover().(error); ok {
			log.Fatal(failure)
		}
	}()
	b := &bench{dir: must(os.MkdirTemp("", "relnotes-bench-")), corpus: must(filepath.Abs(os.Getenv("RELNOTES_CORPUS")))}
	defer func() { check(os.RemoveAll(b.dir)) }()
	b.binary, b.earlier, b.sources = *binary, *earlier, must(harness.CorpusSources(b.corpus))
	if b.binary == "" {
		b.binary = b.path("relnotes")
		run("go", "build", "-o", b.binary, "./cmd/relnotes")
	}
	fmt.Printf("%s/%s, %d cores, %s\n", runtime.GOOS, runtime.GOARCH, runtime.NumCPU(), runtime.Version())
	for _, name := range names {
		fmt.Printf("\n## %s\n\n", name)
		parts[name](b)
	}
}

func (b *bench) path(names ...string) string { return filepath.Join(b.dir, filepath.Join(names...)) }

// site builds sources into a new folder.
func (b *bench) site(name string, sources ...string) cost { return b.siteBy(b.binary, name, sources) }

func (b *bench) siteBy(binary, name string, sources []string) cost {
	check(os.RemoveAll(b.path(name)))
	return run(binary, append([]string{"build", "--out", b.path(name)}, sources...)...)
}

// cost is what a process used. cpu is user and system time together.
type cost struct {
	cpu, wall time.Duration
	megabytes int64
}

func run(name string, args ...string) cost {
	command := exec.Command(name, args...)
	start := time.Now()
	output, err := command.CombinedOutput()
	if err != nil {
		fail(name, ": ", err, "\n", string(output))
	}
	state := command.ProcessState
	return cost{state.UserTime() + state.SystemTime(), time.Since(start), peakMegabytes(state)}
}

func median(costs []cost) cost {
	return slices.SortedFunc(slices.Values(costs), func(a, b cost) int { return int(a.cpu - b.cpu) })[len(costs)/2]
}

func (c cost) row(name string) {
	fmt.Printf("| %s | %.2f | %.2f | %d |\n", name, c.cpu.Seconds(), c.wall.Seconds(), c.megabytes)
}

const costHeader = "| | CPU s | wall s | peak MB |\n| --- | --- | --- | --- |"

func write(name, content string) {
	check(os.MkdirAll(filepath.Dir(name), 0o755))
	check(os.WriteFile(name, []byte(content), 0o644))
}

func readTree(dir string) map[string][]byte { return must(harness.ReadTree(dir)) }
