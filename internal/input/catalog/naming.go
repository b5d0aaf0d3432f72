package catalog

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"

	"relnotes/internal/config"
	"relnotes/internal/core/diag"
	"relnotes/internal/core/model"
	"relnotes/internal/input/reader/draft"
)

var wellKnownNames = map[string]string{"kubernetes": "Kubernetes", "kotlin": "Kotlin", "go": "Go"}

// onlyMajor matches the name of a repository such as acme/v2, whose product goes by its owner's name.
var onlyMajor = regexp.MustCompile(`^v\d+$`)

// genericNames are those of repositories such as acme/cli, which say only what part of a product they hold.
var genericNames = strings.Fields(`android api app backend charts cli client core daemon desktop docs engine framework
	frontend helm-charts ios lib library mobile operator platform plugin sdk server service tools ui web webapp website`)

func isGeneric(name string) bool { return slices.Contains(genericNames, strings.ToLower(name)) }

// fullName returns a name that tells a project from others: that of its package, or its own with its owner's.
func fullName(generic string, part *draft.Part) string {
	manifest, owner := part.Input.Manifest, path.Base(path.Dir(part.Repository))
	switch {
	case manifest.Name != "" && !manifest.Private && !isGeneric(manifest.Name):
		return manifest.Name
	case !strings.EqualFold(path.Base(part.Repository), generic), strings.EqualFold(owner, generic):
		return generic
	}
	return owner + "/" + generic
}

// namer deals shares out to projects.
type namer struct {
	settings config.Config
	packages map[*draft.Part]string
	lone     map[string]string
	entries  []*Entry
	byID     map[string]*Entry
	// offered lists, for each project with a package key, the products that its sources have.
	offered map[string][]string
}

// nameProjects returns the projects that the parts belong to, in the order of the parts, and still empty.
func nameProjects(parts []*draft.Part, settings config.Config) ([]*Entry, error) {
	n := &namer{
		settings: settings, packages: packageNames(parts), lone: loneNames(parts),
		byID: map[string]*Entry{}, offered: map[string][]string{},
	}
	for _, part := range parts {
		wanted := settings.Project(part.Input.Project).Package
		for _, s := range splitProducts(part, wanted != "") {
			member := cmp.Or(s.product, n.packages[part])
			switch {
			case wanted != "":
				n.addIfWanted(s, member, wanted)
			case member != "":
				n.addMember(s, member)
			default:
				n.addWhole(s, part)
			}
		}
	}
	for _, project := range settings.Projects {
		offered := n.offered[project.ID]
		if len(offered) > 0 && !slices.ContainsFunc(offered, sameName(project.Package)) {
			const message = "the sources of project %q have no package %q, but %s"
			return nil, diag.Errorf(settings.Path, 0, message, project.ID, project.Package, strings.Join(offered, ", "))
		}
	}
	return n.entries, nil
}

func sameName(name string) func(string) bool {
	return func(other string) bool { return model.GroupSlug(name) == model.GroupSlug(other) }
}

// addIfWanted adds a share to the project that asks for one package, if it is that package or its source has no other.
func (n *namer) addIfWanted(s share, member, wanted string) {
	id := s.Input.Project
	if member != "" && !slices.Contains(n.offered[id], member) {
		n.offered[id] = append(n.offered[id], member)
	}
	// The releases that name no product go by the name of their repository or their folder.
	isWhole := member == "" && slices.ContainsFunc([]string{path.Base(s.Repository), s.Input.Folder}, sameName(wanted))
	if !isWhole && !sameName(wanted)(member) && (member != "" || s.shared) {
		return
	}
	n.offered[id] = append(n.offered[id], wanted)
	entry := n.add(id, cmp.Or(member, wanted), s)
	if !isWhole {
		entry.Member, entry.Product = cmp.Or(member, wanted), cmp.Or(entry.Product, s.product)
	}
}

// addMember adds a share to the project of a package or a product.
func (n *namer) addMember(s share, name string) {
	prefix := ""
	if s.Input.Project != "" {
		prefix = s.Input.Project + " "
	}
	id := config.SlugID(prefix + name)
	switch rival := n.byID[id]; {
	case rival == nil:
	case rival.Member != "" && !strings.EqualFold(rival.Member, name):
		id = config.HashedID(prefix + name)
	case rival.Member == "" && s.product == "" && retells(s.Part, rival.parts),
		rival.Member == "" && s.Input.History && runsAhead(s.Part, rival.parts):
		id = config.SlugID(prefix + name + " package")
	}
	entry := n.add(id, name, s)
	entry.Member, entry.Product = name, cmp.Or(entry.Product, s.product)
}

// retells reports whether a package's changelog tells in other words of releases that the root's, of the same
// name, has too. If it is a copy, or goes on where the root's ends, the two are one project.
func retells(part *draft.Part, others []*draft.Part) bool {
	keys := map[string]bool{}
	for _, release := range part.Releases {
		keys[release.Version.Key()] = release.Version.Numbered()
	}
	return slices.ContainsFunc(others, func(other *draft.Part) bool {
		isShared := func(release *model.Release) bool { return keys[release.Version.Key()] }
		return !other.Input.History && other.Input.Text != part.Input.Text && slices.ContainsFunc(other.Releases, isShared)
	})
}

// runsAhead reports whether a package's tags are majors ahead of releases that the root, of the same name, made
// later, as a chart's are of its application's. The two are then numbered apart.
func runsAhead(part *draft.Part, others []*draft.Part) bool {
	first := part.Releases[len(part.Releases)-1]
	isBehind := func(root *model.Release) bool {
		return root.Version.Numbered() && root.Date > first.Date && root.Version.Number(0)+1 < first.Version.Number(0)
	}
	return slices.ContainsFunc(others, func(other *draft.Part) bool {
		return other.Input.History && slices.ContainsFunc(other.Releases, isBehind)
	})
}

// addWhole adds a share to the project that its source as a whole is about.
func (n *namer) addWhole(s share, part *draft.Part) {
	in := part.Input
	name := cmp.Or(ownName(part), n.lone[loneKey(part)], in.Folder)
	if part.IsGuide && in.Home != "" {
		name = cmp.Or(ownName(part), n.lone[besideKey(part)], in.Folder)
	}
	id := config.MakeID(name)
	if rival := n.byID[id]; rival != nil && config.LosesLetters(name) && rival.called != name {
		id = config.HashedID(name)
	}
	shown := cmp.Or(wellKnownNames[id], name, id)
	if name == in.Folder && in.Project == "" && in.Own() && in.AtTop() && in.Repository != "" {
		shown = cmp.Or(wellKnownNames[id], path.Base(in.Repository)) // A clone's folder may be called anything.
	}
	if onlyMajor.MatchString(shown) && in.Project == "" && part.Repository != "" {
		shown = path.Base(path.Dir(part.Repository))
	}
	if isGeneric(shown) && in.Project == "" && in.AtTop() {
		shown = fullName(shown, part)
	}
	if in.Own() && !in.AtTop() && in.Project == "" && part.Project == "" && !in.Manifest.Private {
		shown = cmp.Or(in.Manifest.Name, shown)
	}
	entry := n.add(id, shown, s)
	entry.called = name
	isRoot := in.Searched != "" && in.Home == in.Searched || in.Own() && in.AtTop()
	entry.Main = entry.Main || s.shared || isRoot
}

func (n *namer) add(id, name string, s share) *Entry {
	entry := n.byID[id]
	if entry == nil {
		entry = &Entry{Project: &model.Project{ID: id}, Settings: n.settings.Project(id)}
		entry.Name = cmp.Or(entry.Settings.Name, name)
		if entry.Settings.ID == "" {
			entry.Settings = n.settings.Project(s.Input.Project)
		}
		n.byID[id] = entry
		n.entries = append(n.entries, entry)
	}
	entry.parts = append(entry.parts, s.Part)
	entry.Documents = append(entry.Documents, s.Input.Document)
	return entry
}

// ownName returns the project that a part was given to or that its content names, if any.
// A checkout's changelog that links to no repository is named after its folder.
func ownName(part *draft.Part) string {
	in := part.Input
	if in.Project != "" || part.Project != "" {
		return cmp.Or(in.Project, part.Project)
	}
	onlyByRemote := in.Checkout != nil && in.Linked == "" && part.Repository == in.Repository
	// At an old tag the links may name a former repository, and those of a guide lead to what users need.
	if part.Repository == "" || onlyByRemote || in.AtTags || part.IsGuide && in.Home != "" {
		return ""
	}
	return path.Base(part.Repository)
}

// loneKey is equal for the files of one source, and for those of one project's own changelog.
func loneKey(part *draft.Part) string {
	if part.Input.Searched != "" || part.Input.Own() && part.Input.AtTop() {
		return "home:" + part.Input.Home
	}
	return part.Input.Origin
}

// besideKey is equal for all the files of one folder's project, whichever sources they come from.
func besideKey(part *draft.Part) string { return "beside:" + part.Input.Home }

// loneNames gives, for each source whose files name just one project, that
// project: a file there with no links belongs to it too.
func loneNames(parts []*draft.Part) map[string]string {
	lone := map[string]string{}
	for _, part := range parts {
		name := ownName(part)
		for _, key := range []string{loneKey(part), besideKey(part)} {
			known, seen := lone[key]
			switch {
			case name != "" && !seen:
				lone[key] = name
			case name != "" && known != name:
				lone[key] = ""
			}
		}
	}
	return lone
}

// markFamilies says which projects are packages of one monorepo, or products of one source.
func markFamilies(entries []*Entry) {
	families := map[string][]*Entry{}
	for _, entry := range entries {
		first := entry.Documents[0]
		key := cmp.Or(first.Searched, first.Origin)
		if first.Checkout != nil && (first.Own() || entry.Member != "") {
			key = first.Checkout.Dir
		} else if entry.Member == "" && !entry.Main {
			continue
		}
		families[key] = append(families[key], entry)
	}
	for _, family := range families {
		for _, entry := range family {
			if len(family) > 1 {
				entry.Family = family[0].ID
			}
		}
	}
}
