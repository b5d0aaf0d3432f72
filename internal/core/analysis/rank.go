package analysis

import "relnotes/internal/core/model"

// Topic is a heading of an upgrade. The lower it is, the more pressing.
type Topic int

// The topics. The page's script has their names and anchors, in this order.
const (
	Actions Topic = iota
	MayBreak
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
	case note.MayBreak:
		return MayBreak
	case note.IsSecurity():
		return SecurityFixes
	case known:
		return topic
	}
	return OtherChanges
}

// AsksForAction reports whether a note is one to act on: its author said so, or it may break what the reader has.
func AsksForAction(note *model.Note) bool { return note.ActionRequired || note.MayBreak }

// The parts of a rank. The page's script reads the topic and the blank back from it.
const (
	blankRank = 1 << iota
	prereleaseRank
	ranksOfATopic
)

// Rank orders the notes of one change by how well each stands for it: the most
// pressing topic first, then a final release's edited wording, then one with text.
func Rank(note *model.Note) int {
	rank := ranksOfATopic * int(TopicOf(note))
	if note.Release.Version.Prerelease() {
		rank += prereleaseRank
	}
	if note.Blank() {
		rank += blankRank
	}
	return rank
}
