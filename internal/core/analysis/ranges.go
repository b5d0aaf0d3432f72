package analysis

import (
	"slices"

	"relnotes/internal/core/model"
	"relnotes/internal/core/version"
)

// ranges is the versions that some records give as affected. It is nil if they give none.
type ranges struct {
	spans  []span
	listed []version.Version
}

// span is a model.Range whose ends are read. One that is open is not Valid.
type span struct {
	introduced, end version.Version
	endsBy          model.Ending
	compare         func(a, b version.Version) int
}

func rangesOf(records []*model.Record, numbering *version.Numbering) *ranges {
	read := func(text string) version.Version {
		v, _ := numbering.Parse(text) // a record keeps only the versions that can be read
		return v
	}
	r := &ranges{}
	for _, record := range records {
		for _, own := range record.Ranges {
			s := span{read(own.Introduced), read(own.End), own.EndsBy, version.Compare}
			if own.Semver {
				s.compare = version.CompareSemver
			}
			r.spans = append(r.spans, s)
		}
		for _, text := range record.Versions {
			r.listed = append(r.listed, read(text))
		}
	}
	if len(r.spans)+len(r.listed) == 0 {
		return nil
	}
	slices.SortFunc(r.listed, version.Compare)
	return r
}

func (s span) covers(v version.Version) bool {
	switch {
	case s.introduced.Valid() && s.compare(v, s.introduced) < 0:
		return false
	case !s.end.Valid():
		return true
	case s.endsBy == model.LastAffected:
		return s.compare(v, s.end) <= 0
	}
	return s.compare(v, s.end) < 0
}

func (r *ranges) affect(v version.Version) bool {
	_, isListed := slices.BinarySearchFunc(r.listed, v, version.Compare)
	return isListed || slices.ContainsFunc(r.spans, func(s span) bool { return s.covers(v) })
}

// fixes returns the fixed versions, oldest first. One that another of the records still calls affected is none.
func (r *ranges) fixes() []Fix {
	if r == nil {
		return nil
	}
	var fixes []Fix
	for _, s := range r.spans {
		if s.endsBy == model.Fixed && !r.affect(s.end) {
			fixes = append(fixes, Fix{Version: s.end})
		}
	}
	slices.SortFunc(fixes, func(a, b Fix) int { return version.Compare(a.Version, b.Version) })
	return slices.CompactFunc(fixes, func(a, b Fix) bool { return version.Compare(a.Version, b.Version) == 0 })
}

// judge says what the records say of a version, with the first fix after it if it is affected, and else the last.
func (r *ranges) judge(v version.Version, fixes []Fix) Verdict {
	next := slices.IndexFunc(fixes, func(fix Fix) bool { return version.Compare(fix.Version, v) > 0 })
	if next < 0 {
		next = len(fixes)
	}
	switch affected := r.affect(v); {
	case affected && next < len(fixes):
		return Verdict{Exposure: Exposed, Fix: fixes[next].Version.String()}
	case affected:
		return Verdict{Exposure: Exposed}
	case next > 0:
		return Verdict{Exposure: HasFix, Fix: fixes[next-1].Version.String()}
	}
	return Verdict{Exposure: Unaffected}
}
