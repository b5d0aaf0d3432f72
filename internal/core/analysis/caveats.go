package analysis

import (
	"slices"

	"relnotes/internal/core/affect"
	"relnotes/internal/core/model"
	"relnotes/internal/core/version"
)

// Caveat is something that an upgrade could not check.
type Caveat struct {
	Reason CaveatReason `json:"reason"`
	// Names lists the releases, files, APIs, gates or flags that it is about, in order and each once.
	Names []string `json:"names"`
}

// CaveatReason says why something could not be checked. The site has a label for each.
type CaveatReason string

// The reasons.
const (
	MissingReleases CaveatReason = "missing"
	SideReleases    CaveatReason = "aside"
	LateReleases    CaveatReason = "late"
	NoAPITable      CaveatReason = "no_api_table"
	NoGateTable     CaveatReason = "no_gate_table"
	TableEnds       CaveatReason = "table_ends"
	NoRecords       CaveatReason = "no_records"
	UnrangedRecords CaveatReason = "unranged"
	NoFiles         CaveatReason = "no_files"
	OnlyNames       CaveatReason = "only_names"
	SkippedFiles    CaveatReason = "skipped"
	EmptyFiles      CaveatReason = "empty"
	PartialObjects  CaveatReason = "partial"
	UnknownAPIs     CaveatReason = "unknown_apis"
	UnknownGates    CaveatReason = "unknown_gates"
	ForeignFlags    CaveatReason = "foreign_flags"
)

func (c checker) caveats() []Caveat {
	var caveats []Caveat
	state := func(reason CaveatReason, holds bool) {
		if holds {
			caveats = append(caveats, Caveat{reason, []string{}})
		}
	}
	list := func(reason CaveatReason, names []string) {
		if len(names) > 0 {
			caveats = append(caveats, Caveat{reason, withoutRepeats(names)})
		}
	}
	tables := c.Project.Lifecycle
	list(MissingReleases, c.missingReleases())
	list(SideReleases, c.sideReleases())
	list(LateReleases, c.lateReleases())
	list(UnrangedRecords, Unranged(c.Project))
	state(NoRecords, len(c.Project.Records) == 0)
	state(NoAPITable, !tables.HasAPIs && (tables.HasGates || len(c.inventory.Objects) > 0 || HasGates(c.Project)))
	state(NoGateTable, !tables.HasGates && (tables.HasAPIs || len(c.inventory.Gates) > 0 || HasGates(c.Project)))
	for _, event := range LastEvents(tables) {
		if c.To.Order-c.versioned[0].Order >= FirstAfterLine(c.versioned, event) {
			list(TableEnds, []string{event.Source.File.Name, event.Version.String()})
		}
	}
	state(NoFiles, !c.Checked)
	state(OnlyNames, c.Checked)
	list(EmptyFiles, c.inventory.Empty)
	partial, unknown := c.inventory.Unresolved(TableKeys(tables))
	list(PartialObjects, partial)
	list(UnknownAPIs, unknown)
	if tables.HasGates {
		known := TableKeys(tables)
		list(UnknownGates, written(where(c.inventory.Gates, func(use affect.Use) bool { return !known[use.Key] })))
	}
	list(ForeignFlags, written(c.inventory.ForeignFlags))
	return caveats
}

func written(uses []affect.Use) []string {
	names := make([]string, len(uses))
	for i, use := range uses {
		names[i] = use.Written
	}
	return names
}

func withoutRepeats(names []string) []string {
	seen := map[string]bool{}
	return where(names, func(name string) bool {
		first := !seen[name]
		seen[name] = true
		return first
	})
}

// HasGates reports whether a project is known to have feature gates without a look at its notes.
func HasGates(project *model.Project) bool { return project.Style.Traits().Grouping == model.BySIG }

// TableKeys returns the keys of all that the tables have a row for.
func TableKeys(tables model.Lifecycle) map[string]bool {
	keys := map[string]bool{}
	for _, event := range tables.Events {
		for _, mention := range affect.OfEvent(event) {
			keys[mention.Key] = true
		}
	}
	return keys
}

// LastEvents returns the last event of the APIs, and the last of the gates. A table says nothing of later lines.
func LastEvents(tables model.Lifecycle) []*model.Event {
	var last []*model.Event
	for _, event := range slices.Backward(tables.Events) {
		if len(last) == 0 || len(last) == 1 && last[0].Gate != event.Gate {
			last = append(last, event)
		}
	}
	return last
}

// FirstAfterLine returns the index of the first release in a line after an event's.
func FirstAfterLine(oldestFirst []*model.Release, event *model.Event) int {
	return firstWhere(oldestFirst, func(r *model.Release) bool {
		return version.CompareNumbers(r.Version, event.Version) > 0 && r.Version.Line() != event.Version.Line()
	})
}

func (u *Upgrade) missingReleases() []string {
	var missing []string
	for _, release := range slices.Backward(u.Releases) {
		missing = append(missing, release.Missing...)
	}
	return missing
}

// sideReleases returns the releases that the upgrade passes by, and whose notes it hides on an inference alone.
func (u *Upgrade) sideReleases() []string {
	return versionsOf(where(u.versioned, func(release *model.Release) bool {
		between := u.From.Order < release.Order && release.Order < u.To.Order
		return between && !u.gets[release] && release.Aside
	}))
}

// lateReleases returns the releases from From on that To is taken to contain, although it is dated before them.
func (u *Upgrade) lateReleases() []string {
	return versionsOf(where(u.versioned, func(release *model.Release) bool {
		inOlderLine := release.Order >= u.From.Order && release.Version.Line() != u.To.Version.Line()
		return inOlderLine && release.Late && u.gets[release] && isDatedAfter(release, u.To)
	}))
}

func versionsOf(releases []*model.Release) []string {
	names := make([]string, len(releases))
	for i, release := range releases {
		names[i] = release.Version.String()
	}
	return names
}
