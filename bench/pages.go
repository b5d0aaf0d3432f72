package main

import (
	"encoding/json"
	"fmt"
	"maps"
	"net/http/httptest"
	"os"
	"slices"
	"strings"

	"github.com/chromedp/cdproto/emulation"
	"github.com/klauspost/compress/gzhttp"

	"relnotes/internal/harness"
	"relnotes/internal/output/serve"
)

func (b *bench) pages() {
	server := httptest.NewUnstartedServer(nil)
	defer server.Close()
	b.site("site", append([]string{"--base-url", "http://" + server.Listener.Addr().String()}, b.sources...)...)
	files := readTree(b.path("site"))
	server.Config.Handler = gzhttp.GzipHandler(serve.NewHost(files, "/"))
	server.Start()

	largest := largestReleasePages(files)

	check(os.Setenv("CHROME_PATH", must(harness.Chromium())))
	fmt.Println("| Lighthouse, mobile | performance | its range | accessibility | best practices | SEO |")
	fmt.Println("| --- | --- | --- | --- | --- | --- |")
	ordinary := []string{"/kubernetes/", "/search/?q=memory+leak", "/kubernetes/1.27.3/", "/kubernetes/1.27.0/"}
	for _, page := range append(ordinary, largest...) {
		b.lighthouse(server.URL, page)
	}

	fmt.Println("\n| largest release page, CPU slowed 4x | KB | wheel, frames a second | " +
		"script, frame p95 ms | median filter ms | slowest filter ms |\n| --- | --- | --- | --- | --- | --- |")
	tab := harness.Open(fail)
	defer tab.Close()
	harness.Call(tab, emulation.SetCPUThrottlingRate, emulation.SetCPUThrottlingRateParams{Rate: 4})
	for _, page := range largest {
		tab.Go(server.URL + page)
		rate := tab.WheelRate(12_000, 3000)
		tab.Go(server.URL + page)
		times := harness.Eval[struct{ Frames, Filters []float64 }](tab, string(must(os.ReadFile("bench/smoothness.js"))))
		fmt.Printf("| %s | %d | %.0f | %.0f | %.0f | %.0f |\n", page, len(files[page[1:]+"index.html"])/1000, rate,
			percentile(times.Frames, 0.95), percentile(times.Filters, 0.5), percentile(times.Filters, 1))
	}
}

// largestReleasePages returns the URL of each project's.
func largestReleasePages(files map[string][]byte) []string {
	largest := map[string]string{}
	for name, content := range files {
		project, _, _ := strings.Cut(name, "/")
		isRelease := strings.HasSuffix(name, ".html") && strings.Contains(string(content), `data-page="release"`)
		if isRelease && len(content) > len(files[largest[project]]) {
			largest[project] = name
		}
	}
	var urls []string
	for _, project := range slices.Sorted(maps.Keys(largest)) {
		urls = append(urls, "/"+strings.TrimSuffix(largest[project], "index.html"))
	}
	return urls
}

// lighthouse prints the median of several runs' performance, which varies with the machine's load,
// and the lowest of each other score.
func (b *bench) lighthouse(origin, page string) {
	flags := "--headless --disable-gpu --disable-quic --disable-background-networking --disable-component-update"
	if os.Geteuid() == 0 {
		flags += " --no-sandbox"
	}
	scores := map[string][]float64{}
	for range runs {
		run("node_modules/.bin/lighthouse", origin+page, "--quiet", "--no-enable-error-reporting",
			"--output=json", "--output-path="+b.path("report.json"), "--chrome-flags="+flags)
		var report struct {
			Categories map[string]struct{ Score float64 }
		}
		check(json.Unmarshal(must(os.ReadFile(b.path("report.json"))), &report))
		for name, category := range report.Categories {
			scores[name] = append(scores[name], 100*category.Score)
		}
	}
	speed := scores["performance"]
	fmt.Printf("| %s | %.0f | %.0f–%.0f |", page, percentile(speed, 0.5), slices.Min(speed), slices.Max(speed))
	for _, category := range []string{"accessibility", "best-practices", "seo"} {
		fmt.Printf(" %.0f |", slices.Min(scores[category]))
	}
	fmt.Println()
}
