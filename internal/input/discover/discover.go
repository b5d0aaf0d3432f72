// Package discover finds the changelogs of a folder's project and its packages, by what the files hold.
package discover

import (
	"context"
	"errors"
	"maps"
	"path/filepath"
	"slices"

	"relnotes/internal/core/diag"
	"relnotes/internal/core/parallel"
	"relnotes/internal/core/version"
	"relnotes/internal/input/fragments"
	"relnotes/internal/input/git"
	"relnotes/internal/input/layout"
	"relnotes/internal/input/source"
	"relnotes/internal/input/tags"
)

// search is the state of one Find.
type search struct {
	memory   *Memory
	dir      string // as the caller gave it
	root     string // absolute
	manifest layout.Manifest
	checkout *git.Checkout
	tags     tags.Set
	// whole holds the tags of the repository as a whole, and tagged the keys of their versions.
	whole  tags.Series
	tagged map[string]bool
	// versions holds what any tag names, of whatever product.
	versions []version.Version
	findings diag.List
}

// Find returns the sources of the project in dir, its own first and then its packages'. With no changelog,
// the source is the folder's history. The findings say what was passed over, and why.
func Find(ctx context.Context, dir string) ([]source.Location, diag.List, error) {
	return new(Memory).Find(ctx, dir)
}

// Find is the function of that name, for a caller that searches again and again.
func (m *Memory) Find(ctx context.Context, dir string) ([]source.Location, diag.List, error) {
	root := absolute(dir)
	s := &search{memory: m, dir: dir, root: root, manifest: layout.ReadManifest(root), checkout: git.Find(root)}
	s.readTags(ctx)
	all := candidates(root)
	parallel.Each(all, func(c *candidate) { s.read(ctx, c) })
	chosen := s.chooseAll(all)
	if s.lacksOwn(chosen) || s.isStale(at(root, chosen)) {
		all = append(all, s.unnamed(ctx, all)...)
		chosen = s.chooseAll(all)
	}
	if len(chosen) == 0 && !s.isReleasedAsWhole(nil) {
		chosen = s.lastResort(all)
	}
	if err := s.checkReadable(ctx, all, chosen); err != nil {
		return nil, nil, err
	}
	s.explain(all, chosen)
	return s.locations(ctx, all, chosen), s.findings, context.Cause(ctx)
}

// locations returns the sources of the root and then those of each package.
func (s *search) locations(ctx context.Context, all, chosen []*candidate) []source.Location {
	needsHistory, guides := s.needsHistory(ctx, chosen), guidesIn(s.root)
	var homes []string
	if needsHistory {
		homes = append(homes, s.root)
	}
	for _, c := range chosen {
		homes = append(homes, c.home)
	}
	return slices.Concat(parallel.Map(slices.Compact(homes), func(home string) []source.Location {
		var locations []source.Location
		for _, c := range at(home, chosen) {
			locations = append(locations, s.location(c))
		}
		locations = append(locations, s.onlyAtTags(ctx, home, all, chosen)...)
		if home == s.root && needsHistory {
			locations = append(locations, s.history())
		}
		for _, guide := range s.chooseGuides(ctx, at(home, guides), at(home, chosen)) {
			locations = append(locations, s.location(guide))
		}
		return locations
	})...)
}

// lacksOwn reports whether the root is a project, and none of the chosen changelogs is its own.
func (s *search) lacksOwn(chosen []*candidate) bool {
	return len(at(s.root, chosen)) == 0 && (len(chosen) == 0 || s.isReleasedAsWhole(chosen))
}

// isStale reports whether the root's changelogs have fallen behind its tags, as when the notes have moved elsewhere.
func (s *search) isStale(own []*candidate) bool {
	const recent = 3
	return len(own) > 0 && s.lacksLatest(own, recent)
}

// needsHistory reports whether commits must stand in for some or all of the root's releases.
func (s *search) needsHistory(ctx context.Context, chosen []*candidate) bool {
	own := at(s.root, chosen)
	if len(own) == 0 {
		return s.checkout != nil && s.lacksOwn(chosen)
	}
	// Nobody may have meant to keep up a file that is not named as a changelog, or one from before the days of reno.
	isUnnamed := !slices.ContainsFunc(own, func(c *candidate) bool { return !c.unnamed })
	isGivenUp := s.lacksLatest(own, 1) && (isUnnamed || fragments.HasReno(s.root))
	return isGivenUp || len(s.whole) > 0 && onlyLists(own) || s.fellBehind(ctx, own, chosen)
}

// at returns the candidates of one home.
func at(home string, candidates []*candidate) []*candidate {
	return slices.DeleteFunc(slices.Clone(candidates), func(c *candidate) bool { return c.home != home })
}

func absolute(name string) string {
	name, _ = filepath.Abs(name) // Without a working folder nothing is found, and that is reported.
	return name
}

// NeedsSearch reports whether a source is the top of a checkout, and the files right there hold no notes.
func (m *Memory) NeedsSearch(ctx context.Context, name string) bool {
	dir := absolute(name)
	if source.IsRemote(name) || git.At(dir) == nil {
		return false
	}
	whole := &candidate{path: dir, home: dir}
	(&search{memory: m, dir: name, root: dir}).read(ctx, whole)
	held := len(whole.versions) + whole.bare + whole.upcoming + whole.loose
	return held == 0 && (whole.err == nil || source.IsEmpty(whole.err))
}

// chooseAll chooses for each home, the root first, and takes a file that several packages link to only once.
func (s *search) chooseAll(all []*candidate) []*candidate {
	byHome := map[string][]*candidate{}
	for _, c := range all {
		byHome[c.home] = append(byHome[c.home], c)
	}
	var chosen []*candidate
	seen := map[string]bool{}
	for _, home := range slices.Sorted(maps.Keys(byHome)) {
		for _, c := range choose(byHome[home], s.tagged) {
			if home != s.root {
				c.rejected = s.whyNoProject(c, len(chosen) > 0 && chosen[0].home == s.root)
			}
			target, _ := filepath.EvalSymlinks(c.path) // it was just read
			if !seen[target] && c.rejected == "" {
				seen[target] = true
				chosen = append(chosen, c)
			}
		}
	}
	return chosen
}

// onlyLists reports whether changelogs mostly name their releases without saying what they changed.
func onlyLists(changelogs []*candidate) bool {
	const fewest = 10
	bare, told := 0, 0
	for _, c := range changelogs {
		bare, told = bare+c.bare, told+len(c.versions)
	}
	return bare >= fewest && bare > told
}

// lastResort returns the root's files that have notes but no version. Where there is no history
// to turn to either, it returns all that are named as changelogs, so that reading them says what is wrong.
func (s *search) lastResort(all []*candidate) []*candidate {
	return slices.DeleteFunc(at(s.root, all), func(c *candidate) bool {
		return c.doubtful || s.checkout != nil && (c.isStub || c.loose+c.upcoming == 0)
	})
}

func (s *search) location(c *candidate) source.Location {
	return source.Location{Source: s.shown(c), Found: source.Found{Searched: s.root, Home: c.home}}
}

func (s *search) history() source.Location {
	return source.Location{Source: source.GitPrefix + s.dir, Found: source.Found{Searched: s.root, Home: s.root}}
}

// shown returns a candidate's path as the caller would write it.
func (s *search) shown(c *candidate) string {
	relative, _ := layout.Within(s.root, c.path)
	return filepath.Join(s.dir, relative)
}

// explain says why each candidate that was not chosen was not.
func (s *search) explain(all, chosen []*candidate) {
	for _, c := range all {
		fault, _ := errors.AsType[diag.Diagnostic](c.err)
		switch {
		case slices.Contains(chosen, c):
		case slices.ContainsFunc(c.files, func(file *candidate) bool { return slices.Contains(chosen, file) }):
			s.findings.Note(s.shown(c), 0, "passed-over", "passed over in part: most of it repeats what was chosen")
		case c.err != nil && !source.IsEmpty(c.err) && !c.doubtful:
			s.findings.Warn(s.shown(c), fault.Line, "passed-over", "passed over: %s", fault.Message)
		case c.rejected != "":
			s.findings.Note(s.shown(c), 0, "passed-over", "passed over: %s", c.rejected)
		case c.isChangelog():
			s.findings.Note(s.shown(c), 0, "passed-over", "passed over: it repeats, or does not fit, what was chosen")
		default:
			s.findings.Note(s.shown(c), 0, "passed-over", "passed over: it holds no releases")
		}
	}
}
