package export

import (
	"strings"

	"relnotes/internal/core/analysis"
)

// caveatSentences holds the command's words for each caveat. NAMES stands for what it is about.
var caveatSentences = map[analysis.CaveatReason]string{
	analysis.MissingReleases: "The sources lack these releases, so their notes were not read: NAMES.",
	analysis.SideReleases: "These releases are taken for backports to older lines, so their notes are not listed, " +
		"although no later release repeats them all: NAMES.",
	analysis.LateReleases: "These releases are dated after the one that you upgrade to. They are taken to be in it, " +
		"as nothing else shows them to be backports, but it may lack their changes: NAMES.",
	analysis.NoRecords: "There are no OSV records, so a security fix is known only if the changelog calls it one; " +
		"name them with --advisories.",
	analysis.UnrangedRecords: "The OSV records of these advisories give no versions that could be compared: NAMES.",
	analysis.NoAPITable: "There is no lifecycle table of APIs, so removed APIs are known only as far as the notes " +
		"name them.",
	analysis.NoGateTable: "There is no lifecycle table of feature gates, so changed defaults are known only as far " +
		"as the notes name them.",
	analysis.TableEnds: "This table has no row after this version, so it may be out of date: NAMES.",
	analysis.NoFiles:   "None of your files were checked; name your code or config with --affects.",
	analysis.OnlyNames: "Your files were matched by name only. A change of behaviour, or a note that names nothing " +
		"in them, may still affect you.",
	analysis.SkippedFiles: "These files were not read, as they are ignored by Git, vendored, binary or too large, " +
		"or are links to folders: NAMES.",
	analysis.EmptyFiles:     "No name was found in: NAMES.",
	analysis.PartialObjects: "These objects have no apiVersion, or a template sets it, so it was not checked: NAMES.",
	analysis.UnknownAPIs: "No table has a row for these alpha and beta APIs, which may be removed in " +
		"any release: NAMES.",
	analysis.UnknownGates: "The table has no row for these feature gates, which may have been removed: NAMES.",
	analysis.ForeignFlags: "These flags seem to be another program's, so they were matched only with removals and " +
		"deprecations, and not at all if any program may have them: NAMES.",
}

func sentenceOf(caveat analysis.Caveat, names []string) string {
	return strings.Replace(caveatSentences[caveat.Reason], "NAMES", strings.Join(names, ", "), 1)
}
