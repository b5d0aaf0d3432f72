// Package feed writes the RSS 2.0 feeds.
package feed

import (
	"cmp"
	"slices"
	"time"

	"relnotes/internal/core/model"
	"relnotes/internal/core/parallel"
	"relnotes/internal/core/route"
	"relnotes/internal/output/asset"
	"relnotes/internal/site/labels"
)

// A feed tells of what is new; the pages hold the rest.
const (
	maxReleases      = 50
	maxGroupReleases = 20
)

// Site is what the feeds need to know of the site.
type Site struct {
	Title, Description, BaseURL string
	Labels                      *labels.Set
}

// Put adds the site's feed, and those of each project: its releases, its security fixes and each group's notes.
func Put(files *asset.Ledger, projects []*model.Project, site Site) error {
	products := parallel.Map(projects, newProduct)
	if err := site.whole(products).write(files); err != nil {
		return err
	}
	return parallel.Try(products, func(p *product) error {
		return cmp.Or(
			site.releases(p).write(files),
			site.security(p).write(files),
			parallel.Try(p.Groups, func(group *model.Group) error { return site.ofGroup(p, group).write(files) }),
		)
	})
}

func (s Site) whole(products []*product) *channel {
	title := cmp.Or(s.Title, s.Labels.T("feed_site", nil))
	c := s.newChannel("/", title, cmp.Or(s.Description, title))
	var releases []*model.Release
	owners := map[*model.Release]*product{}
	moments := map[*model.Release]time.Time{}
	// Taking turns keeps a project without dates from filling the feed alone.
	for place := range maxReleases {
		for _, p := range products {
			if place < len(p.recent) {
				release := p.recent[place]
				releases = append(releases, release)
				owners[release], moments[release] = p, p.moments[release]
			}
		}
	}
	slices.SortStableFunc(releases, func(a, b *model.Release) int { return moments[b].Compare(moments[a]) })
	for i, release := range releases {
		// A project without dates would never be among the most recent, so its newest release is always there.
		if i < maxReleases || moments[release].IsZero() && release == owners[release].recent[0] {
			c.addRelease(owners[release], release)
		}
	}
	return c
}

func (s Site) releases(p *product) *channel {
	name := labels.Values{"Project": p.Name}
	title, description := s.Labels.T("feed_releases", name), s.Labels.T("feed_releases_description", name)
	c := s.newChannel(route.Project(p.Project), title, description)
	for _, release := range p.recent[:min(len(p.recent), maxReleases)] {
		c.addRelease(p, release)
	}
	return c
}

func (c *channel) addRelease(p *product, release *model.Release) {
	title := p.Name + " " + release.Version.String()
	if release.Title != "" {
		title += ": " + release.Title
	}
	if release.Yanked {
		title = c.site.Labels.T("feed_yanked", labels.Values{"Title": title})
	}
	c.add(release.URL, title, release.URL, release, c.describeRelease(p, release))
}

func (s Site) ofGroup(p *product, group *model.Group) *channel {
	names := labels.Values{"Project": p.Name, "Group": group.Name}
	c := s.newChannel(group.URL, p.Name+": "+group.Name, s.Labels.T("feed_group_description", names))
	notesIn := map[*model.Release][]*model.Note{}
	var releases []*model.Release
	for release, notes := range model.ByRelease(group.Notes) {
		if release.IsOut() {
			notesIn[release] = notes
			releases = append(releases, release)
		}
	}
	p.sortRecentFirst(releases)
	for _, release := range releases[:min(len(releases), maxGroupReleases)] {
		notes, version := notesIn[release], release.Version.String()
		names["Version"] = version
		c.add(group.URL+"#"+version, s.Labels.T("feed_group_release", names), notes[0].URL, release, c.list(p, notes))
	}
	return c
}
