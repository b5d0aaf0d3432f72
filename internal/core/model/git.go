package model

// Tag is the Git tag that marks a release.
type Tag struct {
	Name string
	Date string // YYYY-MM-DD, or empty
	// BuildsOn holds the nearest lower tagged releases that it contains, highest first. It contains
	// all that they build on in turn. It is known only if the project has GitHistory.
	BuildsOn []*Release
}

// Commit is the commit that a note was read from.
type Commit struct {
	ID string
	// Patch is equal for two notes just when Git shows that one is a copy of the other, as a cherry-pick is.
	Patch string
	// Undone is set when the note stands for a change and its revert, and so changes and fixes nothing.
	Undone bool
}
