// Package serve previews a site as a static host would serve it, and rebuilds it when its sources change.
package serve

import (
	"bytes"
	"mime"
	"net/http"
	"path"
	"strings"
	"time"

	"relnotes/internal/output/asset"
)

// Host serves a site's files, following its _headers and _redirects.
type Host struct {
	file      func(name string) []byte
	base      string
	headers   []headerRule
	redirects map[string]redirect
	// beforeBodyEnd is added to every page.
	beforeBodyEnd string
}

// NewHost serves files under base, a path that ends in a slash.
func NewHost(files asset.Files, base string) *Host {
	return hostOf(func(name string) []byte { return files[name] }, base)
}

// hostOf serves what file returns for a name, which is nil if there is no such file.
func hostOf(file func(name string) []byte, base string) *Host {
	headers, redirects := parseHeaders(string(file("_headers"))), parseRedirects(string(file("_redirects")))
	return &Host{file: file, base: base, headers: headers, redirects: redirects}
}

// nameOf returns the name of the file that a request asks for, or nothing if it is outside the site.
func (h *Host) nameOf(r *http.Request) string {
	requested := r.URL.EscapedPath()
	if !strings.HasPrefix(requested, h.base) {
		return ""
	}
	// The base is escaped and a file's name is not, so the base is cut off by its number of slashes.
	parts := strings.SplitN(r.URL.Path, "/", strings.Count(h.base, "/")+1)
	name := parts[len(parts)-1]
	if strings.HasSuffix(requested, "/") {
		name += "index.html"
	}
	return name
}

// has reports whether a request asks for one of the files that a host gives out.
func (h *Host) has(r *http.Request) bool {
	name := h.nameOf(r)
	return name != "" && name != "_headers" && name != "_redirects" && h.file(name) != nil
}

// mediaTypes holds those that Go knows only if the system does, or gives otherwise than hosts do.
var mediaTypes = map[string]string{
	".webmanifest": "application/manifest+json", ".xml": "application/xml", ".txt": "text/plain; charset=utf-8",
	".md": "text/markdown; charset=utf-8", ".mp4": "video/mp4", ".webm": "video/webm",
}

func (h *Host) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	requested := r.URL.EscapedPath()
	for _, rule := range h.headers {
		if rule.matches(requested) {
			w.Header().Add(rule.name, rule.value)
		}
	}
	name, isFile := h.nameOf(r), h.has(r)
	inSite := name != ""
	rule, redirected := h.redirects[strings.TrimSuffix(requested, "/")]
	switch {
	case r.Method != http.MethodGet && r.Method != http.MethodHead:
		http.Error(w, "a static site only answers GET and HEAD", http.StatusMethodNotAllowed)
	case redirected && (rule.forced || !isFile):
		forward(w, r, rule)
	case !inSite && (requested == "/" || requested+"/" == h.base):
		forward(w, r, redirect{to: h.base, status: http.StatusFound})
	case isFile:
		content := h.content(w, name)
		w.Header().Set("ETag", `"`+asset.Hash(content)+`"`)
		http.ServeContent(w, r, name, time.Time{}, bytes.NewReader(content))
	case inSite && h.file(name+"/index.html") != nil:
		forward(w, r, redirect{to: requested + "/", status: http.StatusMovedPermanently})
	default:
		content := h.content(w, "404.html")
		w.Header().Set("Cache-Control", "no-cache")
		w.WriteHeader(http.StatusNotFound)
		_, _ = w.Write(content) // the reader may have gone
	}
}

func forward(w http.ResponseWriter, r *http.Request, rule redirect) {
	if r.URL.RawQuery != "" {
		rule.to += "?" + r.URL.RawQuery
	}
	http.Redirect(w, r, rule.to, rule.status)
}

// content returns a file, and sets its type on the response.
func (h *Host) content(w http.ResponseWriter, name string) []byte {
	mediaType, ok := mediaTypes[path.Ext(name)]
	if !ok {
		mediaType = mime.TypeByExtension(path.Ext(name))
	}
	if mediaType != "" {
		w.Header().Set("Content-Type", mediaType)
	}
	content := h.file(name)
	if h.beforeBodyEnd == "" || path.Ext(name) != ".html" {
		return content
	}
	end := bytes.LastIndex(content, []byte("</body>"))
	if end < 0 {
		end = len(content)
	}
	return bytes.Join([][]byte{content[:end], content[end:]}, []byte(h.beforeBodyEnd))
}
