package kubernetes

import (
	"regexp"
	"sync"

	"relnotes/internal/core/model"
	"relnotes/internal/input/reader/draft"
)

// sections gives the meaning of a heading; the first match wins. The patterns
// are anchored because most other headings are topics: "Pod Security Policy"
// holds no security fixes.
var sections = []struct {
	pattern *regexp.Regexp
	meaning draft.Meaning
}{
	{whole(`change(log|s) since .*|changes|changes by kind|` +
		`(kubernetes )?v?[\d.]+ release notes|release notes from sigs`),
		draft.Meaning{Role: model.Caption}},
	{whole(`downloads( for .*)?`), draft.Meaning{Role: model.Downloads, Prose: true}},
	{whole(`(external )?dependencies|external dependency version information|detailed go dependency changes`),
		draft.Meaning{Role: model.Dependencies, Kind: model.DependencyChange, Prose: true}},
	{whole(`previous releases included.*|.*major themes\)?|.*what.s new|` +
		`major updates and release themes|introduction to .*`),
		draft.Meaning{Prose: true}},
	{whole(`urgent upgrade notes|\(no, really.*|actions? required.*|before upgrading|breaking changes?`),
		draft.Meaning{ActionRequired: true}},
	{whole(`important security information|security( content| fixes| updates?)?`), draft.Meaning{Kind: model.Security}},
	{whole(`removed (deprecations|metrics|features|apis?)|removals?`), draft.Meaning{Kind: model.Removal}},
	{whole(`((new|other) )?deprecations?( and removals)?|deprecated.*metrics`), draft.Meaning{Kind: model.Deprecation}},
	{whole(`(other )?api changes?|changes to api resources`), draft.Meaning{Kind: model.APIChange}},
	{whole(`((new|notable|experimental) )?(alpha )?features?|added metrics|graduated to .*|.*notable feature updates`),
		draft.Meaning{Kind: model.Feature}},
	{whole(`bugs? or regressions?|bug ?fix(es)?|bugs?|regressions?|general fixes and reliability`),
		draft.Meaning{Kind: model.Bug}},
	{whole(`(\w+ )?known issues?( for .*)?`), draft.Meaning{Kind: model.KnownIssue}},
	{whole(`documentation`), draft.Meaning{Kind: model.Documentation}},
	{whole(`dependency`), draft.Meaning{Kind: model.DependencyChange}},
	{whole(`performance( improvements)?`), draft.Meaning{Kind: model.Performance}},
	{whole(`other \(.*\)|failing tests?|design|uncategorized`), draft.Meaning{Kind: model.Other}},
	{whole(`other( notable)?( changes)?|misc`), draft.Meaning{}},
}

// foldedChildren lists the subheadings that belong to a folded block.
var foldedChildren = map[model.Role]*regexp.Regexp{
	model.Downloads:    whole(`source code|.*binaries|container images`),
	model.Dependencies: whole(`added|changed|removed|unchanged`),
}

func whole(pattern string) *regexp.Regexp { return regexp.MustCompile(`(?i)^(?:` + pattern + `)$`) }

type verdict struct {
	meaning draft.Meaning
	known   bool
}

// meanings remembers the verdicts, as a few hundred titles repeat thousands of times.
var meanings sync.Map

func meaningOf(title string) (draft.Meaning, bool) {
	if cached, ok := meanings.Load(title); ok {
		return cached.(verdict).meaning, cached.(verdict).known
	}
	var v verdict
	for _, section := range sections {
		if section.pattern.MatchString(title) {
			v = verdict{section.meaning, true}
			break
		}
	}
	if !v.known {
		v.meaning.Group, v.known = headingSIG(title)
	}
	meanings.Store(title, v)
	return v.meaning, v.known
}
