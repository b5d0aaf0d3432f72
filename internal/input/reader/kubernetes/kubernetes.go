// Package kubernetes reads changelogs in the format of the Kubernetes release
// tool, of every era and from any repository.
package kubernetes

import (
	"regexp"
	"strings"

	"relnotes/internal/core/model"
	"relnotes/internal/core/version"
	"relnotes/internal/input/markdown"
	"relnotes/internal/input/reader/credit"
	"relnotes/internal/input/reader/draft"
	"relnotes/internal/input/reader/heading"
)

// Format is the Kubernetes CHANGELOG and its drafts.
var Format = draft.Format{Claims: claims, Read: draft.Separately(read)}

// Repository is the home of Kubernetes itself.
const Repository = "https://github.com/kubernetes/kubernetes"

var toolHeading = regexp.MustCompile(
	`(?i)^(?:changes by kind|changelog since v\d|downloads for v\d|urgent upgrade notes)`)

// Marked reports whether blocks hold a heading or a SIG tag that only this format has.
func Marked(blocks []markdown.Block) bool {
	for _, block := range blocks {
		namesSIG := block.Kind == markdown.Item && strings.Contains(block.Text, ") [SIG ")
		if namesSIG || block.Kind == markdown.Heading && toolHeading.MatchString(block.Text) {
			return true
		}
	}
	return false
}

// Shaped reports whether a block carries this format's attribution: a PR with its author.
func Shaped(block markdown.Block) bool {
	if block.Kind != markdown.Item && block.Kind != markdown.Paragraph {
		return false
	}
	_, found := cutCredits(credit.Reader{}, block.Text)
	return len(found.Links) > 0 && len(found.Authors) > 0 || strings.Contains(block.Text, Repository+"/pull/")
}

func claims(input *draft.Input) bool {
	if input.Linked == Repository {
		return !input.IsJSON()
	}
	for i, start := range heading.Find(input.Blocks, version.Semantic) {
		if start.Dated() && !Marked(input.Blocks) || input.Blocks[i].Level != 1 && !Marked(input.Blocks) {
			return false
		}
	}
	items, shaped := 0, 0
	for _, block := range input.Blocks {
		if block.Kind == markdown.Item {
			items++
			if Shaped(block) && strings.Contains(block.Text, "), [@") {
				shaped++
			}
		}
	}
	return Marked(input.Blocks) || shaped*2 > items
}

// findReleases returns the level-1 headings that are only a version: the
// lower ones, such as Docker's "##### 1.9.1", are topics. Only a file of
// another project that has none of those may put its releases at level 2.
func findReleases(input *draft.Input) heading.Starts {
	starts := heading.Find(input.Blocks, version.Semantic)
	level := 2
	for i, start := range starts {
		if input.Blocks[i].Level == 1 && start.Bare() || input.Linked == Repository {
			level = 1
		}
	}
	for i, start := range starts {
		if input.Blocks[i].Level != level || !start.Bare() && (!start.Sure() || input.Linked == Repository) {
			delete(starts, i)
		}
	}
	return starts
}

func read(input *draft.Input) (*draft.Part, error) {
	b := draft.NewBuilder(input, model.Kubernetes)
	isUnplaced := input.Linked == "" && input.Repository == ""
	if input.Linked == Repository || isUnplaced && strings.Contains(input.Text, "[SIG ") {
		b.Project = "kubernetes"
	}
	before, entries := findReleases(input).Cut(b, input.Blocks)
	if len(entries) == 0 && b.StartNamed() {
		b.Authority = draft.Draft
	}
	Fill(b, before)
	for _, entry := range entries {
		b.Start(entry.Release)
		Fill(b, entry.Blocks)
	}
	return b.Finish(), nil
}
