// Package since reviews what a branch did to the changelogs, as for a pull request. It compares how each changed file
// reads with how it read where the branch began, so rewrapped lines and link definitions are no entries.
package since

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"relnotes/internal/core/diag"
	"relnotes/internal/core/model"
	"relnotes/internal/input/catalog"
	"relnotes/internal/input/git"
)

// Entry is a note or a stretch of prose that was added or changed.
type Entry struct {
	Project *model.Project
	Release *model.Release
	Section *model.Section
	model.Item
}

// Review is what a branch did.
type Review struct {
	Entries  []Entry
	Findings diag.List
}

// Compare reviews the projects as they are on disk against a Git ref. Of the findings from reading them, it keeps
// those that are about what changed, or about the config.
func Compare(ctx context.Context, ref string, projects []*catalog.Entry, read diag.List, config string) (Review, error) {
	checkout := checkoutOf(projects)
	if checkout == nil {
		return Review{}, errors.New("--since needs changelogs that lie in a Git checkout")
	}
	branch, err := checkout.BranchSince(ctx, ref)
	if err != nil {
		return Review{}, fmt.Errorf("--since: %w", err)
	}
	files, err := changedFiles(ctx, checkout, branch.Base, projects)
	if err != nil {
		return Review{}, fmt.Errorf("--since: %w", err)
	}
	r := reviewer{files: files, commits: branch.Commits}
	for _, project := range projects {
		for _, release := range project.Releases {
			r.review(project, release)
		}
	}
	if len(r.Entries) == 0 && !r.hasNewRelease {
		r.Findings.Warn(homeOf(projects), 0, "no-entry", "no entry was added or changed since %s", ref)
	}
	for _, finding := range read {
		isAboutConfig := config != "" && finding.File == config
		if isAboutConfig || files[finding.File].touches(finding.Line) {
			r.Findings = append(r.Findings, finding)
		}
	}
	return r.Review, nil
}

func checkoutOf(projects []*catalog.Entry) *git.Checkout {
	for _, project := range projects {
		for _, document := range project.Documents {
			if document.Checkout != nil {
				return document.Checkout
			}
		}
	}
	return nil
}

// homeOf returns the file that an entry would go to, if there is only one.
func homeOf(projects []*catalog.Entry) string {
	if len(projects) != 1 || len(projects[0].Documents) != 1 || projects[0].Documents[0].History {
		return ""
	}
	return projects[0].Documents[0].File.Path
}

type reviewer struct {
	Review
	files   map[string]*change
	commits map[string]bool
	// hasNewRelease is set when the branch starts a release, which is all that one that prepares it may do.
	hasNewRelease bool
}

func (r *reviewer) review(project *catalog.Entry, release *model.Release) {
	var own []Entry
	for _, section := range release.Sections {
		r.checkHeading(project, section)
		for _, item := range section.Items {
			if r.isNew(release, item) {
				own = append(own, Entry{project.Project, release, section, item})
			}
		}
	}
	for _, entry := range own {
		r.checkText(entry)
	}
	r.Entries = append(r.Entries, own...)
	r.checkHistory(project, release, own)
	if file := r.files[release.Source.File.Path]; file != nil && file.dated[release.Version.Key()] {
		r.hasNewRelease = r.hasNewRelease || release.Version.Numbered() && !file.edited[release.Version.Key()]
		r.checkDate(project.Project, release)
	}
}

func (r *reviewer) isNew(release *model.Release, item model.Item) bool {
	if release.FromCommits && item.Note != nil && item.Note.Commit != nil {
		return r.commits[item.Note.Commit.ID]
	}
	_, at := item.Text()
	file := r.files[at.File.Path]
	return file != nil && (file.isWhole || slices.Contains(file.entryLines, at.Line))
}
