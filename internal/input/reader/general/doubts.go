package general

import (
	"slices"
	"strings"

	"relnotes/internal/core/diag"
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

// warnOfUnreadReleases warns if many lines look like the headings of releases that were not read.
func (r *reader) warnOfUnreadReleases(passed heading.Starts) {
	const fewestLines, releasesPerLine = 3, 10
	known := map[string]bool{}
	for _, release := range r.Releases {
		known[release.Version.Key()] = true
	}
	unread := slices.DeleteFunc(passed.InOrder(), func(start *heading.Start) bool { return known[start.Version().Key()] })
	if len(r.Releases) > 0 && len(unread) >= fewestLines && len(unread)*releasesPerLine > len(r.Releases) {
		const message = "%d lines, of which %q is the first, look like releases but were not read as such; " +
			"write them as the file's other releases are written, or as \"## 1.2.0 - 2024-01-31\""
		line, text := unread[0].Line()
		r.Warn(line, "unread-releases", message, len(unread), diag.Excerpt(text))
	}
}
