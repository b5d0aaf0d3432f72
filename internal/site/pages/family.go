package pages

import (
	"fmt"
	"slices"
	"strings"

	"relnotes/internal/core/model"
)

func isBump(note *model.Note) bool { return note.Kind == model.DependencyChange && !isPressing(note) }

// isBump reports whether a monorepo's package was released only because its dependencies were.
func (s shipment) isBump() bool {
	for _, written := range s.Sections {
		for _, item := range written.Items {
			if item.Note == nil || !isBump(item.Note) {
				return false
			}
		}
	}
	return s.of.project.Family != ""
}

// sharedChange is one change, and the releases of a batch that have it, by their index.
type sharedChange struct {
	note     *model.Note
	of       *builder
	releases []int
}

// familyEntry shows each change of a monorepo's releases once, under the packages that have it.
func familyEntry(batch []shipment) *Entry {
	first := batch[0]
	entry := &Entry{Body: newBody()}
	entry.Release = Release{Released: first.Date, DateFrom: first.DateFrom, Waiting: first.Waiting, Prerelease: true}
	for _, s := range batch {
		marks := marksOf(s.Release)
		entry.Security = entry.Security || marks.Security
		entry.Action = entry.Action || marks.Action
		entry.Prerelease = entry.Prerelease && marks.Prerelease
		entry.FromCommits = entry.FromCommits || s.FromCommits
		if s.isBump() {
			entry.Bumps = append(entry.Bumps, s.link())
		} else {
			entry.Packages = append(entry.Packages, s.link())
		}
	}
	changes := sharedChanges(batch)
	entry.NoteCount = len(changes)
	left := wholeEntry
	var order []string
	byPackages := map[string][]*sharedChange{}
	var bumps []*sharedChange
	shown := map[int]bool{}
	for i, change := range changes {
		if !left.take(model.Item{Note: change.note}) && i > 0 {
			entry.Abridged = true
			break
		}
		for _, at := range change.releases {
			shown[at] = true
		}
		if isBump(change.note) {
			bumps = append(bumps, change)
			continue
		}
		key := fmt.Sprint(change.releases)
		if byPackages[key] == nil {
			order = append(order, key)
		}
		byPackages[key] = append(byPackages[key], change)
	}
	for _, key := range order {
		var part Part
		for _, at := range byPackages[key][0].releases {
			part.Releases = append(part.Releases, batch[at].link())
		}
		entry.addPart(part, byPackages[key])
	}
	if len(bumps) > 0 {
		entry.addPart(Part{Kind: model.DependencyChange, Chores: true, OneKind: true}, bumps)
	}
	entry.Abridged = entry.Abridged || len(shown) < len(entry.Packages) // some have only prose
	entry.KindsInferred = infersKinds(entry.shown)
	return entry
}

func (e *Entry) addPart(part Part, changes []*sharedChange) {
	part.Caption = captionOf(part)
	for _, change := range changes {
		change.of.addNote(&e.Body, &part, change.note)
	}
	e.Parts = append(e.Parts, part)
}

// sharedChanges returns the changes of the releases in a batch that have news, the most pressing first. Tools that
// release a monorepo copy a change's note to each package, so equal text and refs show that two are one.
func sharedChanges(batch []shipment) []*sharedChange {
	var changes []*sharedChange
	known := map[string]*sharedChange{}
	for at, s := range batch {
		if s.isBump() {
			continue
		}
		for _, note := range s.Notes {
			key := strings.Join(note.Refs, " ") + "\n" + note.Plain
			if known[key] == nil {
				known[key] = &sharedChange{note: note, of: s.of}
				changes = append(changes, known[key])
			}
			change := known[key]
			if priority(note) < priority(change.note) {
				change.note, change.of = note, s.of
			}
			if !slices.Contains(change.releases, at) {
				change.releases = append(change.releases, at)
			}
		}
	}
	slices.SortStableFunc(changes, func(a, b *sharedChange) int { return priority(a.note) - priority(b.note) })
	return changes
}

// scopeOf returns the scope, such as "@seedbox/", that the packages of a site of one monorepo are named under. Some
// may have no scope, but none may have another.
func scopeOf(projects []*model.Project) string {
	scope := ""
	for _, project := range projects {
		own, _, scoped := strings.Cut(project.Name, "/")
		otherScope := scoped && scope != "" && scope != own+"/"
		if project.Family == "" || project.Family != projects[0].Family || otherScope {
			return ""
		}
		if scoped {
			scope = own + "/"
		}
	}
	return scope
}

// shortNames returns the projects' names without their scope, unless two would then be the same.
func shortNames(projects []*model.Project) map[*model.Project]string {
	scope := scopeOf(projects)
	uses := map[string]int{}
	for _, project := range projects {
		uses[strings.TrimPrefix(project.Name, scope)]++
	}
	names := map[*model.Project]string{}
	for _, project := range projects {
		names[project] = strings.TrimPrefix(project.Name, scope)
		if uses[names[project]] > 1 {
			names[project] = project.Name
		}
	}
	return names
}

// SiteName returns what a site of one project or one monorepo is about, and nothing for any other site.
func SiteName(projects []*model.Project) string {
	if len(projects) == 1 {
		return projects[0].Name
	}
	isApart := func(project *model.Project) bool { return project.Family == "" || project.Family != projects[0].Family }
	main := slices.IndexFunc(projects, func(project *model.Project) bool { return project.Main })
	if main >= 0 && !slices.ContainsFunc(projects, isApart) {
		return projects[main].Name
	}
	return strings.Trim(scopeOf(projects), "@/")
}
