package credit

import (
	"cmp"
	"slices"
	"strings"

	"relnotes/internal/core/model"
)

// layout says where, below a repository, a forge shows what a ref names.
type layout struct{ pr, issue string }

// layouts has one for a forge of unknown kind too. GitHub and Forgejo both lead from /issues/ to a PR of that number,
// and on GitLab a bare number is an issue.
var layouts = map[model.Forge]layout{
	model.GitHub:  {pr: "/pull/", issue: "/issues/"},
	model.GitLab:  {pr: "/-/merge_requests/", issue: "/-/issues/"},
	model.Forgejo: {pr: "/issues/", issue: "/issues/"},
	"":            {pr: "/issues/", issue: "/issues/"},
}

// forgeHosts gives a forge by a word in its host's name.
var forgeHosts = []struct {
	word  string
	forge model.Forge
}{
	{"github", model.GitHub}, {"gitlab", model.GitLab}, {"salsa.debian.org", model.GitLab},
	{"invent.kde.org", model.GitLab}, {"codeberg", model.Forgejo}, {"forgejo", model.Forgejo}, {"gitea", model.Forgejo},
}

// site returns an address up to the end of its host.
func site(address string) string {
	scheme, rest, _ := strings.Cut(address, "://")
	host, _, _ := strings.Cut(rest, "/")
	return scheme + "://" + host
}

// forgeOf returns the forge that the name of a repository's host shows, if it shows one.
func forgeOf(repository string) model.Forge {
	for _, known := range forgeHosts {
		if strings.Contains(site(repository), known.word) {
			return known.forge
		}
	}
	return ""
}

var publicForges = []string{"github.com", "www.github.com", "gitlab.com", "codeberg.org"}

// isForgeProfile reports whether an address is that of a user's page on a public forge.
func isForgeProfile(address string) bool {
	_, rest, _ := strings.Cut(strings.TrimSuffix(address, "/"), "://")
	host, user, _ := strings.Cut(rest, "/")
	return slices.Contains(publicForges, host) && isHandle(user)
}

// Complete gives each bare #12, commit or @name of a note its address in a repository. The forge may be unknown.
func Complete(note *model.Note, repository string, forge model.Forge) {
	forge = cmp.Or(forge, forgeOf(repository))
	for i, link := range note.Links {
		if link.URL == "" {
			note.Links[i].URL = addressOf(link, repository, forge)
		}
	}
	hasProfiles := forge != "" || strings.Contains(site(repository), "git")
	for i, author := range note.Authors {
		if author.URL == "" && hasProfiles {
			note.Authors[i].URL = site(repository) + profilePath(author.Label)
		}
	}
}

// addressOf returns where a link leads, or nothing for an id in a tracker whose address is unknown.
func addressOf(link model.Link, repository string, forge model.Forge) string {
	number := digits(link.Label)
	name := strings.TrimRight(link.Label, decimalDigits)
	if strings.HasSuffix(name, "!") && forge != model.Forgejo {
		forge = model.GitLab
	}
	paths := layouts[forge]
	switch {
	case link.Ref == "pr-"+number:
		return repository + paths.pr + number
	case link.Ref == "issue-"+number:
		return repository + paths.issue + number
	case link.Ref != "":
		return ""
	case strings.HasSuffix(name, "!"):
		return site(repository) + "/" + strings.TrimSuffix(name, "!") + paths.pr + number
	case strings.HasSuffix(name, "#"):
		return site(repository) + "/" + strings.TrimSuffix(name, "#") + paths.issue + number
	}
	return repository + "/commit/" + link.Label
}

func profilePath(handle string) string {
	if app, isBot := strings.CutSuffix(handle, "[bot]"); isBot {
		return "/apps/" + app
	}
	return "/" + handle
}
