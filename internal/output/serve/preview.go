package serve

import (
	_ "embed"
	"encoding/json"
	"fmt"
	"net/http"
	"strconv"
	"sync"
	"time"

	"github.com/klauspost/compress/gzhttp"

	"relnotes/internal/output/asset"
)

// Preview serves the last good site, and tells open pages of each rebuild.
type Preview struct {
	script []byte

	mu      sync.Mutex
	host    http.Handler
	state   state
	changed chan struct{} // closed, and replaced, when state changes
}

type state struct {
	Build    string   `json:"build"`
	Error    string   `json:"error"`
	Warnings []string `json:"warnings"`
}

//go:embed preview.css
var previewStyle []byte

const previewPath = "/_relnotes/"

// NewPreview returns a preview that must be given a site before it serves. Every page gets the script that reloads it.
func NewPreview(script []byte) *Preview {
	return &Preview{script: script, changed: make(chan struct{})}
}

// Show replaces the site, and reloads the pages that are open. They show the warnings.
func (p *Preview) Show(files asset.Files, base string, warnings []string) {
	build := strconv.FormatInt(time.Now().UnixNano(), 36)
	host := NewHost(files, base)
	host.beforeBodyEnd = `<link rel="stylesheet" href="` + previewPath + `preview.css">` +
		`<script src="` + previewPath + `reload.js" data-build="` + build + `" defer></script>`
	p.update(func() { p.host, p.state = gzhttp.GzipHandler(host), state{Build: build, Warnings: warnings} })
}

// Fail keeps the site, and shows a message on the pages that are open.
func (p *Preview) Fail(message string) { p.update(func() { p.state.Error = message }) }

func (p *Preview) update(change func()) {
	p.mu.Lock()
	defer p.mu.Unlock()
	change()
	close(p.changed)
	p.changed = make(chan struct{})
}

func (p *Preview) current() (http.Handler, state, <-chan struct{}) {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.host, p.state, p.changed
}

func (p *Preview) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	switch r.URL.Path {
	case previewPath + "preview.css":
		w.Header().Set("Content-Type", "text/css; charset=utf-8")
		_, _ = w.Write(previewStyle) // the reader may have gone
	case previewPath + "reload.js":
		w.Header().Set("Content-Type", "text/javascript; charset=utf-8")
		_, _ = w.Write(p.script) // the reader may have gone
	case previewPath + "events":
		p.stream(w, r)
	default:
		host, _, _ := p.current()
		host.ServeHTTP(w, r)
	}
}

func (p *Preview) stream(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Content-Type", "text/event-stream")
	w.Header().Set("Cache-Control", "no-store")
	for {
		_, current, changed := p.current()
		data, _ := json.Marshal(current) // strings always encode
		_, err := fmt.Fprintf(w, "data: %s\n\n", data)
		if err != nil || http.NewResponseController(w).Flush() != nil {
			return
		}
		select {
		case <-changed:
		case <-r.Context().Done():
			return
		}
	}
}
