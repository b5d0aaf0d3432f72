package since

import (
	"bytes"
	"context"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"relnotes/internal/core/model"
	"relnotes/internal/input/catalog"
	"relnotes/internal/input/git"
	"relnotes/internal/input/layout"
	"relnotes/internal/input/reader"
	"relnotes/internal/input/source"
)

// change is how one file differs from what it was where the branch began.
type change struct {
	existed bool
	// isWhole is set for a file that is read as part of something else, as a fragment is. All its entries count.
	isWhole    bool
	entryLines []int        // where the entries start that are new or read differently
	newLines   map[int]bool // the lines whose text the file did not have
	// edited and dated hold keys of versions: those that the file had and whose entries or date differ, and those that
	// are new or have a new date.
	edited, dated map[string]bool
}

// touches reports whether a finding at a line, or at 0 for the whole file, is about what changed.
func (c *change) touches(line int) bool {
	return c != nil && (line == 0 || c.newLines[line] || slices.Contains(c.entryLines, line))
}

// changedFiles compares the projects' files with a commit. It returns those that differ, by their paths.
func changedFiles(
	ctx context.Context, checkout *git.Checkout, base string, projects []*catalog.Entry,
) (map[string]*change, error) {
	top, err := filepath.EvalSymlinks(checkout.Dir)
	if err != nil {
		return nil, err
	}
	objects := map[string]string{}
	for _, path := range pathsOf(projects) {
		absolute, _ := filepath.Abs(path)
		target, err := filepath.EvalSymlinks(absolute)
		if relative, isInside := layout.Within(top, target); err == nil && isInside {
			objects[path] = base + ":" + relative
		}
	}
	before, err := checkout.Files(ctx, slices.Collect(maps.Values(objects)))
	if err != nil {
		return nil, err
	}
	changes := map[string]*change{}
	for path, object := range objects {
		now, err := os.ReadFile(path)
		was, existed := before[object]
		// What cannot be read as a file is a folder that stands for commits.
		if err == nil && !slices.Equal(linesOf(was), linesOf(now)) {
			changes[path] = &change{existed: existed, isWhole: true, newLines: newLines(was, now)}
			changes[path].compareReadings(path, was, now, projects)
		}
	}
	return changes, nil
}

// pathsOf returns the files that the projects were read from. A fragment is no document, and only its notes name it.
func pathsOf(projects []*catalog.Entry) []string {
	paths := map[string]bool{}
	for _, project := range projects {
		for _, document := range project.Documents {
			paths[document.File.Path] = true
		}
		for note := range project.Notes() {
			paths[note.Source.File.Path] = true
		}
	}
	return slices.Collect(maps.Keys(paths))
}

func linesOf(content []byte) []string {
	return strings.Split(string(bytes.ReplaceAll(content, []byte("\r"), nil)), "\n")
}

func newLines(was, now []byte) map[int]bool {
	left := map[string]int{}
	for _, line := range linesOf(was) {
		left[line]++
	}
	lines := linesOf(now)
	added := map[int]bool{}
	// Changelogs grow at the top, so of two equal lines the upper is the new one.
	for i, line := range slices.Backward(lines) {
		left[line]--
		added[i+1] = left[line] < 0
	}
	return added
}

func (c *change) compareReadings(path string, was, now []byte, projects []*catalog.Entry) {
	for _, project := range projects {
		for _, document := range project.Documents {
			if document.File.Path == path && document.Checkout != nil {
				order := project.Settings.DateOrder
				c.compare(releasesIn(document, was, order), releasesIn(document, now, order))
				return
			}
		}
	}
}

// releasesIn reads some content as a document, alone. It has no releases if it cannot be read.
func releasesIn(document *source.Document, content []byte, dateOrder string) []*model.Release {
	revision, err := document.Revision("", content)
	if err != nil {
		return nil
	}
	parts, _, _ := reader.Read([]*source.Document{revision}, func(string) string { return dateOrder })
	var releases []*model.Release
	for _, part := range parts {
		releases = append(releases, part.Releases...)
	}
	return releases
}

// reading is all that a reader sees of an entry.
type reading struct{ version, heading, text string }

func readingOf(release *model.Release, section *model.Section, item model.Item) reading {
	text, _ := item.Text()
	seen := strings.Join(strings.Fields(text.Markdown), " ")
	if item.Note != nil {
		seen += fmt.Sprint(item.Note.Refs, item.Note.AuthorNames())
	}
	return reading{release.Version.Key(), section.Title, seen}
}

func (c *change) compare(was, now []*model.Release) {
	c.isWhole, c.edited, c.dated = false, map[string]bool{}, map[string]bool{}
	left, dates := map[reading]int{}, map[string]string{}
	for _, release := range was {
		dates[release.Version.Key()] = release.Date
		for _, section := range release.Sections {
			for _, item := range section.Items {
				left[readingOf(release, section, item)]++
			}
		}
	}
	for _, release := range now {
		key := release.Version.Key()
		date, existed := dates[key]
		c.dated[key] = !existed || date != release.Date
		c.edited[key] = c.edited[key] || existed && date != release.Date
		for _, section := range release.Sections {
			for _, item := range section.Items {
				entry := readingOf(release, section, item)
				left[entry]--
				if _, at := item.Text(); left[entry] < 0 {
					c.entryLines = append(c.entryLines, at.Line)
				}
			}
		}
	}
	for entry, count := range left {
		if _, existed := dates[entry.version]; existed && count != 0 {
			c.edited[entry.version] = true
		}
	}
}
