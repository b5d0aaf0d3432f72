package fragments

import (
	"cmp"
	"context"
	"errors"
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
	id     string
	commit *git.Commit
	// name is its file, and blob is what that held in the release.
	name, blob string
}

// arrivals returns the notes that each tagged release brought, by name. A note is in each release
// that changes it and contains no other that does, so a backport is in one release of each branch.
func (c *renoConfig) arrivals(ctx context.Context, f *folder, releases *tags.Assignment) ([][]arrival, error) {
	home, _ := layout.Within(f.host.Checkout.Dir, f.dir)
	commits := releases.Commits()[:releases.Head()]
	changes, err := f.host.Checkout.Changes(ctx, slices.Concat(commits...), path.Join(home, c.NotesDir))
	changed := make([]map[string]arrival, len(commits))
	holders := map[string][]int{}
	for release := range commits {
		changed[release] = map[string]arrival{}
		for _, commit := range slices.Backward(commits[release]) {
			for _, change := range changes[commit] {
				if id := renoID(change.Path); c.isNote(change.Path) && change.Blob != "" {
					first := cmp.Or(changed[release][id].commit, commit)
					changed[release][id] = arrival{id, first, strings.TrimPrefix(change.Path, home+"/"), change.Blob}
					holders[id] = append(holders[id], release)
				}
			}
		}
	}
	arrivals := make([][]arrival, len(commits))
	for release, own := range changed {
		for id, a := range own {
			if !slices.ContainsFunc(holders[id], func(other int) bool { return releases.Contains(release, other) }) {
				arrivals[release] = append(arrivals[release], a)
			}
		}
		slices.SortFunc(arrivals[release], func(a, b arrival) int { return strings.Compare(a.name, b.name) })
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
	released, checkedOut := map[string]bool{}, releases.CheckedOut()
	for _, a := range slices.Concat(arrivals...) {
		released[a.id] = released[a.id] || checkedOut[a.commit]
	}
	return released, err
}

// Released returns the sections that reno's notes in dir give to each tagged release, or nil where reno is not used.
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
	entries, err := config.readArrivals(ctx, f, arrivals, releases.CheckedOut())
	if err != nil {
		return nil, nil, err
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

// readArrivals returns the entries of each release. As in reno, a note says what it says today,
// and one that was deleted is gone. A note of another branch says what it said there.
func (c *renoConfig) readArrivals(
	ctx context.Context, f *folder, arrivals [][]arrival, checkedOut map[*git.Commit]bool,
) ([][]entry, error) {
	var elsewhere []string
	for _, a := range slices.Concat(arrivals...) {
		if !checkedOut[a.commit] {
			elsewhere = append(elsewhere, a.blob)
		}
	}
	blobs, err := f.host.Checkout.Files(ctx, elsewhere)
	if err != nil && !errors.Is(err, git.ErrBlobless) { // Each note that is lacking gets its warning below.
		return nil, err
	}
	files := c.files(f)
	entries := make([][]entry, len(arrivals))
	for release, own := range arrivals {
		for _, a := range own {
			text, ok := "", false
			switch {
			case len(a.commit.Parents) == 0 && f.host.Checkout.Shallow():
				// A shallow clone's first commit seems to bring the notes of all the releases before it.
			case !checkedOut[a.commit] && blobs[a.blob] != nil:
				text, ok = f.decode(a.name, blobs[a.blob])
			case files[a.id] != "":
				a.name = files[a.id]
				text, ok = f.text(a.name)
			case !checkedOut[a.commit]:
				f.warn(a.name, 0, "this clone lacks the note; "+git.Refetch)
			}
			if ok {
				entries[release] = append(entries[release], c.entries(f, a.name, text, a.commit.ID)...)
			}
		}
	}
	return entries, nil
}
