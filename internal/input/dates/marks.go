package dates

import (
	"context"
	"slices"

	"relnotes/internal/core/model"
	"relnotes/internal/input/git"
	"relnotes/internal/input/tags"
)

// mark gives each release its tag and, unless the config names another source of dates, that tag's date.
func (r *resident) mark() {
	byKey := r.series.ByKey()
	for _, release := range slices.Backward(r.Releases) {
		tag, found := byKey[release.Version.Key()]
		if !found {
			continue
		}
		r.marked, r.marks = append(r.marked, release), append(r.marks, tag)
		release.Tag = &model.Tag{Name: tag.Name, Date: tag.Date}
		if r.Settings.DatesSource() != "" || tag.Date == "" {
			continue
		}
		if release.Date == "" {
			release.Date, release.DateFrom = tag.Date, model.FromTag
		}
		if release.Date == tag.Date && release.Time.IsZero() {
			release.Time = tag.Time
		}
	}
}

// descend says what each tagged release builds on. A shallow clone cannot tell.
func descend(ctx context.Context, checkout *git.Checkout, residents []*resident) error {
	var tips []git.Tag
	for _, r := range residents {
		tips = append(tips, r.marks.Tips()...)
	}
	if len(tips) == 0 || checkout.Shallow() {
		return nil
	}
	graph, err := checkout.Graph(ctx, tips)
	if err != nil {
		return err
	}
	for _, r := range residents {
		if len(r.marks) > 0 {
			r.descend(tags.Assign(graph, r.marks))
		}
	}
	return nil
}

func (r *resident) descend(assignment *tags.Assignment) {
	r.GitHistory = true
	for i, release := range r.marked {
		for _, base := range assignment.BuildsOn(i) {
			release.Tag.BuildsOn = append(release.Tag.BuildsOn, r.marked[base])
		}
	}
}
