package analysis

import "relnotes/internal/core/model"

// Topic is a heading of an upgrade. The lower it is, the more pressing.
type Topic int

// The topics. Readers' links to #topic-N depend on their numbers.
const (
	Actions Topic = iota
	SecurityFixes
	Retirements
	APIChanges
	Features
	BugFixes
	Performance
	KnownIssues
	Documentation
	DependencyUpdates
	OtherChanges
)

var topicsByKind = map[model.Kind]Topic{
	model.Removal:          Retirements,
	model.Deprecation:      Retirements,
	model.APIChange:        APIChanges,
	model.Feature:          Features,
	model.Bug:              BugFixes,
	model.Performance:      Performance,
	model.KnownIssue:       KnownIssues,
	model.Documentation:    Documentation,
	model.DependencyChange: DependencyUpdates,
}

// TopicOf returns the heading that a note goes under.
func TopicOf(note *model.Note) Topic {
	topic, known := topicsByKind[note.Kind]
	switch {
	case note.ActionRequired:
		return Actions
	case note.IsSecurity():
		return SecurityFixes
	case known:
		return topic
	}
	return OtherChanges
}

// Rank orders the notes of one change by how well each stands for it: the most
// pressing topic first, then a final release's edited wording, then one with text.
func Rank(note *model.Note) int {
	const (
		blank = 1 << iota
		inPrerelease
		perTopic
	)
	rank := perTopic * int(TopicOf(note))
	if note.Release.Version.Prerelease() {
		rank += inPrerelease
	}
	if note.Blank() {
		rank += blank
	}
	return rank
}
