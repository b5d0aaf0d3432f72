package analysis

import (
	"regexp"
	"strings"

	"relnotes/internal/core/model"
)

var gateWords = regexp.MustCompile(`feature[- ]?(?:gate|flag)|\bgates?\b`)

func mentionsGates(text string) bool {
	if !strings.Contains(text, "eature") {
		return false
	}
	text = strings.ToLower(text)
	return (strings.Contains(text, "gate") || strings.Contains(text, "flag")) && gateWords.MatchString(text)
}

// Gates returns the identifiers that a project's notes treat as feature gates:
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
			if strings.HasPrefix(after, "feature") || strings.HasPrefix(after, "gate") || strings.HasPrefix(after, "=true") || strings.HasPrefix(after, "=false") {
				asGate[name.Text] += 3
			} else if aboutGates {
				asGate[name.Text]++
			}
		}
	}
	gates := map[string]bool{}
	for name, votes := range asGate {
		if votes*3 >= named[name] {
			gates[name] = true
		}
	}
	return gates
}
