package export

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"relnotes/internal/core/model"
	"relnotes/internal/core/route"
	"relnotes/internal/core/schema"
	"relnotes/internal/output/asset"
)

// Site is what llms.txt says of a site besides its projects.
type Site struct {
	Title, Description, BaseURL string
}

// address returns a URL that starts at the site's root as one that works from llms.txt.
func (s Site) address(inSite string) string { return s.BaseURL + inSite[1:] }

// PutIndex adds the list of a site's projects, and llms.txt, which tells a program how to ask the site what changed.
func PutIndex(files *asset.Ledger, projects []*model.Project, site Site) {
	putJSON(files, "/", schema.Site{Schema: schema.Version, Projects: schema.Each(projects, hostedOf)})
	var d document
	d.heading(1, literal(site.Title))
	d.add("> " + literal(cmp.Or(site.Description, "Release notes, as pages, as Markdown and as JSON.")))
	d.add("Each release is at `PROJECT/VERSION/index.md` as Markdown, and at `PROJECT/VERSION/index.json` as JSON. " +
		"`PROJECT/index.json` lists a project's releases, and in `builds_on` those that each one contains.")
	d.add("To learn what changed between two versions, give a project's address to `relnotes diff`. " +
		"It fetches the releases of that range, counts a backport once, and puts what breaks first:")
	d.add("```sh\n" + site.exampleCommand(projects[0]) + "\n```")
	if !strings.Contains(site.BaseURL, "://") {
		d.add("SITE is the address of the folder that holds this file.")
	}
	d.add("`--only action` keeps what breaks or may break, `--only security` the security fixes, and `--format json` " +
		"prints JSON. `--affects PATH` finds the changes that name something in your own code or configuration.")
	d.add("Without relnotes, read each release after the installed one, up to the wanted one. In the JSON, " +
		"`action_required` marks what its author calls breaking, and `may_break` what its wording suggests.")
	for _, project := range projects {
		d.heading(2, literal(project.Name))
		d.add(site.listOf(project))
	}
	files.Put("llms.txt", []byte(d.String()))
}

func hostedOf(project *model.Project) schema.Hosted {
	return schema.Hosted{ID: project.ID, Name: project.Name, URL: route.Project(project)}
}

func (s Site) exampleCommand(project *model.Project) string {
	from, latest := "FROM", project.Latest()
	if latest.Parent != nil {
		from = latest.Parent.Version.String()
	}
	source := "SITE" + route.Project(project)
	if strings.Contains(s.BaseURL, "://") {
		source = s.address(route.Project(project))
	}
	return fmt.Sprintf("relnotes diff %s %s %s", from, latest.Version, source)
}

func (s Site) listOf(project *model.Project) string {
	const maxListed = 10
	lines := []string{fmt.Sprintf("- [All releases](%sindex.json): %d, of which %s is the latest",
		s.address(route.Project(project)), len(project.Releases), literal(project.Latest().Version.String()))}
	out := slices.DeleteFunc(slices.Clone(project.Releases), func(r *model.Release) bool { return !r.IsOut() })
	for _, release := range out[:min(len(out), maxListed)] {
		line := fmt.Sprintf("- [%s](%sindex.md)", literal(release.Version.String()), s.address(release.URL))
		if release.Date != "" {
			line += ": " + release.Date
		}
		lines = append(lines, line)
	}
	return strings.Join(lines, "\n")
}
