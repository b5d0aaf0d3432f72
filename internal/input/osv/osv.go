// Package osv reads records of vulnerabilities in the Open Source Vulnerability format.
package osv

import (
	"context"
	"maps"
	"regexp"
	"slices"
	"strings"

	"relnotes/internal/config"
	"relnotes/internal/core/analysis"
	"relnotes/internal/core/diag"
	"relnotes/internal/core/model"
	"relnotes/internal/input/remote"
	"relnotes/internal/input/source"
)

// subject is a project, with the records that have been found to be about it.
type subject struct {
	*model.Project
	// names holds the names that its package may have, as normalName gives them.
	names   []string
	entries map[string]*entry // by id
}

// Attach gives each project its records: from the sources that its settings name, and from
// those of extra that are assigned to it or to no project.
func Attach(
	ctx context.Context, client *remote.Client, projects []*model.Project, settings config.Config,
	extra []source.Location,
) (diag.List, error) {
	locations := slices.Clone(extra)
	var subjects []*subject
	for _, project := range projects {
		own := settings.Project(project.ID)
		subjects = append(subjects, newSubject(project, own.Package))
		for _, name := range own.Advisories {
			locations = append(locations, source.Relative(settings.Dir(), project.ID, name))
		}
	}
	var findings diag.List
	for _, location := range locations {
		if err := deal(ctx, client, location, subjects, &findings); err != nil {
			return findings, err
		}
	}
	for _, s := range subjects {
		s.addRecords(&findings)
	}
	return findings, nil
}

func newSubject(project *model.Project, packageName string) *subject {
	names := []string{project.Name, project.ID}
	if packageName != "" {
		names = []string{packageName}
	}
	s := &subject{Project: project, entries: map[string]*entry{}}
	for _, name := range names {
		s.names = append(s.names, normalName(name))
	}
	return s
}

// deal hands each record at a location to the projects that it is about.
func deal(ctx context.Context, client *remote.Client, at source.Location, all []*subject, findings *diag.List) error {
	isOther := func(s *subject) bool { return at.Project != "" && s.ID != at.Project }
	subjects := slices.DeleteFunc(slices.Clone(all), isOther)
	name := at.Source
	if strings.Contains(name, "://") {
		name = remote.Redact(name)
	}
	if len(subjects) == 0 {
		return diag.Errorf(name, 0, "there is no project %q for these advisories", at.Project)
	}
	read, taken := 0, 0
	r := reader{findings: findings, visit: func(e *entry) {
		read++
		for _, s := range subjects {
			if s.take(e) {
				taken++
			}
		}
	}}
	if err := r.location(ctx, client, at.Source); err != nil {
		return err
	}
	switch {
	case read == 0:
		return diag.Errorf(name, 0, "there is no OSV record here")
	case taken == 0:
		const message = "none of these records is about the package %s, so they check nothing; " +
			"give the project its package's name, as NAME=SOURCE or in the config"
		findings.Warn(name, 0, "no-advisories", message, subjects[0].names[0])
	}
	return nil
}

// take keeps a record if it is about the project. Of two with one id, the one that was modified last holds.
func (s *subject) take(e *entry) bool {
	known, isAbout := s.entries[e.ID], slices.ContainsFunc(e.Affected, s.is)
	if known == nil && isAbout || known != nil && e.modified().After(known.modified()) {
		s.entries[e.ID] = e
	}
	return isAbout
}

var (
	separators   = regexp.MustCompile(`[-_.]+`)
	moduleSuffix = regexp.MustCompile(`(?:/v\d+|\.git|/)$`)
)

// normalName is equal for the spellings of a name that registries such as PyPI take for one.
func normalName(name string) string { return separators.ReplaceAllString(strings.ToLower(name), "-") }

// is reports whether an affected package is the project. A Go module, or code in no registry, goes by its repository.
func (s *subject) is(a affected) bool {
	name := a.Package.Name
	if _, artifact, hasGroup := strings.Cut(name, ":"); hasGroup && slices.Contains(s.names, normalName(artifact)) {
		return true
	}
	if name == "" {
		return slices.ContainsFunc(a.Ranges, func(r versionRange) bool { return s.livesAt(r.Repo) })
	}
	return slices.Contains(s.names, normalName(name)) || s.livesAt(name)
}

func (s *subject) livesAt(address string) bool {
	bare := func(address string) string {
		if _, rest, hasScheme := strings.Cut(address, "://"); hasScheme {
			address = rest
		}
		return moduleSuffix.ReplaceAllString(address, "")
	}
	isWhole := s.Family == "" || s.Main
	return isWhole && s.Repository != "" && strings.Contains(address, "/") &&
		strings.EqualFold(bare(address), bare(s.Repository))
}

// addRecords gives the project the records that stand.
func (s *subject) addRecords(findings *diag.List) {
	if len(s.entries) == 0 {
		return
	}
	numbering, ecosystem := analysis.NumberingOf(s.Project), ""
	for _, id := range slices.Sorted(maps.Keys(s.entries)) {
		e := s.entries[id]
		own := slices.DeleteFunc(slices.Clone(e.Affected), func(a affected) bool { return !s.is(a) })
		if e.Withdrawn != "" || len(own) == 0 {
			continue
		}
		switch its := own[0].Package.Ecosystem; {
		case ecosystem == "":
			ecosystem = its
		case its != "" && its != ecosystem:
			const message = "%s is about %s of %s, and other records are about that of %s; name only the project's own"
			findings.Warn(e.file.Path, 0, "advisory-ecosystems", message, e.ID, s.Name, its, ecosystem)
		}
		s.Records = append(s.Records, e.record(own, numbering, findings))
	}
}
