package pages

import "relnotes/internal/core/model"

// line is a release line.
type line struct {
	name     string
	releases []*model.Release // newest first
}

func (b *builder) lines() []line {
	var lines []line
	for _, release := range b.project.Releases {
		name := b.lineName(release)
		if len(lines) == 0 || lines[len(lines)-1].name != name {
			lines = append(lines, line{name: name})
		}
		last := &lines[len(lines)-1]
		last.releases = append(last.releases, release)
	}
	return lines
}

// lineName returns the name of a release's line as readers see it.
func (b *builder) lineName(release *model.Release) string {
	if release.Version.Numbered() {
		return release.Version.Line()
	}
	return b.version(release)
}

func (l line) notes() []*model.Note {
	var notes []*model.Note
	for _, release := range l.releases {
		notes = append(notes, release.Notes...)
	}
	return notes
}
