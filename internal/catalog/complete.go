package catalog

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"

	"relnotes/internal/markdown"
	"relnotes/internal/model"
	"relnotes/internal/parallel"
)

var cveID = regexp.MustCompile(`(?i)\bCVE-\d{4}-\d{4,}`)

// render gives every text its HTML and plain forms, and every note its CVEs.
// Most texts stand in several releases, and are rendered once.
func render(project *model.Project) {
	var notes []*model.Note
	alike := map[string][]*model.Text{}
	gather := func(sections []*model.Section) {
		for _, section := range sections {
			for _, item := range section.Items {
				switch {
				case item.Prose != nil:
					alike[item.Prose.Markdown] = append(alike[item.Prose.Markdown], &item.Prose.Text)
				case item.Note.HTML == "":
					alike[item.Note.Markdown] = append(alike[item.Note.Markdown], &item.Note.Text)
					notes = append(notes, item.Note)
				}
			}
		}
	}
	gather(project.Intro)
	for _, release := range project.Releases {
		gather(release.Sections)
	}
	parallel.Each(slices.Collect(maps.Values(alike)), func(texts []*model.Text) {
		rendered := model.Text{Markdown: texts[0].Markdown}
		rendered.HTML, rendered.Plain = markdown.Render(rendered.Markdown)
		for _, text := range texts {
			*text = rendered
		}
	})
	for _, note := range notes {
		note.CVEs = cvesOf(note)
	}
}

// cvesOf returns the CVEs that a note names. For an advisory they are those in its title alone.
func cvesOf(note *model.Note) []string {
	text := strings.Join(note.Refs, " ")
	if note.Advisory == nil {
		text += " " + note.Plain
	}
	if !strings.Contains(text, "CVE-") && !strings.Contains(text, "cve-") {
		return nil
	}
	var ids []string
	for _, id := range cveID.FindAllString(text, -1) {
		if id = strings.ToUpper(id); !slices.Contains(ids, id) {
			ids = append(ids, id)
		}
	}
	return ids
}

// completeLinks gives a bare #12 or @name its address, if the repository is known.
func completeLinks(note *model.Note, repository string) {
	if repository == "" {
		return
	}
	for i, link := range note.Links {
		kind, number, _ := strings.Cut(link.Ref, "-")
		switch {
		case link.URL != "":
		case link.Ref == "" && !strings.HasPrefix(link.Label, "#"):
			note.Links[i].URL = repository + "/commit/" + link.Label
		case strings.HasPrefix(link.Label, "!"):
			note.Links[i].URL = repository + "/-/merge_requests/" + number
		case kind == "pr" && !strings.Contains(repository, "gitlab"): // GitHub redirects if it is an issue after all
			note.Links[i].URL = repository + "/pull/" + number
		case kind == "pr", kind == "issue":
			note.Links[i].URL = repository + "/issues/" + number
		}
	}
	if host := strings.Join(strings.SplitN(repository+"///", "/", 4)[:3], "/"); strings.Contains(host, "git") {
		for i, author := range note.Authors {
			note.Authors[i].URL = cmp.Or(author.URL, host+"/"+author.Label)
		}
	}
}

// inheritGroups gives a final release's notes the SIGs that the same PRs carry in its pre-releases.
func inheritGroups(project *model.Project) {
	tagged := map[string][]model.GroupName{}
	for _, release := range slices.Backward(project.Releases) {
		for _, note := range release.Notes {
			for _, ref := range note.Refs {
				key := release.Version.Line() + " " + ref
				if release.Version.Prerelease() {
					tagged[key] = append(tagged[key], note.Groups...)
					continue
				}
				for _, group := range tagged[key] {
					group.Inherited = true
					note.AddGroup(group)
				}
			}
		}
		if !release.Version.Prerelease() {
			clear(tagged)
		}
	}
}

// gatherGroups returns the project's groups. Each goes by its newest spelling.
func gatherGroups(project *model.Project) []*model.Group {
	bySlug := map[string]*model.Group{}
	for note := range project.Notes() {
		for _, name := range note.Groups {
			if bySlug[name.Slug] == nil {
				bySlug[name.Slug] = &model.Group{Slug: name.Slug, Name: name.Name}
			}
			bySlug[name.Slug].Notes = append(bySlug[name.Slug].Notes, note)
		}
	}
	return slices.SortedFunc(maps.Values(bySlug), func(a, b *model.Group) int { return cmp.Compare(a.Slug, b.Slug) })
}
