package catalog

import (
	"fmt"

	"relnotes/internal/core/model"
)

// joinRepeats shows equal notes of a release once, with the links and the authors of all. Under different headings
// the same words may tell of different changes, as "Added" and "Removed" do, and stay apart.
func joinRepeats(project *model.Project) {
	if project.Style != model.General {
		return
	}
	for _, release := range project.Releases {
		first := map[string]*model.Note{}
		for _, section := range release.Sections {
			kept := section.Items[:0]
			for _, item := range section.Items {
				if item.Note == nil {
					kept = append(kept, item)
					continue
				}
				key := fmt.Sprint(item.Note.Headings, item.Note.Kind, item.Note.GroupSlugs(), item.Note.Markdown)
				if earlier := first[key]; earlier != nil {
					absorb(earlier, item.Note)
					continue
				}
				first[key], kept = item.Note, append(kept, item)
			}
			section.Items = kept
		}
	}
}

func absorb(note, repeat *model.Note) {
	for _, link := range repeat.Links {
		note.AddLink(link)
	}
	for _, ref := range repeat.Refs {
		note.AddRef(ref)
	}
	for _, author := range repeat.Authors {
		note.AddAuthor(author)
	}
	note.ActionRequired = note.ActionRequired || repeat.ActionRequired
	note.Chore = note.Chore && repeat.Chore
	if a, b := note.Commit, repeat.Commit; a != nil && b != nil {
		// A cherry-pick of one of two commits is no copy of both.
		note.Commit = &model.Commit{ID: a.ID, Patch: a.Patch + " " + b.Patch, Undone: a.Undone && b.Undone}
	}
}
