package serve

import (
	"bytes"
	"path"
	"strconv"
	"sync"
	"sync/atomic"
	"time"

	"relnotes/internal/output/asset"
)

// Edition is the site as one state of its sources makes it: at first a draft, and then whole.
type Edition struct {
	// build tells an open page whether it is of this edition.
	build    string
	warnings []string
	host     *Host

	mu sync.Mutex
	// asked holds, for each file that a draft was asked for, a function that makes it once.
	asked map[string]func() []byte
}

// NewDraft returns an edition under base, a path that ends in a slash. It gets each file from render when that is first
// asked for, and render returns nil for one that must wait for the whole site.
func NewDraft(render func(name string) []byte, base string, warnings []string) *Edition {
	e := &Edition{build: newBuild(), warnings: warnings, asked: map[string]func() []byte{}}
	e.serve(func(name string) []byte {
		e.mu.Lock()
		if e.asked[name] == nil {
			e.asked[name] = sync.OnceValue(func() []byte { return render(name) })
		}
		file := e.asked[name]
		e.mu.Unlock()
		return file()
	}, base)
	return e
}

var builds atomic.Int64

// newBuild returns a name that no edition has had, not even before a restart.
func newBuild() string { return strconv.FormatInt(time.Now().UnixNano()+builds.Add(1), 36) }

func (e *Edition) serve(file func(name string) []byte, base string) {
	e.host = hostOf(file, base)
	e.host.beforeBodyEnd = `<link rel="stylesheet" href="` + previewPath + `preview.css">` +
		`<script src="` + previewPath + `reload.js" data-build="` + e.build + `" defer></script>`
}

func (e *Edition) report() report { return report{Build: e.build, Warnings: e.warnings} }

// completed returns a draft's whole site. It counts as a new build if the draft gave out a page that differs, as one
// does whose layout reads other pages.
func (e *Edition) completed(files asset.Files) *Edition {
	whole := &Edition{build: e.build, warnings: e.warnings}
	e.mu.Lock()
	defer e.mu.Unlock()
	for name, file := range e.asked {
		if path.Ext(name) == ".html" && file() != nil && !bytes.Equal(file(), files[name]) {
			whole.build = newBuild()
		}
	}
	whole.serve(func(name string) []byte { return files[name] }, e.host.base)
	return whole
}
