// Package discover finds the changelogs of a folder's project and its packages, by what the files hold.
package discover

import (
	"context"
	"errors"
	"path"
	"path/filepath"
	"slices"

	"relnotes/internal/core/diag"
	"relnotes/internal/core/parallel"
	"relnotes/internal/input/git"
	"relnotes/internal/input/layout"
	"relnotes/internal/input/source"
	"relnotes/internal/input/tags"
)

// search is the state of one Find.
type search struct {
	dir      string // as the caller gave it
	root     string // absolute
	checkout *git.Checkout
	tags     tags.Set
	findings diag.List
}

// Find returns the sources of the project in dir, its own first and then its packages'. With no changelog,
// the source is the folder's history. The findings say what was passed over, and why.
func Find(ctx context.Context, dir string) ([]source.Location, diag.List, error) {
	root, err := filepath.Abs(dir)
	if err != nil {
		return nil, nil, err
	}
	s := &search{dir: dir, root: root, checkout: git.Find(root)}
	if s.checkout != nil {
		s.tags, _ = tags.Read(ctx, s.checkout) // Tags only help to choose. The stage that needs them reports a failure.
	}
	all := candidates(root)
	parallel.Each(all, func(c *candidate) { c.read(ctx, root) })
	chosen := s.chooseAll(all)
	hasOwn := slices.ContainsFunc(chosen, func(c *candidate) bool { return c.home == root })
	var locations []source.Location
	switch {
	case hasOwn && len(s.wholeTags()) > 0 && onlyLists(chosen, root):
		locations = append(locations, s.history())
	case hasOwn:
	case s.isReleasedAsWhole(chosen):
		locations = append(locations, s.history())
	case len(chosen) == 0:
		chosen = s.lastResort(all)
	}
	for _, c := range chosen {
		locations = append(locations, source.Location{Source: s.shown(c), Found: source.Found{Searched: root, Home: c.home}})
	}
	if len(locations) == 0 && s.checkout != nil {
		locations = append(locations, s.history())
	}
	s.explain(all, chosen)
	return locations, s.findings, context.Cause(ctx)
}

// NeedsSearch reports whether a source is the top of a checkout, and the files right there hold no notes.
func NeedsSearch(ctx context.Context, name string) bool {
	dir, err := filepath.Abs(name)
	if err != nil || source.IsRemote(name) || git.At(dir) == nil {
		return false
	}
	whole := &candidate{path: dir, home: dir}
	whole.read(ctx, dir)
	held := len(whole.versions) + whole.bare + whole.upcoming + whole.loose
	return held == 0 && (whole.err == nil || source.IsEmpty(whole.err))
}

// chooseAll chooses for each home, and takes a file that several packages link to only once.
func (s *search) chooseAll(all []*candidate) []*candidate {
	homes := []string{s.root}
	byHome := map[string][]*candidate{s.root: nil}
	for _, c := range all {
		if _, known := byHome[c.home]; !known {
			homes = append(homes, c.home)
		}
		byHome[c.home] = append(byHome[c.home], c)
	}
	slices.Sort(homes)
	tagged := map[string]bool{}
	for _, tag := range s.wholeTags() {
		tagged[tag.Version.Key()] = true
	}
	var chosen []*candidate
	seen := map[string]bool{}
	for _, home := range homes {
		for _, c := range choose(byHome[home], tagged) {
			target, _ := filepath.EvalSymlinks(c.path) // it was just read
			if !seen[target] && !s.isBorrowed(c, tagged) {
				seen[target] = true
				chosen = append(chosen, c)
			}
		}
	}
	return chosen
}

// isBorrowed reports whether a changelog is that of a library which was copied in. Neither
// a manifest nor its place makes its folder a package, and the repository's tags know nothing of it.
func (s *search) isBorrowed(c *candidate, tagged map[string]bool) bool {
	const fewestTags = 10
	folder, _ := layout.Within(s.root, c.home)
	isPackage := c.home == s.root || hasManifest(c.home) || layout.HoldsPackages(filepath.Base(filepath.Dir(c.home)))
	isTagged := c.among(tagged)*2 >= min(len(c.versions), len(tagged)) || len(s.tags.Named(folder, path.Base(folder))) > 0
	return !isPackage && len(tagged) >= fewestTags && !isTagged
}

// onlyLists reports whether a home's changelog mostly names its releases without saying what they changed.
func onlyLists(chosen []*candidate, home string) bool {
	const fewest = 10
	bare, told := 0, 0
	for _, c := range chosen {
		if c.home == home {
			bare, told = bare+c.bare, told+len(c.versions)
		}
	}
	return bare >= fewest && bare > told
}

func (s *search) wholeTags() tags.Series {
	return s.tags.OfWhole(func(string) bool { return false }, layout.ReadManifest(s.root).Name)
}

// isReleasedAsWhole reports whether the repository has releases that none of its packages' changelogs tells of.
func (s *search) isReleasedAsWhole(packages []*candidate) bool {
	const recent, fewest = 10, 3
	finals := s.wholeTags().Finals()
	if s.checkout == nil || s.checkout.Dir != s.root || len(finals) == 0 {
		return false
	}
	if len(packages) == 0 {
		return true
	}
	latest := map[string]bool{}
	for _, tag := range finals[max(0, len(finals)-recent):] {
		latest[tag.Version.Key()] = true
	}
	tellsOfThem := func(c *candidate) bool { return c.among(latest)*2 >= len(latest) }
	return len(finals) >= fewest && !s.tagsPackagesSince(finals) && !slices.ContainsFunc(packages, tellsOfThem)
}

// tagsPackagesSince reports whether the repository has gone over to tagging each package.
func (s *search) tagsPackagesSince(whole tags.Series) bool {
	last := whole[len(whole)-1]
	since := 0
	for _, product := range s.tags.Products() {
		for _, tag := range s.tags.Named(product) {
			if tag.Date > last.Date {
				since++
			}
		}
	}
	const fewest = 10
	return since >= fewest
}

// lastResort returns the root's files that have notes but no version. Where there is no history
// to turn to either, it returns all that are named as changelogs, so that reading them says what is wrong.
func (s *search) lastResort(all []*candidate) []*candidate {
	return slices.DeleteFunc(slices.Clone(all), func(c *candidate) bool {
		mayBeMeant := c.home == s.root && !c.doubtful
		return !mayBeMeant || s.checkout != nil && c.loose+c.upcoming == 0
	})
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
		case c.isChangelog():
			s.findings.Note(s.shown(c), 0, "passed-over", "passed over: it repeats, or does not fit, what was chosen")
		default:
			s.findings.Note(s.shown(c), 0, "passed-over", "passed over: it holds no releases")
		}
	}
}
