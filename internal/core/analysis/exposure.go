package analysis

import (
	"slices"

	"relnotes/internal/core/model"
	"relnotes/internal/core/version"
)

// Exposure is how one version stands to one vulnerability.
type Exposure string

// The exposures.
const (
	// Exposed is a version that an advisory or a record gives as affected.
	Exposed Exposure = "affected"
	// FixedLater is one that nothing gives as affected, and that comes before a fix.
	FixedLater Exposure = "later"
	// Undecided is one of which the sources do not say enough.
	Undecided Exposure = "unknown"
	// HasFix is one that contains a fix.
	HasFix Exposure = "fixed"
	// AfterFix is one that came after the last fix, which was made on another branch.
	AfterFix Exposure = "presumed"
	// Unaffected is one outside the versions that are given as affected.
	Unaffected Exposure = "clear"
)

// Verdict is a version's exposure, with the fix that it has or needs.
type Verdict struct {
	Exposure Exposure `json:"exposure"`
	Fix      string   `json:"fix,omitempty"`
	// Again is a later release that names the vulnerability, although this version has a fix.
	Again string `json:"again,omitempty"`
}

// Stretch is a verdict that holds from a point of a Scale up to the start of the next stretch.
type Stretch struct {
	Start int `json:"start"`
	Verdict
}

// Scale is every version at which a verdict may change, so that any other has the verdict of the point below it.
// The browser only looks verdicts up, and so needs no order of versions of its own.
type Scale struct {
	// Points is oldest first. Those that the sources skip are stand-ins, and have no URL.
	Points    []*model.Release
	indexes   map[string]int // by key
	parents   [][]int
	numbering *version.Numbering
}

// NewScale returns the scale of a project's releases and of the versions that its CVEs name.
func NewScale(project *model.Project, cves []*CVE) *Scale {
	s := &Scale{indexes: map[string]int{}, numbering: NumberingOf(project)}
	releases := where(Versioned(project), (*model.Release).IsOut)
	if len(releases) == 0 {
		return s
	}
	s.Points = slices.Clone(releases)
	s.addSkipped(releases, s.namedBy(cves))
	last := s.Points[len(s.Points)-1].Version
	lowest, _ := s.numbering.Parse("0") // every scheme reads it
	between := []version.Version{lowest}
	for _, point := range s.Points {
		between = append(between, point.Version.Successors()...)
	}
	s.addSkipped(releases, where(between, func(v version.Version) bool { return version.Compare(v, last) < 0 }))
	for i, point := range s.Points {
		s.indexes[point.Version.Key()] = i
	}
	for _, point := range s.Points {
		var parents []int
		for _, parent := range point.Parents() {
			if at, isOut := s.indexes[parent.Version.Key()]; isOut {
				parents = append(parents, at)
			}
		}
		s.parents = append(s.parents, parents)
	}
	return s
}

func (s *Scale) addSkipped(releases []*model.Release, versions []version.Version) {
	known := map[string]bool{}
	for _, point := range s.Points {
		known[point.Version.Key()] = true
	}
	for _, v := range versions {
		if v.Numbered() && !known[v.Key()] {
			known[v.Key()] = true
			point := standIn(releases, v)
			if point.Parent != nil {
				point.Date = point.Parent.Date // it is no older than that
			}
			s.Points = append(s.Points, point)
		}
	}
	slices.SortFunc(s.Points, func(a, b *model.Release) int { return version.Compare(a.Version, b.Version) })
}

func (s *Scale) namedBy(cves []*CVE) []version.Version {
	var versions []version.Version
	for _, cve := range cves {
		for _, fix := range cve.named {
			versions = append(versions, fix.Version)
		}
		for _, affected := range cve.Affected {
			versions = append(versions, s.read(affected.From), s.read(affected.To))
		}
		if cve.ranges == nil {
			continue
		}
		versions = append(versions, cve.ranges.listed...)
		for _, own := range cve.ranges.spans {
			versions = append(versions, own.introduced, own.end)
		}
	}
	return versions
}

func (s *Scale) read(text string) version.Version {
	v, _ := s.numbering.Parse(text) // an open end is not Valid
	return v
}

// OfCVE returns a CVE's verdicts. Its records outrank the changelog.
func (s *Scale) OfCVE(cve *CVE) []Stretch {
	if cve.ranges != nil {
		fixes := cve.ranges.fixes()
		return s.stretches(func(i int) Verdict { return cve.ranges.judge(s.Points[i].Version, fixes) })
	}
	return s.stretches(s.newTrail(cve.named, cve.Affected).judge)
}

// OfChange returns the verdicts of a security fix that names no advisory.
func (s *Scale) OfChange(change *model.Change) []Stretch {
	var fixes []Fix
	for _, note := range change.Notes {
		if note.Release.IsOut() && note.Kind != model.KnownIssue {
			fixes = append(fixes, Fix{note.Release.Version, note})
		}
	}
	return s.stretches(s.newTrail(fixes, nil).judge)
}

func (s *Scale) stretches(judge func(point int) Verdict) []Stretch {
	stretches := []Stretch{}
	for i := range s.Points {
		if verdict := judge(i); i == 0 || verdict != stretches[len(stretches)-1].Verdict {
			stretches = append(stretches, Stretch{i, verdict})
		}
	}
	return stretches
}
