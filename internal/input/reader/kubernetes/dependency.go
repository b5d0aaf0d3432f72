package kubernetes

import (
	"regexp"

	"relnotes/internal/core/model"
	"relnotes/internal/input/markdown"
)

var dependencyRow = regexp.MustCompile(`^(\S+): \[?([^\s\]]+)(?: (?:→|->|=>) ([^\s\]]+))?(?:\]\((\S+)\))?$`)

// dependency takes a block that is a row of a dependency list, or says that the list is empty.
func (r reader) dependency(block markdown.Block) bool {
	if block.Text == "_Nothing has changed._" {
		return true
	}
	match := dependencyRow.FindStringSubmatch(block.Text)
	if match == nil || block.Kind != markdown.Item || r.Release() == nil {
		return false
	}
	row := model.Dependency{Module: match[1], From: match[2], To: match[3]}
	if markdown.Web(match[4]) {
		row.URL = match[4]
	}
	if row.To == "" {
		switch sigKey(r.Trail[len(r.Trail)-1].Title) {
		case "added":
			row.From, row.To = "", row.From
		case "removed":
		default:
			return false
		}
	}
	r.Release().Dependencies = append(r.Release().Dependencies, row)
	return true
}
