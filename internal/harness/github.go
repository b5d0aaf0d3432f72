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
	// Links maps "owner/repo/path" to the target of a symbolic link.
	Links map[string]string
	// Refs lists the branches and tags that exist. If it is empty, all do.
	Refs []string
	// Releases holds the JSON of each release, of every repository alike.
	Releases []string
}

// GitHub lists at most this many releases, and files of a folder.
const gitHubListLimit = 1000

// ServeHTTP answers /repos/OWNER/REPO/WHAT/PATH, and a file's download URL, /raw/OWNER/REPO/ref/PATH.
func (g GitHub) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	body, status := g.answer(w.Header(), r)
	etag := `"` + asset.Hash([]byte(body)) + `"`
	w.Header().Set("ETag", etag)
	if status == http.StatusOK && r.Header.Get("If-None-Match") == etag {
		w.WriteHeader(http.StatusNotModified)
		return
	}
	w.WriteHeader(status)
	_, _ = w.Write([]byte(body)) // the client may have gone
}

func (g GitHub) answer(header http.Header, r *http.Request) (body string, status int) {
	const notFound = `{"message":"Not Found"}`
	parts := strings.SplitN(r.URL.Path+"/", "/", 6)
	ref := r.URL.Query().Get("ref")
	if len(parts) < 6 || ref != "" && len(g.Refs) > 0 && !slices.Contains(g.Refs, ref) {
		return notFound, http.StatusNotFound
	}
	isAPI, repo, what, name := parts[1] == "repos", parts[2]+"/"+parts[3], parts[4], strings.Trim(parts[5], "/")
	content, isFile := g.Files[path.Join(repo, name)]
	target, isLink := g.Links[path.Join(repo, name)]
	switch {
	case what == "releases":
		return g.page(header, r)
	case what == "git":
		dir := strings.ReplaceAll(path.Base(name), ":", "/")
		return `{"truncated":false,"tree":` + g.list(r, repo, dir, true) + "}", http.StatusOK
	case isLink && isAPI:
		return fmt.Sprintf(`{"type":"symlink","target":%q}`, target), http.StatusOK
	case isLink:
		return target, http.StatusOK
	case isFile && isAPI && !strings.Contains(r.Header.Get("Accept"), ".raw"):
		return `{"encoding":"none","content":""}`, http.StatusOK
	case isFile:
		return content, http.StatusOK
	}
	listing := g.list(r, repo, name, false)
	if listing == "null" {
		return notFound, http.StatusNotFound
	}
	return listing, http.StatusOK
}

func (g GitHub) page(header http.Header, r *http.Request) (body string, status int) {
	const size = 100
	page, _ := strconv.Atoi(r.URL.Query().Get("page")) // 0 when absent
	page = max(page, 1)
	if page*size > gitHubListLimit {
		return `{"message":"Only the first 1000 results are available."}`, http.StatusUnprocessableEntity
	}
	if page*size < len(g.Releases) {
		header.Set("Link", fmt.Sprintf(`<http://%s%s?per_page=100&page=%d>; rel="next"`, r.Host, r.URL.Path, page+1))
	}
	releases := g.Releases[(page-1)*size : min(page*size, len(g.Releases))]
	return "[" + strings.Join(releases, ",") + "]", http.StatusOK
}

func (g GitHub) list(r *http.Request, repo, dir string, asTree bool) string {
	var entries []map[string]string
	seen := map[string]bool{}
	paths := slices.AppendSeq(slices.Collect(maps.Keys(g.Files)), maps.Keys(g.Links))
	slices.Sort(paths)
	for _, full := range paths {
		below, inside := strings.CutPrefix(full, path.Join(repo, dir)+"/")
		name, _, isDir := strings.Cut(below, "/")
		if !inside || seen[name] || len(entries) == gitHubListLimit && !asTree {
			continue
		}
		seen[name] = true
		own := path.Join(dir, name)
		entry := map[string]string{"path": own, "type": "file", "sha": strings.ReplaceAll(own, "/", ":")}
		switch {
		case asTree:
			entry["path"], entry["type"] = name, "blob"
		case isDir:
			entry["type"] = "dir"
		case g.Links[full] != "":
			entry["type"] = "symlink"
		default:
			entry["download_url"] = "http://" + r.Host + "/raw/" + repo + "/ref/" + own
		}
		entries = append(entries, entry)
	}
	encoded, _ := json.Marshal(entries) // strings always encode
	return string(encoded)
}
