package pages

import (
	"slices"

	"relnotes/internal/core/model"
)

// line is a release line.
type line struct {
	name     string
	releases []*model.Release // newest first
}

func linesOf(project *model.Project) []line {
	var lines []line
	for _, release := range project.Releases {
		name := release.Version.Line()
		if len(lines) == 0 || lines[len(lines)-1].name != name {
			lines = append(lines, line{name: name})
		}
		last := &lines[len(lines)-1]
		last.releases = append(last.releases, release)
	}
	return lines
}

// first returns the line's first final release, if it has one, else its newest.
func (l line) first() *model.Release {
	for _, release := range slices.Backward(l.releases) {
		if !release.Version.Prerelease() {
			return release
		}
	}
	return l.releases[0]
}

func (l line) notes() []*model.Note {
	var notes []*model.Note
	for _, release := range l.releases {
		notes = append(notes, release.Notes...)
	}
	return notes
}
