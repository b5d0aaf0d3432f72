package credit

import (
	"maps"
	"slices"
	"strings"

	"relnotes/internal/input/markdown"
)

// target is what a link into a repository points at.
type target struct {
	repository string
	kind       string // "pr", "issue" or empty
	number     string
}

// labelledBy reports whether a label such as "PR 12" gives the target's number and little else.
func (t target) labelledBy(label string) bool {
	return t.kind != "" && digits(label) == t.number && len(strings.Fields(label)) <= 2
}

// places lists the paths below a repository, and the kind of ref that a number there is.
var places = []struct{ path, kind string }{
	{"/pull/", "pr"}, {"/merge_requests/", "pr"}, {"/pull-requests/", "pr"}, {"/pulls/", "pr"},
	{"/issues/", "issue"}, {"/discussions/", "issue"}, // GitHub numbers discussions among the issues.
	{"/commit/", ""}, {"/compare/", ""}, {"/releases/tag/", ""}, {"/tree/", ""}, {"/blob/", ""},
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
		t := target{repository: strings.TrimSuffix(repository, "/-"), number: leadingDigits(rest)}
		if t.number != "" && len(t.number) <= maxNumberDigits {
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
		// A dependency's own compare link and a table of downloads lead elsewhere.
		if strings.Contains(line, "→") || strings.Contains(line, " | ") {
			continue
		}
		line = unescape(line)
		for {
			start := strings.Index(line, "http")
			if start < 0 {
				break
			}
			end := strings.IndexAny(line[start:], ")\"> \n]")
			if end < 0 {
				end = len(line) - start
			}
			t := parseTarget(line[start : start+end])
			if t.repository != "" {
				weight := weightOf(line[:start], t)
				votes[t.repository] += weight
				total += weight
			}
			line = line[start+end:]
		}
	}
	best := ""
	for _, repository := range slices.Sorted(maps.Keys(votes)) {
		if votes[repository] > votes[best] {
			best = repository
		}
	}
	if votes[best] < ownLink || votes[best]*3 <= total {
		return ""
	}
	return best
}

// ownLink is the weight of a link that only a project's own changelog would have.
const ownLink = 3

// weightOf weighs a link by the text before its address. Any changelog may
// link another project in a sentence; a label that is a number, a commit or a
// version is how it links its own.
func weightOf(before string, t target) int {
	if endsInURLKey(before) || strings.HasSuffix(before, " in ") {
		return ownLink
	}
	label, _, closed := strings.Cut(before[strings.LastIndexByte(before, '[')+1:], "]")
	label = strings.TrimLeft(strings.ToLower(label), "`\\#!v")
	numbered := leadingDigits(label) != "" || isCommit(strings.Trim(label, "`"))
	if closed && (numbered || label == "unreleased" || label == "full changelog") {
		return ownLink
	}
	if t.kind == "" { // a file or a release of any project
		return 0
	}
	return 1
}

// endsInURLKey reports whether what follows is the value of a JSON field such as html_url.
func endsInURLKey(before string) bool {
	const keyReach = 12
	return strings.HasSuffix(before, `"`) && strings.Contains(before[max(0, len(before)-keyReach):], "url")
}
