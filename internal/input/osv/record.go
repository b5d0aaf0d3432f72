package osv

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cast"

	"relnotes/internal/core/diag"
	"relnotes/internal/core/model"
	"relnotes/internal/core/version"
	"relnotes/internal/input/charset"
	"relnotes/internal/input/markdown"
)

var (
	// webAddress admits what can stand as a link in a page and in Markdown.
	webAddress = regexp.MustCompile(`^https?://[^\s<>"]+$`)
	notInID    = regexp.MustCompile(`[^\w:.-]+`)
	// leadingHeadings matches the "### Impact" with which many details open.
	leadingHeadings = regexp.MustCompile(`^(?:\s*#+ .*\n)+`)
)

// record returns what an entry says of some of its affected packages.
func (e *entry) record(own []affected, numbering *version.Numbering, findings *diag.List) *model.Record {
	record := &model.Record{
		ID: normalID(e.ID), Summary: e.summary(), Severity: e.rating(own), URLs: e.addresses(),
		Source: oneLine(e.file.Name),
	}
	for _, alias := range e.Aliases {
		if alias != "" {
			record.Aliases = append(record.Aliases, normalID(alias))
		}
	}
	if published, err := cast.ToTimeE(string(e.Published)); err == nil {
		record.Published = published.Format(time.DateOnly)
	}
	for _, a := range own {
		if err := addVersions(record, a, numbering); err != nil {
			// A part of the ranges would call the rest unaffected.
			record.Ranges, record.Versions = nil, nil
			findings.Warn(e.file.Path, 0, "advisory-range", "%s cannot be held against a version: %v", e.ID, err)
			break
		}
	}
	return record
}

func normalID(id string) string {
	if known := model.AdvisoryIDs(id); len(known) == 1 && strings.EqualFold(known[0], id) {
		return known[0]
	}
	return notInID.ReplaceAllString(strings.TrimSpace(id), "-")
}

func oneLine(text string) string { return strings.Join(strings.Fields(charset.Clean(text)), " ") }

func (e *entry) summary() string {
	details := strings.TrimSpace(leadingHeadings.ReplaceAllString(e.Details, ""))
	paragraph, _, _ := strings.Cut(details, "\n\n")
	return cmp.Or(oneLine(e.Summary), oneLine(markdown.Plain(paragraph)))
}

func (e *entry) addresses() []string {
	var advisories, others []string
	for _, reference := range e.References {
		switch {
		case !webAddress.MatchString(reference.URL):
		case reference.Type == "ADVISORY":
			advisories = append(advisories, reference.URL)
		default:
			others = append(others, reference.URL)
		}
	}
	return append(advisories, others...)
}

// addVersions adds a package's ranges, and those of its listed versions that can be read. Ranges of commits say
// nothing without the repository, and their list of versions has all sorts of tags.
func addVersions(record *model.Record, a affected, numbering *version.Numbering) error {
	for _, r := range a.Ranges {
		if r.Type == "GIT" {
			continue
		}
		ranges, err := r.spans(numbering)
		if err != nil {
			return err
		}
		record.Ranges = append(record.Ranges, ranges...)
	}
	for _, text := range a.Versions {
		if v, ok := numbering.Parse(string(text)); ok && v.Numbered() {
			record.Versions = append(record.Versions, v.String())
		}
	}
	return nil
}

const introduced = "introduced"

// eventOrder orders the events of one version, so that a range may hold a single version, or start where one ends.
var eventOrder = []string{string(model.Fixed), string(model.Limit), introduced, string(model.LastAffected)}

// event is a version at which a range starts or ends. It is not Valid for the 0 before all versions.
type event struct {
	what string
	at   version.Version
}

// events returns a range's events in the order of their versions, less the limits if one of them is infinite.
func (r versionRange) events(numbering *version.Numbering, compare func(a, b version.Version) int) ([]event, error) {
	var events []event
	unlimited := false
	for _, fields := range r.Events {
		for what, text := range fields {
			at, ok := numbering.Parse(string(text))
			switch {
			case len(fields) > 1 || !slices.Contains(eventOrder, what):
				return nil, fmt.Errorf("an event must have just one of %s", strings.Join(eventOrder, ", "))
			case what == introduced && text == "0":
				events = append(events, event{what: what})
			case what == string(model.Limit) && strings.Contains(string(text), "*"):
				unlimited = true
			case !ok || !at.Numbered():
				return nil, fmt.Errorf("%q is not a version", text)
			default:
				events = append(events, event{what, at})
			}
		}
	}
	if !slices.ContainsFunc(events, func(e event) bool { return e.what == introduced }) {
		return nil, fmt.Errorf("a range has no event %q", introduced)
	}
	slices.SortFunc(events, func(a, b event) int {
		return cmp.Or(compare(a.at, b.at), slices.Index(eventOrder, a.what)-slices.Index(eventOrder, b.what))
	})
	return slices.DeleteFunc(events, func(e event) bool { return unlimited && e.what == string(model.Limit) }), nil
}

// spans turns a range's timeline of events into the stretches of versions that it leaves affected.
func (r versionRange) spans(numbering *version.Numbering) ([]model.Range, error) {
	isSemver, compare := r.Type == "SEMVER", version.Compare
	if isSemver {
		compare = version.CompareSemver
	}
	events, err := r.events(numbering, compare)
	if err != nil {
		return nil, err
	}
	// A version need only be below one limit, so the highest ends the timeline and the others say nothing.
	highest := len(events)
	for i, e := range events {
		if e.what == string(model.Limit) {
			highest = i
		}
	}
	var spans []model.Range
	isOpen := false
	for i, e := range events[:min(highest+1, len(events))] {
		switch {
		case e.what == introduced && !isOpen:
			spans, isOpen = append(spans, model.Range{Introduced: e.at.String(), Semver: isSemver}), true
		case e.what == introduced, !isOpen, e.what == string(model.Limit) && i < highest:
		default:
			last := &spans[len(spans)-1]
			last.End, last.EndsBy, isOpen = e.at.String(), model.Ending(e.what), false
		}
	}
	return spans, nil
}
