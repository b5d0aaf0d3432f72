package analysis

import (
	"regexp"
	"slices"
	"strings"

	"relnotes/internal/core/memo"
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

// gateVote is an identifier in a note, with how strongly the note treats it as a gate.
type gateVote struct {
	name   string
	weight int
}

var keptVotes = memo.New[string, []gateVote]()

func votesIn(text string) []gateVote {
	var votes []gateVote
	aboutGates := mentionsGates(text)
	for name := range Names(text) {
		if name.Kind != Identifier {
			continue
		}
		vote := gateVote{name: name.Text}
		after := strings.TrimLeft(text[name.Start+len(name.Text):], `"' `)
		if slices.ContainsFunc(gateMarks, func(mark string) bool { return strings.HasPrefix(after, mark) }) {
			vote.weight = notesPerVote
		} else if aboutGates {
			vote.weight = 1
		}
		votes = append(votes, vote)
	}
	return votes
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
		for _, vote := range keptVotes.Get(note.Plain, func() []gateVote { return votesIn(note.Plain) }) {
			named[vote.name]++
			asGate[vote.name] += vote.weight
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
