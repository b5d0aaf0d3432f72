package model

import (
	"regexp"
	"slices"
	"strings"
)

var advisoryID = regexp.MustCompile(`(?i)\b(?:CVE-\d{4}-\d{4,}|GHSA(?:-[0-9a-z]{4}){3}\b)`)

// AdvisoryIDs returns the CVE and GHSA ids in a text, each once and spelled as its database does.
func AdvisoryIDs(text string) []string {
	namesOne := func(prefix string) bool { return strings.Contains(text, prefix) }
	if !slices.ContainsFunc([]string{"CVE-", "cve-", "GHSA-", "ghsa-"}, namesOne) {
		return nil
	}
	var ids []string
	seen := map[string]bool{}
	for _, written := range advisoryID.FindAllString(text, -1) {
		database, rest, _ := strings.Cut(written, "-")
		id := strings.ToUpper(database) + "-" + strings.ToLower(rest)
		if !seen[id] {
			seen[id] = true
			ids = append(ids, id)
		}
	}
	return ids
}
