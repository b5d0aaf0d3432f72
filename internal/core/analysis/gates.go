package analysis

import (
	"regexp"
	"slices"
	"strings"

	"relnotes/internal/core/model"
)

var gateWords = regexp.MustCompile(`feature[- ]?(?:gate|flag)|\bgates?\b`)

// gateMarks follow a name that is surely a gate's.
var gateMarks = []string{"feature", "gate", "=true", "=false"}

// notesPerVote is how many notes may name an identifier for each one that names it beside a word about gates.
const notesPerVote = 3

func mentionsGates(text string) bool {
	if !strings.Contains(text, "eature") {
		return false
	}
	text = strings.ToLower(text)
	return (strings.Contains(text, "gate") || strings.Contains(text, "flag")) && gateWords.MatchString(text)
}

// Gates returns the gates of a project's tables, and the identifiers that its notes treat as feature gates:
// those that are called one, or set to true or false, in a fair share of the notes that name them.
func Gates(project *model.Project) map[string]bool {
	named, asGate := map[string]int{}, map[string]int{}
	seen := map[string]bool{}
	for note := range project.Notes() {
		if note.Symbol != nil || seen[note.Plain] {
			continue
		}
		seen[note.Plain] = true
		aboutGates := mentionsGates(note.Plain)
		for name := range Names(note.Plain) {
			if name.Kind != Identifier {
				continue
			}
			named[name.Text]++
			after := strings.TrimLeft(note.Plain[name.Start+len(name.Text):], `"' `)
			if slices.ContainsFunc(gateMarks, func(mark string) bool { return strings.HasPrefix(after, mark) }) {
				asGate[name.Text] += notesPerVote
			} else if aboutGates {
				asGate[name.Text]++
			}
		}
	}
	gates := map[string]bool{}
	for name, votes := range asGate {
		if votes*notesPerVote >= named[name] {
			gates[name] = true
		}
	}
	for _, event := range project.Lifecycle.Events {
		if event.Gate {
			gates[event.Name] = true
		}
	}
	return gates
}

// HasManifests reports whether a project's users write manifests for it.
func HasManifests(project *model.Project) bool { return HasGates(project) || project.Lifecycle.HasAPIs }

// HasFlags reports whether enough of a project's notes name a flag for it to be a command.
func HasFlags(project *model.Project) bool {
	const fewest, oneIn = 3, 30
	all, withFlags := 0, 0
	for note := range project.Notes() {
		all++
		if strings.Contains(note.Plain, "--") && flagInText.MatchString(note.Plain) {
			withFlags++
		}
	}
	return withFlags >= fewest && withFlags*oneIn >= all
}

var flagInText = regexp.MustCompile(`(?:^|\W)--[a-z]`)
