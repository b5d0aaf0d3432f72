package catalog

import (
	"slices"

	"relnotes/internal/core/diag"
	"relnotes/internal/core/model"
	"relnotes/internal/input/reader/draft"
)

// settleWaiting takes what is not out yet from the projects that do not ask for it, and drops those
// that are then empty. It fails if nothing is left.
func settleWaiting(entries []*Entry, unreleased bool, diagnostics *diag.List) ([]*Entry, error) {
	var kept []*Entry
	var example *model.Release
	for _, entry := range entries {
		asked := unreleased || entry.Settings.Unreleased
		entry.keepIfNeverTagged(asked)
		if !asked {
			for _, release := range entry.withhold() {
				const message = "%s is not out yet, and is left out; --unreleased takes it"
				diagnostics.Note(release.Source.File.Path, release.Source.Line, "waiting", message, release.Version)
				example = release
			}
		}
		if len(entry.parts) > 0 {
			kept = append(kept, entry)
		}
	}
	if len(kept) == 0 && example != nil {
		const message = "%s is not out yet, and there is nothing else to publish; --unreleased takes it"
		return nil, diag.Errorf(example.Source.File.Path, example.Source.Line, message, example.Version)
	}
	return kept, nil
}

// keepIfNeverTagged lets the commits of a repository that has no version tag be its site. A shallow
// clone may only lack the tags, so its commits stay in.
func (e *Entry) keepIfNeverTagged(asked bool) {
	part := e.parts[0]
	release := part.Releases[0]
	if len(e.parts) > 1 || !part.Input.History || len(part.Input.Tagged) > 0 {
		return
	}
	release.Waiting = false
	if part.Input.Checkout.Shallow() && !asked {
		release.Sections = nil
	}
}

// withhold takes out the releases that are only waiting, and returns them.
func (e *Entry) withhold() []*model.Release {
	var withheld []*model.Release
	for _, part := range e.parts {
		var out []*model.Release
		for _, release := range part.Releases {
			if release.Waiting {
				withheld = append(withheld, release)
			} else {
				out = append(out, release)
			}
		}
		part.Releases = out
	}
	e.parts = slices.DeleteFunc(e.parts, func(part *draft.Part) bool { return len(part.Releases) == 0 })
	return withheld
}
