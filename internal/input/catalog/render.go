package catalog

import (
	"slices"
	"strings"

	"relnotes/internal/config"
	"relnotes/internal/core/diag"
	"relnotes/internal/core/memo"
	"relnotes/internal/core/model"
	"relnotes/internal/core/parallel"
	"relnotes/internal/core/route"
	"relnotes/internal/input/footnote"
	"relnotes/internal/input/markdown"
	"relnotes/internal/input/reader/draft"
	"relnotes/internal/output/asset"
)

// placedText is the text of a note or of prose, with where it stands.
type placedText struct {
	*model.Text
	at model.Position
}

// renderTexts gives every text its HTML and plain forms, every note its advisories, and the project its media.
func renderTexts(project *model.Project, parts []*draft.Part, settings config.Config, diagnostics *diag.List) {
	scopes := [][]*model.Section{project.Intro}
	for _, release := range project.Releases {
		scopes = append(scopes, release.Sections)
	}
	footnote.Move(scopes)

	var notes []*model.Note
	var texts []placedText
	for _, section := range slices.Concat(scopes...) {
		for _, item := range section.Items {
			text, at := item.Text()
			if text.HTML != "" { // its reader has rendered it
				continue
			}
			texts = append(texts, placedText{text, at})
			if item.Note != nil {
				notes = append(notes, item.Note)
			}
		}
	}
	shelf := newShelf(project, parts, settings)
	parallel.Each(alike(project, texts), func(b *batch) { b.render(shelf) })
	for _, release := range project.Releases {
		finishTitles(release)
		shelf.takeCover(release)
	}
	shelf.finish(diagnostics)
	for _, note := range notes {
		findAdvisories(note)
	}
}

// batch is texts that are rendered the same way. Most stand in several releases.
type batch struct {
	texts      []placedText
	footnoteID string
	// isPlain is set when it has no footnote and no image, and so renders the same wherever it stands.
	isPlain bool
}

var keptTexts = memo.New[string, model.Text]()

func alike(project *model.Project, texts []placedText) []*batch {
	var batches []*batch
	shared := map[string]*batch{}
	ids := route.Names{}
	for _, text := range texts {
		b := shared[text.Markdown]
		if b == nil {
			b = &batch{}
			batches = append(batches, b)
		}
		b.texts = append(b.texts, text)
		if strings.Contains(text.Markdown, "[^") {
			// A hash keeps the id as it is when a new release is added above.
			b.footnoteID = ids.Claim(asset.Hash([]byte(project.ID + text.Markdown)))
		} else if !markdown.MayShowMedia(text.Markdown) {
			shared[text.Markdown], b.isPlain = b, true
		}
	}
	return batches
}

func (b *batch) render(shelf *shelf) {
	first := b.texts[0]
	options := markdown.Options{
		ID:    b.footnoteID,
		Media: func(address string) *model.Media { return shelf.take(address, first.at) },
	}
	render := func() model.Text { return options.Render(first.Markdown) }
	var rendered model.Text
	if b.isPlain {
		rendered = keptTexts.Get(first.Markdown, render)
	} else {
		rendered = render()
	}
	for _, text := range b.texts {
		*text.Text = rendered
	}
}

// finishTitles replaces the emoji codes in a release's titles, which the readers left as typed, and drops comments.
func finishTitles(release *model.Release) {
	release.Title = markdown.Emojis(markdown.Uncomment(release.Title))
	if release.Post != nil {
		release.Post.Description = markdown.Emojis(markdown.Uncomment(release.Post.Description))
	}
	for _, section := range release.Sections {
		if shown := markdown.Emojis(section.Title); shown != section.Title {
			section.Heading, section.Title = section.Title, shown
		}
		for _, item := range section.Items {
			if item.Note != nil {
				item.Note.Section = markdown.Emojis(item.Note.Section)
			}
		}
	}
}
