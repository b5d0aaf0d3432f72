package upgrade

import (
	"strings"

	"relnotes/internal/core/analysis"
	"relnotes/internal/core/model"
	"relnotes/internal/core/route"
	"relnotes/internal/output/asset"
)

// exposureData says how every version stands to every vulnerability.
type exposureData struct {
	Project string      `json:"project"`
	Points  []pointData `json:"points"` // oldest first
	CVEs    []cveData   `json:"cves"`
	// Fixes holds the security fixes that name no advisory.
	Fixes []fixData `json:"fixes"`
}

type pointData struct {
	Version    string `json:"version"`
	Prerelease bool   `json:"prerelease,omitempty"`
	Skipped    bool   `json:"skipped,omitempty"`
}

type cveData struct {
	Anchor    string             `json:"anchor"`
	Stretches []analysis.Stretch `json:"stretches"`
	// Record is what the upgrade page shows of one whose records give versions.
	Record *recordData `json:"record,omitempty"`
}

type recordData struct {
	ID       string   `json:"id"`
	Summary  string   `json:"summary"`
	Severity string   `json:"severity"`
	URL      string   `json:"url"`
	Sources  []string `json:"sources"`
}

type fixData struct {
	URLs      []string           `json:"urls"`
	Stretches []analysis.Stretch `json:"stretches"`
}

func putExposure(files *asset.Ledger, project *model.Project) {
	cves := analysis.CVEs(project)
	unnamed := map[*model.Change][]string{}
	for note := range project.Notes() {
		if analysis.IsUnnamedFix(note) {
			unnamed[note.Change] = append(unnamed[note.Change], note.URL)
		}
	}
	if len(cves)+len(unnamed) == 0 {
		return
	}
	scale := analysis.NewScale(project, cves)
	data := exposureData{Project: project.Name, Points: []pointData{}, CVEs: []cveData{}, Fixes: []fixData{}}
	for _, point := range scale.Points {
		data.Points = append(data.Points, pointData{point.Version.String(), point.Version.Prerelease(), point.URL == ""})
	}
	for _, cve := range cves {
		entry := cveData{Anchor: strings.ToLower(cve.ID), Stretches: scale.OfCVE(cve)}
		if cve.Ranged() {
			entry.Record = &recordData{cve.ID, cve.Summary, cve.Severity, cve.URL(), cve.Sources()}
		}
		data.CVEs = append(data.CVEs, entry)
	}
	for _, change := range project.Changes {
		if urls := unnamed[change]; len(urls) > 0 {
			data.Fixes = append(data.Fixes, fixData{urls, scale.OfChange(change)})
		}
	}
	files.PutData(route.Security(project)[1:]+"exposure.js", data)
}
