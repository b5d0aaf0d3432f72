package catalog

import (
	"relnotes/internal/core/model"
	"relnotes/internal/input/reader/credit"
)

// completeLinks gives a bare #12 or @name its address, if the repository is known.
func completeLinks(note *model.Note, repository string) {
	if repository != "" {
		credit.Complete(note, repository)
	}
}
