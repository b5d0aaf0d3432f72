package credit

import (
	"maps"
	"slices"
	"strings"

	"relnotes/internal/markdown"
)

// target is what a link into a repository points at.
type target struct {
	repository string
	kind       string // "pr", "issue" or empty
	number     string
	weight     int
}

// places lists the paths below a repository. A changelog links other projects'
// issues now and then, but compares only its own tags, so those weigh more.
var places = []struct {
	path, kind string
	weight     int
}{
	{"/pull/", "pr", 1}, {"/merge_requests/", "pr", 1}, {"/pull-requests/", "pr", 1}, {"/pulls/", "pr", 1},
	{"/issues/", "issue", 1}, {"/commit/", "", 1}, {"/compare/", "", 3}, {"/releases/tag/", "", 1},
}

func parseTarget(address string) target {
	if !markdown.Web(address) {
		return target{}
	}
	for _, place := range places {
		repository, rest, found := strings.Cut(address, place.path)
		if !found || strings.Count(repository, "/") < 3 {
			continue
		}
		t := target{repository: strings.TrimSuffix(repository, "/-"), weight: place.weight}
		if t.number = rest[:len(rest)-len(strings.TrimLeft(rest, "0123456789"))]; t.number != "" && len(t.number) <= 9 {
			t.kind = place.kind
		}
		return t
	}
	return target{}
}

// Repository returns the repository that most of a text's links lead into, if there is one.
func Repository(text string) string {
	votes := map[string]int{}
	total := 0
	for line := range strings.Lines(text) {
		if strings.Contains(line, "→") { // a dependency's own compare link
			continue
		}
		for {
			start := strings.Index(line, "http")
			if start < 0 {
				break
			}
			end := strings.IndexAny(line[start:], ")\"> \n]\\")
			if end < 0 {
				end = len(line) - start
			}
			t := parseTarget(line[start : start+end])
			votes[t.repository] += t.weight
			total += t.weight
			line = line[start+end:]
		}
	}
	best := ""
	for _, repository := range slices.Sorted(maps.Keys(votes)) {
		if votes[repository] > votes[best] {
			best = repository
		}
	}
	if votes[best]*3 <= total {
		return ""
	}
	return best
}
