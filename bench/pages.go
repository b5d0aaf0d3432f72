package main

import (
	"encoding/json"
	"fmt"
	"net/http/httptest"
	"os"
	"strings"

	"github.com/chromedp/cdproto/emulation"
	"github.com/klauspost/compress/gzhttp"

	"relnotes/internal/harness"
	"relnotes/internal/serve"
)

func (b *bench) pages() {
	server := httptest.NewUnstartedServer(nil)
	defer server.Close()
	b.site("site", append([]string{"--base-url", "http://" + server.Listener.Addr().String()}, b.sources...)...)
	files := readTree(b.path("site"))
	server.Config.Handler = gzhttp.GzipHandler(serve.NewHost(files, "/"))
	server.Start()

	check(os.Setenv("CHROME_PATH", must(harness.Chromium())))
	fmt.Println("| Lighthouse, mobile | performance | accessibility | best practices | SEO |\n| --- | --- | --- | --- | --- |")
	for _, page := range []string{"/kubernetes/1.27.3/", "/kubernetes/1.27.0/", "/search/", "/search/?q=memory+leak"} {
		b.lighthouse(server.URL, page)
	}

	largest := map[string]string{}
	for name, content := range files {
		project, _, _ := strings.Cut(name, "/")
		if strings.HasSuffix(name, ".html") && strings.Contains(string(content), `data-page="release"`) && len(content) > len(files[largest[project]]) {
			largest[project] = name
		}
	}
	fmt.Println("\n| largest release page, CPU slowed 4x | KB | scroll frame p95 ms | slowest filter ms |\n| --- | --- | --- | --- |")
	tab := harness.Open(fail)
	defer tab.Close()
	for _, project := range []string{"kubernetes", "kotlin", "go"} {
		tab.Go(server.URL + "/" + largest[project])
		harness.Call(tab, emulation.SetCPUThrottlingRate, emulation.SetCPUThrottlingRateParams{Rate: 4})
		times := harness.Eval[struct{ Frames, Filters []float64 }](tab, string(must(os.ReadFile("bench/smoothness.js"))))
		fmt.Printf("| /%s | %d | %.0f | %.0f |\n", strings.TrimSuffix(largest[project], "index.html"), len(files[largest[project]])/1000, percentile(times.Frames, 0.95), percentile(times.Filters, 1))
	}
}

func (b *bench) lighthouse(origin, page string) {
	flags := "--headless --disable-gpu --disable-quic --disable-background-networking --disable-component-update"
	if os.Geteuid() == 0 {
		flags += " --no-sandbox"
	}
	run("node_modules/.bin/lighthouse", origin+page, "--quiet", "--no-enable-error-reporting", "--output=json", "--output-path="+b.path("report.json"), "--chrome-flags="+flags)
	var report struct {
		Categories map[string]struct{ Score float64 }
	}
	check(json.Unmarshal(must(os.ReadFile(b.path("report.json"))), &report))
	fmt.Print("| ", page, " |")
	for _, category := range []string{"performance", "accessibility", "best-practices", "seo"} {
		fmt.Printf(" %.0f |", 100*report.Categories[category].Score)
	}
	fmt.Println()
}
