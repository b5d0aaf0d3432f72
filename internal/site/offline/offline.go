// Package offline lists the files that a browser keeps for use without a network.
package offline

import (
	"encoding/json"
	"fmt"
	"path"
	"strconv"
	"strings"

	"relnotes/internal/core/model"
	"relnotes/internal/core/route"
	"relnotes/internal/output/asset"
	"relnotes/internal/site/search"
)

// list is what the service worker reads; offline/protocol.ts describes the fields.
type list struct {
	Format      int      `json:"format"`
	ID          string   `json:"id"`
	Bytes       int      `json:"bytes"`
	PackedBytes int      `json:"packedBytes"`
	Files       []string `json:"files"`
	Checksums   []string `json:"checksums"`
}

// projectShell holds the files of each project that are kept with the search index.
var projectShell = []string{
	"index.html", "releases.js", "upgrade/index.html", "timeline/index.html", "security/index.html", "security/exposure.js",
}

// Lists returns the list of what search needs without a network, with the few
// pages that lead everywhere else, and for each project the list of all its pages.
func Lists(files map[string]asset.Entry, paths []string, projects []*model.Project) asset.Files {
	shell := map[string]bool{
		"index.html": true, "favicon.svg": true, "offline/index.html": true,
		"search/index.html": true, search.ManifestPath: true,
	}
	for _, project := range projects {
		for _, name := range projectShell {
			shell[project.ID+"/"+name] = true
		}
	}
	var common, forSearch []string
	byProject := map[string][]string{}
	for _, name := range paths {
		switch {
		case path.Dir(name)+"/" == asset.Dir:
			common = append(common, name)
		case shell[name] || search.IsPack(name) || strings.HasPrefix(name, asset.Dir+"timeline/"):
			forSearch = append(forSearch, name)
		}
		id := projectOf(name)
		byProject[id] = append(byProject[id], name)
	}
	lists := asset.Files{"search/offline.json": encode(files, common, forSearch)}
	for _, project := range projects {
		lists[project.ID+"/offline.json"] = encode(files, common, byProject[project.ID])
	}
	return lists
}

// projectOf returns the id of the project whose pages need a file, if it is such a file. Feeds and JSON are not.
func projectOf(name string) string {
	for _, folder := range []string{"upgrade/", "media/"} {
		rest, inside := strings.CutPrefix(name, asset.Dir+folder)
		if inside {
			id, _, _ := strings.Cut(rest, "/")
			return id
		}
	}
	if path.Ext(name) != ".html" && path.Ext(name) != ".js" {
		return ""
	}
	id, _, _ := strings.Cut(name, "/")
	return id
}

// encode writes the list of some files. Its id changes when any of them does.
func encode(files map[string]asset.Entry, groups ...[]string) []byte {
	l := list{Format: search.Format}
	for _, names := range groups {
		for _, name := range names {
			entry := files[name]
			l.Bytes += entry.Size
			l.PackedBytes += entry.Packed
			l.Files = append(l.Files, route.Served(name))
			l.Checksums = append(l.Checksums, strconv.FormatUint(uint64(entry.Checksum), 36))
		}
	}
	l.ID = asset.Hash(fmt.Append(nil, l.Files, l.Checksums))
	data, _ := json.Marshal(l) // strings and numbers always encode
	return data
}
