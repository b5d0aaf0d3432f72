package catalog

import (
	"slices"
	"time"

	"relnotes/internal/core/model"
)

func isUnnumbered(release *model.Release) bool { return release.Post != nil && release.Post.Unnumbered }

// placePosts moves each post that is named by its date to that date's place among releases that are
// sorted by version. As a version, 2024-04-02 would be above them all.
func placePosts(project *model.Project) {
	var posts, others []*model.Release
	for _, release := range project.Releases {
		if isUnnumbered(release) {
			posts = append(posts, release)
		} else {
			others = append(others, release)
		}
	}
	slices.SortStableFunc(posts, func(a, b *model.Release) int { return publication(b).Compare(publication(a)) })
	var placed []*model.Release
	for _, release := range others {
		for len(posts) > 0 && isAfter(posts[0], release) {
			placed, posts = append(placed, posts[0]), posts[1:]
		}
		placed = append(placed, release)
	}
	project.Releases = slices.Concat(placed, posts)
}

// publication returns when a post came out: at the start of its day, unless it gives the time.
func publication(post *model.Release) time.Time {
	if !post.Time.IsZero() {
		return post.Time
	}
	day, _ := time.Parse(time.DateOnly, post.Date) // A post that has no version has a date.
	return day
}

// isAfter counts a numbered release with no date as older, since nothing shows it to be newer.
func isAfter(post, release *model.Release) bool {
	if !release.Version.Numbered() {
		return release.Version.IsUnversioned()
	}
	return post.Date > release.Date
}
