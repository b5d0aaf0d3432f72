package general

import (
	"regexp"
	"strings"

	"relnotes/internal/core/diag"
	"relnotes/internal/core/version"
	"relnotes/internal/input/markdown"
	"relnotes/internal/input/reader/heading"
)

// A file of at least largeFileLines lines of text is doubted if it has more than maxLinesANote for each note.
const (
	largeFileLines = 100
	maxLinesANote  = 100
)

// warnOfFewNotes warns if a large file gave almost no notes, at the longest stretch that is prose.
func (r *reader) warnOfFewNotes(blocks []markdown.Block) {
	lines, notes := 0, 0
	for _, block := range blocks {
		if block.Kind != markdown.Code {
			lines += 1 + strings.Count(block.Text, "\n")
		}
	}
	longest, at := 0, 0
	for _, release := range r.Releases {
		for _, section := range release.Sections {
			for _, item := range section.Items {
				if item.Note != nil {
					notes++
				} else if len(item.Prose.Markdown) > longest {
					longest, at = len(item.Prose.Markdown), item.Prose.Source.Line
				}
			}
		}
	}
	if len(r.Releases) > 0 && lines >= largeFileLines && lines > notes*maxLinesANote {
		const message = "only %d of the file's %d lines of text were read as notes, and text like this is shown as " +
			"prose; start each change with \"- \" to make it a note"
		r.Warn(at, "few-notes", message, notes, lines)
	}
}

var (
	// mayBeRelease is a line that has a version near its start.
	mayBeRelease = regexp.MustCompile(`^.{0,50}\d\.\d`)
	// revision is how releases were named under Subversion. Beside versions with dots, it has no place in their order.
	revision = regexp.MustCompile(`^(r\d+):?$`)
)

// warnOfUnreadReleases warns if many lines look like the headings of releases that were not read.
func (r *reader) warnOfUnreadReleases(blocks []markdown.Block) {
	const fewestLines, releasesPerLine = 3, 10
	known, starts := map[string]bool{"": true}, map[int]bool{}
	for _, release := range r.Releases {
		known[release.Version.Key()], starts[release.Source.Line] = true, true
	}
	unread, firstLine, firstText := 0, 0, ""
	for _, block := range blocks {
		lines := strings.Split(block.Text, "\n")
		keys := make([]string, len(lines)+2)
		for i, line := range lines {
			if !starts[block.Line+i] {
				keys[i+1] = releaseKey(line, block)
			}
		}
		for i, line := range lines {
			isListed := keys[i] != "" || keys[i+2] != "" // Versions on neighbouring lines are a list of them.
			if known[keys[i+1]] || isListed {
				continue
			}
			known[keys[i+1]] = true
			unread++
			if unread == 1 {
				firstLine, firstText = block.Line+i, line
			}
		}
	}
	if len(r.Releases) > 0 && unread >= fewestLines && unread*releasesPerLine > len(r.Releases) {
		const message = "%d lines, of which %q is the first, look like releases but were not read as such; " +
			"write them as the file's other releases are written, or as \"## 1.2.0 - 2024-01-31\""
		r.Warn(firstLine, "unread-releases", message, unread, diag.Excerpt(firstText))
	}
}

// releaseKey returns the key of the version that a line of a block would start as a heading, or nothing.
// In a bullet or in code, where versions are often listed, it takes a date to show that.
func releaseKey(line string, block markdown.Block) string {
	const maxHeadingBytes = 100
	if match := revision.FindStringSubmatch(line); match != nil {
		return match[1]
	}
	needsDate := block.Kind == markdown.Item || block.Kind == markdown.Code
	if len(line) > maxHeadingBytes || needsDate && !strings.Contains(line, "20") && !strings.Contains(line, "19") {
		return ""
	}
	if !mayBeRelease.MatchString(line) || strings.Contains(line, "](") || strings.HasPrefix(line, "|") {
		return ""
	}
	start, ok := heading.Parse(strings.Trim(line, " \n*#=-"), version.Semantic)
	if !ok || !start.Sure() && block.Kind != markdown.Heading || !start.Announced() {
		return ""
	}
	if start.Version().Prerelease() || !start.Dated() && (needsDate || start.Title() != "") {
		return ""
	}
	return start.Version().Key()
}
