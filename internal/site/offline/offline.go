// Package offline lists the files that a browser keeps for use without a network.
package offline

import (
	"encoding/json"
	"fmt"
	"path"
	"slices"
	"strings"

	"relnotes/internal/core/model"
	"relnotes/internal/core/route"
	"relnotes/internal/output/asset"
)

// Lists returns the list of what search needs without a network, with
// the few pages that lead everywhere else, and for each project the list of all its pages.
func Lists(files map[string]asset.Entry, paths []string, projects []*model.Project) asset.Files {
	shell := []string{"index.html", "search/index.html", "search/index.js", "offline/index.html", "favicon.svg"}
	common := func(name string) bool { return path.Dir(name)+"/" == asset.Dir }
	lists := asset.Files{}
	for _, project := range projects {
		for _, name := range []string{"index.html", "releases.js", "upgrade/index.html", "timeline/index.html", "security/index.html"} {
			shell = append(shell, project.ID+"/"+name)
		}
		lists[project.ID+"/offline.json"] = offlineList(files, paths, func(name string) bool {
			inProject := strings.HasPrefix(name, project.ID+"/") && (path.Ext(name) == ".html" || path.Ext(name) == ".js")
			return inProject || common(name) || strings.HasPrefix(name, asset.Dir+"upgrade/"+project.ID+"/")
		})
	}
	lists["search/offline.json"] = offlineList(files, paths, func(name string) bool {
		return strings.HasPrefix(name, asset.Dir+"search/") || common(name) || slices.Contains(shell, name)
	})
	return lists
}

// offlineList lists the files that keep accepts. Its id changes when any of them does.
func offlineList(files map[string]asset.Entry, paths []string, keep func(name string) bool) []byte {
	urls, size := []string{}, 0
	var listing []byte
	for _, name := range paths {
		if keep(name) {
			urls, size = append(urls, route.Served(name)), size+files[name].Size
			listing = fmt.Appendln(listing, name, files[name].Checksum)
		}
	}
	list, _ := json.Marshal(map[string]any{"id": asset.Hash(listing), "bytes": size, "files": urls}) // it always encodes
	return list
}
