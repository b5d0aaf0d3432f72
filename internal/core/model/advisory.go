package model

import (
	"iter"
	"regexp"
	"slices"
	"strings"
)

var advisoryID = regexp.MustCompile(`(?i)\b(?:CVE-\d{4}-\d{4,}|GHSA(?:-[0-9a-z]{4}){3}\b)`)

// AdvisoryIDs returns the CVE and GHSA ids in a text, each once and spelled as its database does.
func AdvisoryIDs(text string) []string {
	var ids []string
	for id := range AdvisoryPlaces(text) {
		ids = append(ids, id)
	}
	return ids
}

// AdvisoryPlaces yields what AdvisoryIDs returns, each with the offset at which the text first names it.
func AdvisoryPlaces(text string) iter.Seq2[string, int] {
	return func(yield func(string, int) bool) {
		seen := map[string]bool{}
		for _, span := range AdvisorySpans(text) {
			id := spelled(text[span[0]:span[1]])
			if !seen[id] && !yield(id, span[0]) {
				return
			}
			seen[id] = true
		}
	}
}

// AdvisorySpans returns the offsets at which each CVE and GHSA id in a text starts and ends.
func AdvisorySpans(text string) [][]int {
	namesOne := func(prefix string) bool { return strings.Contains(text, prefix) }
	if !slices.ContainsFunc([]string{"CVE-", "cve-", "GHSA-", "ghsa-"}, namesOne) {
		return nil
	}
	return advisoryID.FindAllStringIndex(text, -1)
}

func spelled(id string) string {
	database, rest, _ := strings.Cut(id, "-")
	return strings.ToUpper(database) + "-" + strings.ToLower(rest)
}

// AdvisoryURL returns the page of a CVE or GHSA id.
func AdvisoryURL(id string) string {
	id = spelled(id)
	if strings.HasPrefix(id, "GHSA-") {
		return "https://github.com/advisories/" + id
	}
	return "https://www.cve.org/CVERecord?id=" + id
}

// Record is what an OSV record says of one project. It is plain data, so that an export can carry it.
type Record struct {
	ID        string   `json:"id"`
	Aliases   []string `json:"aliases,omitempty"`
	Summary   string   `json:"summary"`
	Severity  string   `json:"severity,omitempty"`
	Published string   `json:"published,omitempty"` // YYYY-MM-DD
	URLs      []string `json:"urls,omitempty"`      // its references, the advisories first
	Source    string   `json:"source"`              // the name of its file
	// A version is affected if it is in any of the Ranges, or is one of the Versions.
	// A record with neither gives nothing that a version can be held against.
	Ranges   []Range  `json:"ranges,omitempty"`
	Versions []string `json:"versions,omitempty"`
}

// Range is the versions from one that introduced a vulnerability up to an end. An empty start or end is open.
type Range struct {
	Introduced string `json:"introduced,omitempty"`
	End        string `json:"end,omitempty"`
	EndsBy     Ending `json:"ends_by,omitempty"`
	// Semver is set when SemVer's precedence orders the versions, whatever the project's own order is.
	Semver bool `json:"semver,omitempty"`
}

// Ending is what the end of a Range is.
type Ending string

// The endings. Only LastAffected is itself in the range.
const (
	Fixed        Ending = "fixed"
	LastAffected Ending = "last_affected"
	Limit        Ending = "limit"
)
