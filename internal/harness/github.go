package harness

import (
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"path"
	"slices"
	"strconv"
	"strings"

	"relnotes/internal/output/asset"
)

// GitHub mocks the parts of GitHub's REST API that relnotes uses, with the limits that GitHub documents.
type GitHub struct {
	// Files maps "owner/repo/path" to content.
	Files map[string]string
	// Releases holds the JSON of each release, of every repository alike.
	Releases []string
}

func (g GitHub) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	parts := strings.SplitN(r.URL.Path+"/", "/", 6)
	if len(parts) < 6 {
		http.NotFound(w, r)
		return
	}
	repo, name := parts[2]+"/"+parts[3], strings.Trim(parts[5], "/")
	body, isFile := g.Files[path.Join(repo, name)]
	switch {
	case parts[4] == "releases":
		body = g.page(w, r)
	case parts[4] == "git":
		body = `{"truncated":false,"tree":` + g.list(r, repo, strings.ReplaceAll(path.Base(name), ":", "/"), true) + "}"
	case !isFile:
		if body = g.list(r, repo, name, false); body == "null" {
			http.NotFound(w, r)
			return
		}
	case parts[1] == "repos" && !strings.Contains(r.Header.Get("Accept"), ".raw"):
		body = `{"encoding":"none","content":""}`
	}
	etag := `"` + asset.Hash([]byte(body)) + `"`
	if w.Header().Set("ETag", etag); r.Header.Get("If-None-Match") == etag {
		w.WriteHeader(http.StatusNotModified)
		return
	}
	_, _ = w.Write([]byte(body)) // the client may have gone
}

func (g GitHub) page(w http.ResponseWriter, r *http.Request) string {
	const size = 100
	page, _ := strconv.Atoi(r.URL.Query().Get("page")) // 0 when absent
	page = max(page, 1)
	if page*size < len(g.Releases) {
		w.Header().Set("Link", fmt.Sprintf(`<http://%s%s?per_page=100&page=%d>; rel="next"`, r.Host, r.URL.Path, page+1))
	}
	return "[" + strings.Join(g.Releases[(page-1)*size:min(page*size, len(g.Releases))], ",") + "]"
}

func (g GitHub) list(r *http.Request, repo, dir string, asTree bool) string {
	var entries []map[string]string
	seen := map[string]bool{}
	for _, full := range slices.Sorted(maps.Keys(g.Files)) {
		below, inside := strings.CutPrefix(full, path.Join(repo, dir)+"/")
		name, _, isDir := strings.Cut(below, "/")
		if !inside || seen[name] || len(entries) == 1000 && !asTree {
			continue
		}
		seen[name] = true
		entry := map[string]string{"path": path.Join(dir, name), "type": "file", "sha": strings.ReplaceAll(path.Join(dir, name), "/", ":")}
		switch {
		case asTree:
			entry["path"], entry["type"] = name, "blob"
		case isDir:
			entry["type"] = "dir"
		default:
			entry["download_url"] = "http://" + r.Host + "/raw/" + repo + "/ref/" + entry["path"]
		}
		entries = append(entries, entry)
	}
	encoded, _ := json.Marshal(entries) // strings always encode
	return string(encoded)
}
