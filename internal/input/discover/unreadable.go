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
	bullet   = regexp.MustCompile(`^\s*[-*+] `)
	bareLink = regexp.MustCompile(`^\s*[-*+] +(?:\[[^\]]*\]\([^)]*\)|<?https?://\S+)\s*$`)
)

// isStub reports whether a text with no releases points to where they are, and has too little else to be notes.
func isStub(text string) bool {
	const mostBullets, mostLines = 5, 25
	bullets, lines, points := 0, 0, false
	for line := range strings.Lines(text) {
		switch {
		case strings.TrimSpace(line) == "":
		case bareLink.MatchString(line):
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
	hasOwn := len(at(s.root, chosen)) > 0
	for _, c := range all {
		if !c.isUnreadable() {
			continue
		}
		isOnlyOne := !hasOwn && c.home == s.root && c.atHome() && plainName.MatchString(filepath.Base(c.path))
		isDamaged := c.err != nil && !source.IsEmpty(c.err) && len(at(c.home, chosen)) == 0 && c.isSure()
		if isOnlyOne && !c.isPlaceholder() || isDamaged || s.hadReleases(ctx, c) {
			return s.unreadable(c)
		}
	}
	return nil
}

func (c *candidate) isUnreadable() bool {
	hasRelease := slices.ContainsFunc(c.releases, func(r tagged.Known) bool { return !r.Version.IsUnversioned() })
	return !hasRelease && !c.isStub && !c.doubtful && !source.IsOutside(c.err)
}

// isPlaceholder reports whether a file is only there because Automake demands a NEWS and a ChangeLog.
func (c *candidate) isPlaceholder() bool {
	_, err := os.Stat(filepath.Join(c.home, "Makefile.am"))
	return err == nil && filepath.Ext(c.path) == ""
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
