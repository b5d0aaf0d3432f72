package credit

import (
	"strings"

	"relnotes/internal/core/model"
)

// forge says where, below a repository, a forge shows what a ref names.
type forge struct{ pr, issue string }

var (
	gitHub  = forge{pr: "/pull/", issue: "/issues/"} // Each redirects to the other if the number is of that kind.
	gitLab  = forge{pr: "/-/merge_requests/", issue: "/-/issues/"}
	forgejo = forge{pr: "/issues/", issue: "/issues/"} // Only this one redirects there.
)

// forgeHosts gives a forge by a word in its host's name.
var forgeHosts = []struct {
	word  string
	forge forge
}{
	{"github", gitHub}, {"gitlab", gitLab}, {"salsa.debian.org", gitLab}, {"invent.kde.org", gitLab},
	{"codeberg", forgejo}, {"forgejo", forgejo}, {"gitea", forgejo}, {"git", gitHub},
}

// site returns an address up to the end of its host.
func site(address string) string {
	scheme, rest, _ := strings.Cut(address, "://")
	host, _, _ := strings.Cut(rest, "/")
	return scheme + "://" + host
}

// forgeOf returns the forge that a repository is on. It reports false if that is only a guess.
func forgeOf(repository string) (forge, bool) {
	for _, known := range forgeHosts {
		if strings.Contains(site(repository), known.word) {
			return known.forge, true
		}
	}
	return gitHub, false
}

// Complete gives each bare #12, commit or @name of a note its address in a repository.
func Complete(note *model.Note, repository string) {
	forge, known := forgeOf(repository)
	for i, link := range note.Links {
		if link.URL == "" {
			note.Links[i].URL = forge.address(link, repository)
		}
	}
	for i, author := range note.Authors {
		if author.URL == "" && known {
			note.Authors[i].URL = site(repository) + profilePath(author.Label)
		}
	}
}

// address returns where a link leads, or nothing for an id in a tracker whose address is unknown.
func (f forge) address(link model.Link, repository string) string {
	number := digits(link.Label)
	name := strings.TrimRight(link.Label, decimalDigits)
	if strings.HasSuffix(name, "!") {
		f = gitLab
	}
	switch {
	case link.Ref == "pr-"+number:
		return repository + f.pr + number
	case link.Ref == "issue-"+number:
		return repository + f.issue + number
	case link.Ref != "":
		return ""
	case strings.HasSuffix(name, "!"):
		return site(repository) + "/" + strings.TrimSuffix(name, "!") + f.pr + number
	case strings.HasSuffix(name, "#"):
		return site(repository) + "/" + strings.TrimSuffix(name, "#") + f.issue + number
	}
	return repository + "/commit/" + link.Label
}

func profilePath(handle string) string {
	if app, isBot := strings.CutSuffix(handle, "[bot]"); isBot {
		return "/apps/" + app
	}
	return "/" + handle
}
