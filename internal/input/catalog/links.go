package catalog

import (
	"strings"

	"relnotes/internal/core/model"
)

// completeLinks gives a bare #12 or @name its address, if the repository is known.
func completeLinks(note *model.Note, repository string) {
	if repository == "" {
		return
	}
	for i, link := range note.Links {
		kind, number, _ := strings.Cut(link.Ref, "-")
		switch {
		case link.URL != "":
		case link.Ref == "" && !strings.HasPrefix(link.Label, "#"):
			note.Links[i].URL = repository + "/commit/" + link.Label
		case strings.HasPrefix(link.Label, "!"):
			note.Links[i].URL = repository + "/-/merge_requests/" + number
		case kind == "pr" && !strings.Contains(repository, "gitlab"): // GitHub redirects if it is an issue after all
			note.Links[i].URL = repository + "/pull/" + number
		case kind == "pr", kind == "issue":
			note.Links[i].URL = repository + "/issues/" + number
		}
	}
	for i, author := range note.Authors {
		if author.URL != "" {
			continue
		}
		if host := strings.Join(strings.SplitN(repository+"///", "/", 4)[:3], "/"); strings.Contains(host, "git") {
			note.Authors[i].URL = host + "/" + author.Label
		}
	}
}
