package fragments

import (
	"context"
	"errors"
	"maps"
	"path"
	"slices"
	"strings"

	"relnotes/internal/core/diag"
	"relnotes/internal/core/model"
	"relnotes/internal/input/git"
	"relnotes/internal/input/layout"
	"relnotes/internal/input/tags"
)

// arrival is how a note came into a release.
type arrival struct {
	commit string
	// name is its file, and blob is what that held in the release.
	name, blob string
}

// arrivals returns the notes that each release brought, by their ids. A note is in each release
// that changes it and contains no other that does, so a backport is in one release of each branch.
func (c *renoConfig) arrivals(ctx context.Context, f *folder, releases *tags.Assignment) ([]map[string]arrival, error) {
	checkout := f.host.Checkout
	home, _ := layout.Within(checkout.Dir, f.dir)
	commits := releases.Commits()
	commits = commits[:releases.Head()]
	changes, err := checkout.Changes(ctx, slices.Concat(commits...), path.Join(home, c.NotesDir))
	arrivals := make([]map[string]arrival, len(commits))
	holders := map[string][]int{}
	for release := range commits {
		arrivals[release] = map[string]arrival{}
		for _, commit := range slices.Backward(commits[release]) {
			for _, change := range changes[commit] {
				if !c.isNote(change.Path) || change.Blob == "" {
					continue
				}
				id := renoID(change.Path)
				// A shallow clone's first commit seems to bring all the notes of the releases before it.
				a := arrival{name: strings.TrimPrefix(change.Path, home+"/"), blob: change.Blob}
				if earlier, known := arrivals[release][id]; known {
					a.commit = earlier.commit
				} else if len(commit.Parents) > 0 || !checkout.Shallow() {
					a.commit = commit.ID
				}
				arrivals[release][id], holders[id] = a, append(holders[id], release)
			}
		}
	}
	for release, own := range arrivals {
		maps.DeleteFunc(own, func(id string, _ arrival) bool {
			return slices.ContainsFunc(holders[id], func(other int) bool { return releases.Contains(release, other) })
		})
	}
	return arrivals, err
}

// releasedIDs returns the notes that the releases under the checked-out commit have.
func (c *renoConfig) releasedIDs(ctx context.Context, f *folder) (map[string]bool, error) {
	checkout := f.host.Checkout
	if checkout == nil {
		return nil, errors.New("this is in no Git repository")
	}
	set, err := tags.Read(ctx, checkout)
	if err != nil {
		return nil, err
	}
	home, _ := layout.Within(checkout.Dir, f.dir)
	series := set.Named(tags.PackageNames(layout.ReadManifest(f.dir).Name, home)...)
	if f.dir == checkout.Dir || len(series) == 0 {
		series = set.OfWhole(func(string) bool { return false }, f.host.Manifest.Name)
	}
	if len(series) == 0 && checkout.Shallow() {
		return nil, errors.New("this clone is shallow; " + git.Deepen)
	}
	graph, err := checkout.Graph(ctx, series.Tips())
	if err != nil {
		return nil, err
	}
	releases := tags.Assign(graph, series)
	arrivals, err := c.arrivals(ctx, f, releases)
	released := map[string]bool{}
	for release, own := range arrivals {
		for id := range own {
			released[id] = released[id] || releases.Contains(releases.Head(), release)
		}
	}
	return released, err
}

// Released returns the sections that reno's notes in dir give to each tagged release, or nil where reno is not used.
// As in reno, a note says what it says today, and one that was deleted is gone. A note of another branch
// says what it said there.
func Released(
	ctx context.Context, dir string, host Host, releases *tags.Assignment,
) ([][]*model.Section, diag.List, error) {
	f := open(dir, host)
	defer f.close()
	config := openReno(f)
	if config == nil {
		return nil, nil, nil
	}
	arrivals, err := config.arrivals(ctx, f, releases)
	if errors.Is(err, git.ErrTreeless) {
		f.warn(config.NotesDir, 0, err)
		return nil, f.findings, nil
	}
	if err != nil {
		return nil, nil, err
	}
	files := config.files(f)
	isToday := func(release int) bool { return len(files) > 0 && releases.Contains(releases.Head(), release) }
	var wanted []string
	for release, own := range arrivals {
		for _, a := range own {
			if !isToday(release) {
				wanted = append(wanted, a.blob)
			}
		}
	}
	blobs, err := host.Checkout.Files(ctx, wanted)
	if err != nil {
		return nil, nil, err
	}

	entries := make([][]entry, len(arrivals))
	for release, own := range arrivals {
		for _, id := range slices.SortedFunc(maps.Keys(own), func(a, b string) int {
			return strings.Compare(own[a].name, own[b].name)
		}) {
			a := own[id]
			var text string
			var ok bool
			switch {
			case a.commit == "":
			case blobs[a.blob] != nil && !isToday(release):
				text, ok = f.decode(a.name, blobs[a.blob])
			case files[id] != "":
				a.name = files[id]
				text, ok = f.text(a.name)
			case !isToday(release):
				f.warn(a.name, 0, "this clone lacks the note; "+git.Refetch)
			}
			if ok {
				entries[release] = append(entries[release], config.entries(f, a.name, text, a.commit)...)
			}
		}
	}
	sections := make([][]*model.Section, len(arrivals))
	for release := range sections {
		b := config.batch()
		for _, part := range releases.WithPrereleases(release) {
			b.entries = append(b.entries, entries[part]...)
		}
		sections[release], _ = f.sections(b)
	}
	return sections, f.findings, nil
}
