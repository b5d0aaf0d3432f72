package serve

import (
	"context"
	_ "embed"
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"sync"
	"time"

	"github.com/klauspost/compress/gzhttp"

	"relnotes/internal/output/asset"
)

// Preview serves the newest site that is good, and tells open pages of each rebuild. While a site is being built, it
// answers from a draft what that can answer, and has other requests wait.
type Preview struct {
	script []byte
	// wanted gets a value when a request waits for the whole site.
	wanted chan struct{}

	mu    sync.Mutex
	state state
}

type state struct {
	// whole is the last site that was built, and draft the one on its way, if there is one.
	whole, draft *Edition
	report       report
	changed      chan struct{} // closed when the state is replaced
}

// report is what open pages are told.
type report struct {
	Build    string   `json:"build"`
	Error    string   `json:"error"`
	Warnings []string `json:"warnings"`
}

//go:embed preview.css
var previewStyle []byte

const previewPath = "/_relnotes/"

// NewPreview returns a preview that must be given a site before it serves. Every page gets the script that reloads it.
func NewPreview(script []byte) *Preview {
	return &Preview{script: script, wanted: make(chan struct{}, 1), state: state{changed: make(chan struct{})}}
}

// Show reloads the pages that are open, from a draft. They show its warnings.
func (p *Preview) Show(draft *Edition) {
	select {
	case <-p.wanted: // that was the last draft's, and a request that still waits will ask again
	default:
	}
	p.update(func(s *state) { s.draft, s.report = draft, draft.report() })
}

// Wanted returns when it is time to build the whole site: a request waits for it, or open pages have had their turn.
func (p *Preview) Wanted(ctx context.Context) {
	const turn = time.Second
	select {
	case <-p.wanted:
	case <-time.After(turn):
	case <-ctx.Done():
	}
}

// Complete replaces a draft by its whole site, unless a later draft has been shown.
func (p *Preview) Complete(draft *Edition, files asset.Files) {
	whole := draft.completed(files)
	p.update(func(s *state) {
		if s.draft == draft {
			s.whole, s.draft, s.report.Build = whole, nil, whole.build
		}
	})
}

// Abandon goes back from a draft that cannot be built to the last whole site, unless a later draft has been shown.
func (p *Preview) Abandon(draft *Edition, message string) {
	p.update(func(s *state) {
		if s.draft == draft {
			s.draft, s.report = nil, s.whole.report()
			s.report.Error = message
		}
	})
}

// Fail keeps the site, and shows a message on the pages that are open.
func (p *Preview) Fail(message string) { p.update(func(s *state) { s.report.Error = message }) }

func (p *Preview) update(change func(*state)) {
	p.mu.Lock()
	defer p.mu.Unlock()
	change(&p.state)
	close(p.state.changed)
	p.state.changed = make(chan struct{})
}

func (p *Preview) current() state {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.state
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
		if host := p.hostFor(r); host != nil {
			gzhttp.GzipHandler(host).ServeHTTP(w, r)
		}
	}
}

// hostFor waits until some edition can answer a request. It returns nil if the reader goes first.
func (p *Preview) hostFor(r *http.Request) *Host {
	for {
		now := p.current()
		switch {
		case now.draft == nil:
			return now.whole.host
		case now.draft.host.has(r):
			return now.draft.host
		case now.whole != nil && strings.HasPrefix(now.whole.host.nameOf(r), asset.Dir) && now.whole.host.has(r):
			// Such a file never changes. Left waiting, a few would take all the connections that a browser has.
			return now.whole.host
		}
		select {
		case p.wanted <- struct{}{}:
		default:
		}
		select {
		case <-now.changed:
		case <-r.Context().Done():
			return nil
		}
	}
}

func (p *Preview) stream(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Content-Type", "text/event-stream")
	w.Header().Set("Cache-Control", "no-store")
	for {
		now := p.current()
		data, _ := json.Marshal(now.report) // strings always encode
		_, err := fmt.Fprintf(w, "data: %s\n\n", data)
		if err != nil || http.NewResponseController(w).Flush() != nil {
			return
		}
		select {
		case <-now.changed:
		case <-r.Context().Done():
			return
		}
	}
}
