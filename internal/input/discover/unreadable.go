package discover

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"relnotes/internal/core/diag"
	"relnotes/internal/core/model"
	"relnotes/internal/input/layout"
	"relnotes/internal/input/source"
	"relnotes/internal/input/tagged"
)

var (
	// plainName matches the names that can be nothing but a project's changelog.
	plainName = regexp.MustCompile(
		`(?i)^(?:change[-_]?log|changes|news|release[-_]?notes)(?:\.(?:md|markdown|rst|txt|adoc|rdoc))?$`)
	// pointer matches a line that sends the reader elsewhere: by an address, a file's name, a directive or in words.
	pointer = regexp.MustCompile(`(?i)://|\]\(|\w\.(?:md|rst|txt|adoc|html)\b|::|\{[{%]|--8<--|` +
		`\b(?:see|refer|moved|no longer|github|gitlab|git log|commit (?:log|history)|releases? (?:page|tab))\b`)
	// noPointer matches the links that any changelog has: to its conventions, and to its changes.
	noPointer = regexp.MustCompile(
		`(?i)keepachangelog|semver\.org|conventional-?c|/(?:compare|pull|issues|commit|merge_requests|tags?)/`)
	bullet = regexp.MustCompile(`^\s*[-*+] `)
	// toChangelog matches an address that is named as a changelog or a list of releases is.
	toChangelog = regexp.MustCompile(`(?i)(?:://|\]\()\S*(?:change|releases|release.?notes|news|history)`)
	// logEntry matches the start of an entry in a GNU ChangeLog, which has a day and an author as a commit does.
	logEntry = regexp.MustCompile(`(?m)^(?:\d{4}-\d\d-\d\d|\w{3} \w{3} [ \d]\d [\d:]{8} ).* [<(]\S+@\S+[>)]`)
)

// isStub reports whether a text with no releases points to where they are, and has too little else to be notes.
func isStub(text string) bool {
	const mostBullets, mostLines = 5, 25
	bullets, lines, points := 0, 0, false
	for line := range strings.Lines(text) {
		switch {
		case strings.TrimSpace(line) == "":
		case toChangelog.MatchString(line) && !noPointer.MatchString(line):
			points = true
		case bullet.MatchString(line):
			bullets++
		default:
			lines++
			points = points || pointer.MatchString(line) && !noPointer.MatchString(line)
		}
		if bullets > mostBullets || lines > mostLines {
			return false
		}
	}
	return points
}

// checkReadable fails for a changelog that is there and cannot be read. To pass over
// it would put a site of commits, or of its archive alone, in place of a good one.
func (s *search) checkReadable(ctx context.Context, all, chosen []*candidate) error {
	for _, c := range all {
		if !c.isUnreadable() {
			if lost := s.lostIn(ctx, c, chosen); lost != nil {
				return s.unreadable(lost)
			}
			continue
		}
		isOnlyOne := len(at(c.home, chosen)) == 0 && c.isPlainlyNamed()
		isDamaged := c.err != nil && !source.IsEmpty(c.err)
		isRoots := c.home == s.root && c.atHome() && !c.isFolder && !c.isGNUs()
		if isOnlyOne && (isDamaged || isRoots) || s.hadReleases(ctx, c) {
			return s.unreadable(c)
		}
	}
	return nil
}

// lostIn returns the file of a chosen folder that had releases, and has been emptied or has lost its headings.
// A post that is not empty may have been made a draft.
func (s *search) lostIn(ctx context.Context, folder *candidate, chosen []*candidate) *candidate {
	isInside := func(c *candidate) bool { return isAmong(c.path, []*candidate{folder}) }
	if !folder.isFolder || !slices.ContainsFunc(chosen, isInside) {
		return nil
	}
	fruitful := map[string]bool{}
	for _, file := range folder.files {
		fruitful[file.path] = !file.isUnreadable()
	}
	entries, _ := os.ReadDir(folder.path) // It was just read.
	for _, entry := range entries {
		file := &candidate{path: filepath.Join(folder.path, entry.Name()), home: folder.home}
		if !entry.Type().IsRegular() || !source.IsText(entry.Name()) || fruitful[file.path] {
			continue
		}
		s.read(ctx, file)
		isLost := source.IsEmpty(file.err) || layout.ChangelogName.MatchString(entry.Name()) && file.isUnreadable()
		if isLost && s.hadReleases(ctx, file) {
			return file
		}
	}
	return nil
}

func (c *candidate) isUnreadable() bool {
	hasRelease := slices.ContainsFunc(c.releases, func(r tagged.Known) bool { return !r.Version.IsUnversioned() })
	return !hasRelease && !c.isStub && !c.doubtful && !source.IsOutside(c.err)
}

// isPlainlyNamed reports whether a candidate's name leaves no doubt. A program may well be called changelog.
func (c *candidate) isPlainlyNamed() bool {
	name := filepath.Base(c.path)
	mayBeProgram := !c.isFolder && filepath.Ext(name) == "" && name == strings.ToLower(name)
	return plainName.MatchString(name) && !mayBeProgram
}

// isGNUs reports whether a file was never meant to have releases: a ChangeLog that
// only logs commits, or an empty one that is there because Automake demands it.
func (c *candidate) isGNUs() bool {
	_, err := os.Stat(filepath.Join(c.home, "Makefile.am"))
	return c.isLog || err == nil && filepath.Ext(c.path) == "" && c.loose == 0
}

// hadReleases reports whether a file could be read in one of the last two commits, or at the last release.
func (s *search) hadReleases(ctx context.Context, c *candidate) bool {
	document := s.atTags(ctx, c)
	if document == nil {
		return false
	}
	revisions := []string{"HEAD", "HEAD^"}
	if series := tagged.Series(s.tags, document.Place); len(series) > 0 {
		revisions = append(revisions, series[len(series)-1].Target)
	}
	return slices.ContainsFunc(revisions, func(revision string) bool {
		part, err := tagged.File{Document: document}.At(ctx, revision, revision+":"+document.InCheckout())
		return err == nil && slices.ContainsFunc(part.Releases, func(r *model.Release) bool { return r.Version.Numbered() })
	})
}

func (s *search) unreadable(c *candidate) error {
	fault, explained := errors.AsType[diag.Diagnostic](c.err)
	if !explained {
		fault.File = s.shown(c)
		fault.Message = `no release was found in it; a release starts with a heading such as "## 1.2.0 - 2024-01-31"`
	}
	advice := "mend it, or name the sources to read in its place"
	if s.checkout != nil {
		advice += ", such as git:. for the commits"
	}
	return diag.Errorf(fault.File, fault.Line, "%s; %s", fault.Message, advice)
}
