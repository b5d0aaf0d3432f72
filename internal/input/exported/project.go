package exported

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"time"

	"relnotes/internal/config"
	"relnotes/internal/core/model"
	"relnotes/internal/core/schema"
	"relnotes/internal/core/version"
	"relnotes/internal/input/charset"
	"relnotes/internal/input/markdown"
	"relnotes/internal/input/reader/goapi"
)

// restoring is a project whose releases are being filled. The JSON may be anyone's, so
// whatever becomes a path or a link is checked, and control characters are replaced.
type restoring struct {
	*model.Project
	// hasAnchors is set when the JSON has all the anchors of a note, and not only its id.
	hasAnchors bool
	groupNames map[string]string
	byVersion  map[string]*model.Release
	files      map[string]*model.File
}

// newRestoring returns a project whose releases, newest first, have no text yet.
func newRestoring(about schema.About, heads []schema.Head, anew bool) (*restoring, error) {
	if err := config.CheckID(about.ID); err != nil {
		return nil, err
	}
	if len(heads) == 0 {
		return nil, errors.New("it has no releases")
	}
	r := &restoring{
		Project: &model.Project{
			ID: about.ID, Name: charset.Clean(cmp.Or(about.Name, about.ID)), Repository: web(about.Repository),
			Style: styleOf(about), Restored: heads[0].BuildsOn != nil && !anew,
		},
		hasAnchors: heads[0].BuildsOn != nil, groupNames: about.GroupNames,
		byVersion: map[string]*model.Release{}, files: map[string]*model.File{},
	}
	if r.Restored {
		r.History, r.HistoryInferred = about.History, about.HistoryInferred
	}
	if err := r.addReleases(heads); err != nil {
		return nil, err
	}
	var err error
	r.Intro, err = r.sections(schema.Release{Prose: about.Prose, Sections: about.Sections}, r.Releases[0].Source)
	r.addRecords(about.Records)
	return r, cmp.Or(err, r.addLifecycle(about.Lifecycle))
}

// styleOf goes by the id where the JSON does not say, as the projects that have a style of their own are named after it.
func styleOf(about schema.About) model.Style {
	style := cmp.Or(about.Style, model.Style(about.ID))
	if style.Traits() == (model.Traits{}) {
		return model.General
	}
	return style
}

func web(address string) string {
	if !markdown.Web(address) {
		return ""
	}
	return address
}

func (r *restoring) position(at schema.Source) model.Position {
	name := charset.Clean(at.File)
	if r.files[name] == nil {
		r.files[name] = &model.File{Name: name, Path: name}
	}
	return model.Position{File: r.files[name], Line: at.Line}
}

func (r *restoring) addReleases(heads []schema.Head) error {
	var versions []version.Version
	for _, head := range heads {
		parsed, err := r.parseVersion(head)
		if err != nil {
			return err
		}
		versions = append(versions, parsed)
	}
	versions = version.Settle(versions)
	r.Releases = make([]*model.Release, len(heads))
	// From the oldest on, a release can only build on an earlier one.
	for i, head := range slices.Backward(heads) {
		release, err := r.release(head, versions[i])
		if err != nil {
			return err
		}
		release.Order = len(heads) - 1 - i
		r.Releases[i], r.byVersion[head.Version] = release, release
	}
	return nil
}

func (r *restoring) parseVersion(head schema.Head) (version.Version, error) {
	for _, special := range []version.Version{version.Unreleased, version.Unversioned} {
		if head.Version == special.String() {
			return special, nil
		}
	}
	scheme := r.Style.Scheme()
	if head.Debian {
		scheme = version.Debian
	}
	parsed, ok := version.Parse(head.Version, scheme)
	if !ok {
		parsed, ok = version.Parse("v"+head.Version, scheme) // a lone number is a version only so
	}
	if !ok {
		return parsed, fmt.Errorf("%q is not a version", head.Version)
	}
	return parsed, nil
}

func (r *restoring) release(head schema.Head, v version.Version) (*model.Release, error) {
	if head.Prerelease && !v.Prerelease() {
		v = v.AsPrerelease()
	}
	if head.Renumbered {
		v = v.AsRenumbered()
	}
	release := &model.Release{
		Version: v, Title: charset.Clean(head.Title), Yanked: head.Yanked, Waiting: head.Waiting,
		FromCommits: head.FromCommits, Missing: head.Missing, Aside: head.Aside, Late: head.Late,
		Source: r.position(head.Source),
	}
	if head.Date != nil && head.DateFrom != nil {
		if _, err := time.Parse(time.DateOnly, *head.Date); err != nil {
			return nil, fmt.Errorf("the date of %s is %q, and not YYYY-MM-DD", head.Version, *head.Date)
		}
		release.Date, release.DateFrom = *head.Date, *head.DateFrom
		release.Time, _ = time.Parse(time.RFC3339, head.Time) // most releases have none
	}
	if parents := r.named(head.BuildsOn); len(parents) > 0 && r.Restored {
		release.Parent, release.Merged = parents[0], parents[1:]
	}
	if head.Tag != nil {
		release.Tag = &model.Tag{Name: charset.Clean(head.Tag.Name), Date: head.Tag.Date}
	}
	if post := head.Post; post != nil {
		release.Post = &model.Post{
			Description: charset.Clean(post.Description), Tags: cleaned(post.Tags), Unnumbered: post.Unnumbered,
			Source: release.Source,
		}
	}
	return release, nil
}

// named returns the releases that have some versions. An export of one release names others that it lacks.
func (r *restoring) named(versions []string) []*model.Release {
	releases := schema.Each(versions, func(text string) *model.Release { return r.byVersion[text] })
	return slices.DeleteFunc(releases, func(release *model.Release) bool { return release == nil })
}

func (r *restoring) addRecords(records []*model.Record) {
	for _, record := range records {
		if record != nil {
			record.URLs = slices.DeleteFunc(record.URLs, func(address string) bool { return !markdown.Web(address) })
			r.Records = append(r.Records, record)
		}
	}
}

func (r *restoring) addLifecycle(tables *schema.Lifecycle) error {
	if tables == nil {
		return nil
	}
	r.Lifecycle = model.Lifecycle{HasAPIs: tables.HasAPIs, HasGates: tables.HasGates, OtherProducts: tables.OtherProducts}
	for _, e := range tables.Events {
		parsed, ok := version.Parse(e.Version, version.Semantic)
		if !ok {
			return fmt.Errorf("%q is not a version", e.Version)
		}
		r.Lifecycle.Events = append(r.Lifecycle.Events, &model.Event{
			Name: e.Name, Gate: e.Gate, Kind: e.Kind, Type: e.Type, Version: parsed,
			Replacement: e.Replacement, Default: e.Default, New: e.New, Source: r.position(e.Source),
		})
	}
	return nil
}

func (r *restoring) finish() *model.Project {
	var symbols []*model.Note
	for _, release := range slices.Backward(r.Releases) {
		for _, note := range release.Notes {
			if note.Symbol != nil {
				symbols = append(symbols, note)
			}
		}
	}
	goapi.Restore(symbols)
	return r.Project
}
