package model

import "relnotes/internal/core/version"

// Lifecycle is what a project's tables say of its APIs and feature gates.
type Lifecycle struct {
	Events []*Event // oldest first
	// HasAPIs and HasGates say which sorts of table were read, and so what an upgrade can check.
	HasAPIs, HasGates bool
	// OtherProducts names the products whose rows in the tables were left out.
	OtherProducts []string
}

// EventType is what happened to an API or a feature gate.
type EventType string

// The types of event. The last three are the stages of a gate, which only its timeline shows.
const (
	EventRemoved    EventType = "removed"
	EventDefaultOn  EventType = "default-on"
	EventDefaultOff EventType = "default-off"
	EventLocked     EventType = "locked"
	EventDeprecated EventType = "deprecated"
	EventAlpha      EventType = "alpha"
	EventBeta       EventType = "beta"
	EventStable     EventType = "stable"
)

// Event is one step in the life of an API or a feature gate.
type Event struct {
	Name    string // an API version, such as batch/v1beta1, or a gate
	Gate    bool
	Kind    string // an API's kind; empty for a gate, and for a row about a whole API version
	Type    EventType
	Version version.Version
	// Replacement is the API version to move to, if there is one.
	Replacement string
	// Default is a gate's default from this event on.
	Default bool
	// New is set when the gate first appears with this event.
	New    bool
	Source Position
}
