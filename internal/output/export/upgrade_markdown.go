package export

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"relnotes/internal/core/affect"
	"relnotes/internal/core/analysis"
	"relnotes/internal/core/model"
	"relnotes/internal/core/schema"
)

var topicHeadings = map[analysis.Topic]string{
	analysis.Actions:           "Action required",
	analysis.MayBreak:          "May break (inferred)",
	analysis.SecurityFixes:     "Security fixes",
	analysis.Retirements:       "Removals and deprecations",
	analysis.APIChanges:        "API changes",
	analysis.Features:          "Features",
	analysis.BugFixes:          "Bug fixes",
	analysis.Performance:       "Performance",
	analysis.KnownIssues:       "Known issues",
	analysis.Documentation:     "Documentation",
	analysis.DependencyUpdates: "Dependency updates",
	analysis.OtherChanges:      "Other",
}

// maxListed bounds each list of places or names, so that a large repository's answer fits in a comment.
const maxListed = 10

// report is Markdown that is being written. A heading is written only once something stands under it.
type report struct {
	strings.Builder
	section    string
	hasHeading bool
}

const affectsHeading = "Affects you"

func (r *report) under(heading string) { r.section, r.hasHeading = heading, false }

func (r *report) line(format string, args ...any) {
	if r.section != "" && !r.hasHeading {
		r.WriteString("\n## " + r.section + "\n\n")
		r.hasHeading = true
	}
	r.WriteString(fmt.Sprintf(format, args...) + "\n")
}

// UpgradeMarkdown writes an upgrade as Markdown, with a checkbox for each action.
// With concerns, it writes only what gives cause for one of them.
func UpgradeMarkdown(w io.Writer, whole *analysis.Upgrade, only ...analysis.Concern) error {
	u, r := whole, &report{}
	r.line("# %s %s to %s\n", literal(u.Project.Name), u.From.Version, u.To.Version)
	r.line("%s", headline(whole, only))
	if len(only) > 0 {
		u = whole.Only(only...)
	}
	if u.Hidden != nil {
		const sentence = "\n> Only %s is counted and shown. Changes left out: %d. Actions among them: %d."
		r.line(sentence, describeFilter(u.Hidden.Filter), u.Hidden.Changes, u.Hidden.Actions)
	}
	for _, warning := range u.Warnings {
		r.line("\n> Warning: %s.", literal(warning))
	}
	r.affected(u)
	r.under("Not checked")
	for _, caveat := range u.Unchecked {
		r.line("- %s", sentenceOf(caveat, shortened(schema.Each(caveat.Names, codeSpan))))
	}
	r.unaffected(u)
	r.under("Dependencies")
	for _, move := range u.Moves {
		from, to := cmp.Or(move.From, "(absent)"), cmp.Or(move.To, "(removed)")
		module := literal(move.Module)
		if strings.HasPrefix(move.Module, "@") {
			module = codeSpan(move.Module) // a forge would take it for a person
		}
		r.line("- %s: %s", module, literal(from+" → "+to))
	}
	r.under("Already in " + u.From.Version.String())
	for _, entry := range u.Had {
		r.entry(entry)
	}
	_, err := io.WriteString(w, r.String())
	return err
}

func headline(u *analysis.Upgrade, only []analysis.Concern) string {
	text := fmt.Sprintf("Changes: %d. Releases: %d.", len(u.Entries), len(u.Releases))
	if len(u.Prose) > 0 {
		text += fmt.Sprintf(" Passages to read: %d.", len(u.Prose))
	}
	if u.Checked {
		text += fmt.Sprintf(" Matches in your files: %d.", u.Matches())
	}
	if slices.Contains(only, analysis.Action) {
		required := 0
		for _, entry := range slices.Concat(u.Entries, u.Prose) {
			if entry.Note.ActionRequired {
				required++
			}
		}
		text += fmt.Sprintf(" Required actions: %d. May break: %d.", required, u.Count(analysis.Action)-required)
	}
	if slices.Contains(only, analysis.Security) {
		text += fmt.Sprintf(" Security fixes gained or lost: %d.", u.Count(analysis.Security))
	}
	if len(only) > 0 {
		text += " The rest is left out here."
	}
	return text
}

func describeFilter(filter analysis.Filter) string {
	var flags []string
	for _, flag := range []struct {
		name   string
		values []string
	}{{"--group", filter.Groups}, {"--label", filter.Labels}, {"--has", filter.Has}} {
		if len(flag.values) > 0 {
			flags = append(flags, flag.name+" "+strings.Join(flag.values, ","))
		}
	}
	if filter.NoPrereleases {
		flags = append(flags, "--no-prereleases")
	}
	return "what passes " + codeSpan(strings.Join(flags, " "))
}

func (r *report) affected(u *analysis.Upgrade) {
	r.under(affectsHeading)
	for _, event := range u.Events {
		if event.Match != nil {
			r.event(event)
		}
	}
	for _, entry := range u.Entries {
		if entry.Match != nil {
			r.entry(entry)
		}
	}
	for _, entry := range u.Prose {
		if entry.Match != nil {
			r.entry(entry)
		}
	}
	r.under("Announced earlier")
	for _, event := range u.EarlierEvents {
		r.event(event)
	}
	for _, entry := range u.Earlier {
		r.entry(entry)
	}
}

func (r *report) unaffected(u *analysis.Upgrade) {
	entries := slices.Concat(u.Prose, u.Entries)
	for topic := analysis.Actions; topic <= analysis.OtherChanges; topic++ {
		r.under(topicHeadings[topic])
		for _, entry := range entries {
			if entry.Match == nil && analysis.TopicOf(entry.Note) == topic {
				r.entry(entry)
			}
		}
		switch topic {
		case analysis.MayBreak:
			r.guides(u)
		case analysis.SecurityFixes:
			r.advisories(u)
		case analysis.Retirements:
			r.otherEvents(u)
		}
	}
}

func (r *report) guides(u *analysis.Upgrade) {
	r.under("Migration guides")
	for _, guide := range u.Guides {
		r.line("- %s (%s)", linkTo(guide.Title, guide.URL), guide.Version)
	}
}

func (r *report) otherEvents(u *analysis.Upgrade) {
	r.under("APIs and feature gates")
	for _, event := range u.Events {
		if event.Match == nil {
			r.event(event)
		}
	}
}

func (r *report) advisories(u *analysis.Upgrade) {
	for _, part := range []struct {
		status  analysis.Status
		heading string
	}{
		{analysis.Fixed, "Advisories that this upgrade fixes"},
		{analysis.Introduced, "Advisories that this upgrade brings in"},
		{analysis.Remains, "Advisories that affect both versions"},
	} {
		r.under(part.heading)
		for _, advisory := range u.Advisories {
			if advisory.Status == part.status {
				r.advisory(advisory)
			}
		}
	}
}

func (r *report) advisory(advisory analysis.Advisory) {
	facts := []string{advisory.Severity}
	if advisory.Fix != "" {
		facts = append(facts, "fixed in "+advisory.Fix)
	}
	facts = append(facts, "from "+strings.Join(advisory.Sources(), ", "))
	known := literal(strings.TrimPrefix(strings.Join(facts, "; "), "; "))
	r.line("- %s: %s (%s)", linkTo(advisory.ID, advisory.URL()), literal(advisory.Summary), known)
}

var dueSentences = map[analysis.Timing]string{
	analysis.Past:    "Was due in %s, and may be carried out in any later release",
	analysis.InRange: "**Falls due in %s, within this upgrade**",
	analysis.Later:   "Falls due in %s, after this upgrade",
}

func (r *report) entry(entry analysis.Entry) {
	note := entry.Note
	text, nested := outline(note.Text)
	if entry.IsProse && note.Section != "" {
		text = "**" + literal(note.Section) + "**: " + text
	}
	if note.MayBreak && r.section == affectsHeading {
		text = "**" + topicHeadings[analysis.MayBreak] + ":** " + text
	}
	if (entry.IsAction() || entry.Due == analysis.InRange) && entry.Witness == nil {
		text = "[ ] " + text
	}
	facts := []string{note.Release.Version.String()}
	for _, link := range note.Links {
		facts = append(facts, linkTo(link.Label, link.URL))
	}
	r.line("- %s (%s)", text, strings.Join(facts, ", "))
	for _, line := range nested {
		r.line("%s", line)
	}
	for _, more := range entry.More {
		r.line("  - Also listed as: %s", oneLine(more.Text))
	}
	for _, replaced := range entry.Replaced {
		r.line("  - In %s: %s", replaced.Release.Version, oneLine(replaced.Text))
	}
	r.match(entry.Match)
	if entry.Due != "" {
		r.line("  - "+dueSentences[entry.Due], entry.Match.Due)
	}
	if w := entry.Witness; w != nil {
		why := evidence[analysis.ReasonFor(note, w)]
		r.line("  - In %s as %s (%s)", w.Release.Version, literal(analysis.Label(w)), why)
	}
}

var eventPhrases = map[model.EventType]string{
	model.EventRemoved:    "is removed",
	model.EventDeprecated: "is deprecated",
	model.EventDefaultOn:  "is on by default",
	model.EventDefaultOff: "is off by default",
	model.EventLocked:     "is locked to its default",
}

func (r *report) event(event analysis.Event) {
	text := fmt.Sprintf("%s %s in %s", codeSpan(event.Name+" "+event.Kind), eventPhrases[event.Type], event.Version)
	if event.Type == model.EventLocked {
		text += fmt.Sprintf(", which is %t", event.Default)
	}
	if event.Replacement != "" {
		text += "; use " + codeSpan(event.Replacement)
	}
	if event.IsAction() {
		text = "[ ] " + text
	}
	source := event.Source
	r.line("- %s (%s)", text, linkTo(fmt.Sprintf("%s:%d", source.File.Name, source.Line), source.File.URL))
	r.match(event.Match)
}

func (r *report) match(match *affect.Match) {
	if match == nil {
		return
	}
	places := schema.Each(match.At, func(at affect.Place) string { return literal(fmt.Sprintf("%s:%d", at.File, at.Line)) })
	names := schema.Each(match.Names, literal)
	r.line("  - Names your %s (%s)", strings.Join(shortened(names), ", "), strings.Join(shortened(places), ", "))
}

func shortened(items []string) []string {
	if len(items) <= maxListed {
		return items
	}
	return append(items[:maxListed:maxListed], fmt.Sprintf("and %d more", len(items)-maxListed))
}
