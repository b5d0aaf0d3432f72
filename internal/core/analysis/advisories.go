package analysis

import (
	"relnotes/internal/core/model"
	"relnotes/internal/core/version"
)

// Unranged returns the ids of the vulnerabilities whose records give no versions.
func Unranged(project *model.Project) []string {
	var ids []string
	for _, cve := range newRegister(project).finish() {
		if cve.ranges == nil {
			ids = append(ids, cve.ID)
		}
	}
	return ids
}

// Status is what an upgrade does to a vulnerability that affects either of its ends.
type Status string

// The statuses.
const (
	Fixed      Status = "fixed"
	Introduced Status = "introduced"
	Remains    Status = "remains"
)

// Advisory is a vulnerability that OSV records give for an end of an upgrade.
type Advisory struct {
	*CVE
	Status Status
	// Fix is the fixed version that To contains or, if To is affected, the first after it. There may be none.
	Fix string
}

func (u *Upgrade) findAdvisories() {
	for _, cve := range newRegister(u.Project).finish() {
		if cve.ranges == nil {
			continue
		}
		from, to := cve.ranges.judge(lastOut(u.From), cve.Fixes), cve.ranges.judge(lastOut(u.To), cve.Fixes)
		switch {
		case from.Exposure == Exposed && to.Exposure == Exposed:
			u.Advisories = append(u.Advisories, Advisory{cve, Remains, to.Fix})
		case to.Exposure == Exposed:
			u.Advisories = append(u.Advisories, Advisory{cve, Introduced, to.Fix})
		case from.Exposure == Exposed:
			u.Advisories = append(u.Advisories, Advisory{cve, Fixed, to.Fix})
		}
	}
}

// lastOut returns the version that stands for a release, as what is not out yet fixes no advisory.
func lastOut(release *model.Release) version.Version {
	for !release.IsOut() && release.Parent != nil {
		release = release.Parent
	}
	return release.Version
}
