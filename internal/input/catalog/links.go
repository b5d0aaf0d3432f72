package catalog

import (
	"strings"

	"relnotes/internal/core/model"
	"relnotes/internal/input/reader/credit"
)

// completeLinks gives each bare #12 or @name its address, if the repository is known.
func completeLinks(entry *Entry) {
	if entry.Repository == "" {
		return
	}
	forge := forgeOf(entry)
	for note := range entry.Notes() {
		credit.Complete(note, entry.Repository, forge)
	}
}

// forgeOf returns the kind of forge that a project's repository is on, if one of its sources came from that host.
func forgeOf(entry *Entry) model.Forge {
	for _, document := range entry.Documents {
		if document.Forge != "" && strings.EqualFold(hostOf(document.Repository), hostOf(entry.Repository)) {
			return document.Forge
		}
	}
	return ""
}

func hostOf(address string) string {
	_, rest, _ := strings.Cut(address, "://")
	host, _, _ := strings.Cut(rest, "/")
	return host
}
