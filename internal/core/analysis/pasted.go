package analysis

import (
	"regexp"
	"slices"
	"strings"
)

var (
	configKey = regexp.MustCompile(`^[a-z][a-z0-9]*(?:[-_A-Z][A-Za-z0-9]*)+$`)
	goSymbol  = regexp.MustCompile(`^[a-z][a-z0-9]*\.[A-Z]\w*(?:\.[A-Z]\w*)?$`)
	yamlValue = regexp.MustCompile(`:[ \t]+["']?$`)
	argName   = regexp.MustCompile(`name["']?:[ \t]*["']?$`)
)

// PastedKeys returns the keys of the names in flags, a config file or
// manifests. The browser has its twin; both run testdata/pasted.json.
func PastedKeys(text string) map[string]string {
	keys := map[string]string{}
	add := func(key, written string) {
		if keys[key] == "" {
			keys[key] = written
		}
	}
	for start, token := range tokens(text) {
		before := text[max(0, start-12):start]
		after := strings.TrimLeft(text[start+len(token):], `"' `)
		assigned := strings.HasPrefix(after, ":") || strings.HasPrefix(after, "=")
		for name := range Names(token) {
			// "kind: ConfigMap" would match half of all notes.
			if name.Kind != Identifier || assigned || !yamlValue.MatchString(before) {
				add(name.Key(), name.Text)
			}
		}
		if configKey.MatchString(token) && token != "apiVersion" && (assigned || argName.MatchString(before) || strings.Contains(token, "-") && !yamlValue.MatchString(before)) {
			add(flagKey(token), token)
		}
		if goSymbol.MatchString(token) {
			add(strings.ToLower(token), token)
		}
	}
	return keys
}

// Prioritise marks the entries that name something in pasted, and moves them to the top.
func (u *Upgrade) Prioritise(pasted string) {
	keys := PastedKeys(pasted)
	var affected, rest []Entry
	for _, entry := range u.Entries {
		for _, key := range NameKeys(entry.Note.Change) {
			if written := keys[key]; written != "" {
				entry.Matches = append(entry.Matches, written)
			}
		}
		if len(entry.Matches) > 0 {
			affected = append(affected, entry)
		} else {
			rest = append(rest, entry)
		}
	}
	u.Entries = slices.Concat(affected, rest)
}
