package source

import (
	"os"
	"path/filepath"
	"regexp"

	"relnotes/internal/input/charset"
)

var originURL = regexp.MustCompile(`\[remote "origin"\][^\[]*?\burl\s*=\s*(?:https?://(?:[^@/\s]+@)?|ssh://(?:[^@/\s]+@)?|[\w.-]+@)([\w.-]+)(?::\d+/|[:/])(\S+?)(?:\.git)?/?\s`)

// locate names the document's folder and, in a Git checkout, its repository and its address there.
func locate(document *Document) {
	absolute, err := filepath.Abs(document.File.Path)
	if err != nil {
		return
	}
	folder := filepath.Dir(absolute)
	if name := filepath.Base(folder); changelogName.FindString(name) == name || name == "docs" || name == "doc" {
		folder = filepath.Dir(folder)
	}
	document.Folder = charset.Clean(filepath.Base(folder))
	for dir := filepath.Dir(absolute); dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		config, err := os.ReadFile(filepath.Join(dir, ".git", "config"))
		if err != nil {
			continue
		}
		if match := originURL.FindStringSubmatch(string(config) + "\n"); match != nil {
			document.Repository = "https://" + match[1] + "/" + match[2]
			document.File.URL = document.Repository + "/blob/HEAD" + filepath.ToSlash(absolute[len(dir):])
		}
		return
	}
}
