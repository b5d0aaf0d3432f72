package analysis

import (
	"cmp"
	"slices"
	"strings"

	"relnotes/internal/core/model"
)

// newRegister starts with one CVE for each set of records that are aliases of each other.
func newRegister(project *model.Project) *register {
	r := &register{byID: map[string]*CVE{}, numbering: NumberingOf(project)}
	byID := map[string][]*model.Record{}
	for _, record := range project.Records {
		for _, id := range idsOf(record) {
			byID[id] = append(byID[id], record)
		}
	}
	for _, record := range project.Records {
		if r.byID[record.ID] != nil {
			continue
		}
		// OSV's aliases hold both ways, and through each other.
		records, ids := []*model.Record{record}, []string{}
		for next := 0; next < len(records); next++ {
			for _, id := range idsOf(records[next]) {
				ids = append(ids, id)
				isNew := func(other *model.Record) bool { return !slices.Contains(records, other) }
				records = append(records, where(byID[id], isNew)...)
			}
		}
		slices.SortFunc(ids, byFame)
		ids = slices.Compact(ids)
		r.add(&CVE{ID: ids[0], Aliases: ids[1:], Records: records, ranges: rangesOf(records, r.numbering)})
	}
	return r
}

func idsOf(record *model.Record) []string { return append([]string{record.ID}, record.Aliases...) }

// byFame puts the ids that people know a vulnerability by first.
func byFame(a, b string) int {
	prefers := func(prefix string) int {
		return falseFirst(!strings.HasPrefix(a, prefix), !strings.HasPrefix(b, prefix))
	}
	return cmp.Or(prefers("CVE-"), prefers("GHSA-"), cmp.Compare(a, b))
}

// Ranged reports whether the CVE's records say which versions it affects.
func (c *CVE) Ranged() bool { return c.ranges != nil }

// URL returns the first address that the CVE's records refer to, if there is one.
func (c *CVE) URL() string {
	for _, record := range c.Records {
		if len(record.URLs) > 0 {
			return record.URLs[0]
		}
	}
	return ""
}

// Sources names the files of the CVE's records.
func (c *CVE) Sources() []string {
	names := []string{}
	for _, record := range c.Records {
		names = append(names, record.Source)
	}
	return withoutRepeats(names)
}

// Published returns the day on which the first of the CVE's records was published, if any says.
func (c *CVE) Published() string {
	first := ""
	for _, record := range c.Records {
		if first == "" || record.Published != "" && record.Published < first {
			first = record.Published
		}
	}
	return first
}

// Spans returns the versions that the CVE's records give as affected, as in "≥ 2.0.0, < 2.0.6".
// A list of versions beside ranges only spells those out, so it is shown only where there are none.
func (c *CVE) Spans() []string {
	var spans, listed []string
	for _, record := range c.Records {
		listed = append(listed, record.Versions...)
		for _, own := range record.Ranges {
			var ends []string
			if own.Introduced != "" || own.End == "" {
				ends = append(ends, "≥ "+cmp.Or(own.Introduced, "0"))
			}
			if own.EndsBy == model.LastAffected {
				ends = append(ends, "≤ "+own.End)
			} else if own.End != "" {
				ends = append(ends, "< "+own.End)
			}
			spans = append(spans, strings.Join(ends, ", "))
		}
	}
	if len(spans) == 0 {
		spans = listed
	}
	return withoutRepeats(spans)
}
