// Package kotlin reads changelogs in the Kotlin style: bullets that start with
// tracker ids, under headings that name a component or a kind.
package kotlin

import (
	"regexp"
	"slices"
	"strings"

	"relnotes/internal/core/model"
	"relnotes/internal/core/version"
	"relnotes/internal/input/markdown"
	"relnotes/internal/input/reader/credit"
	"relnotes/internal/input/reader/draft"
	"relnotes/internal/input/reader/heading"
)

// Format is the Kotlin ChangeLog.
var Format = draft.Format{Claims: claims, Read: draft.Separately(read)}

const tracker = "https://youtrack.jetbrains.com/issue/"

var kinds = []struct {
	pattern *regexp.Regexp
	meaning draft.Meaning
}{
	{regexp.MustCompile(`(?i)^(?:(?:general |other )?(?:bug ?)?fixes|(?:issues|bugs) fixed|fixed issues|bugs)$`),
		draft.Meaning{Kind: model.Bug}},
	{regexp.MustCompile(`(?i)^(?:new )?features?$`), draft.Meaning{Kind: model.Feature}},
	{regexp.MustCompile(`(?i)^performance(?: improvements?| issues)?$`), draft.Meaning{Kind: model.Performance}},
	{regexp.MustCompile(`(?i)^deprecations?$`), draft.Meaning{Kind: model.Deprecation}},
	{regexp.MustCompile(`(?i)^known issues$`), draft.Meaning{Kind: model.KnownIssue}},
	{regexp.MustCompile(`(?i)^(?:breaking|incompatible) changes$`), draft.Meaning{ActionRequired: true}},
}

var otherFiles = regexp.MustCompile(`(?i)^(?:recent|previous|older) (?:change ?logs|releases)`)

// Shaped reports whether a block is a bullet that starts with one of Kotlin's own ids.
func Shaped(block markdown.Block) bool {
	if block.Kind != markdown.Item {
		return false
	}
	ids, _ := leadingIDs(block.Text)
	return len(ids) > 0 && strings.HasPrefix(ids[0].Label, "KT")
}

func claims(input *draft.Input) bool {
	items, tracked, own := 0, 0, 0
	for _, block := range input.Blocks {
		if block.Kind == markdown.Item {
			items++
			if attributed(block.Text) {
				tracked++
			}
			if Shaped(block) {
				own++
			}
		}
	}
	if own*4 > items || tracked*2 <= items {
		return own*4 > items
	}
	for _, start := range heading.Find(input.Blocks, version.Kotlin) {
		if start.Dated() { // Keep a Changelog, with a tracker
			return false
		}
	}
	return true
}

func read(input *draft.Input) (*draft.Part, error) {
	b := draft.NewBuilder(input, model.Kotlin)
	if slices.ContainsFunc(input.Blocks, Shaped) {
		b.Project, b.Repository = "kotlin", "https://github.com/JetBrains/kotlin"
	}
	starts := heading.Find(input.Blocks, version.Kotlin)
	for i := range starts {
		if input.Blocks[i].Level > 2 {
			delete(starts, i)
		}
	}
	before, entries := starts.Cut(b, input.Blocks)
	if len(entries) == 0 {
		b.StartNamed()
	}
	fill(b, before)
	for _, entry := range entries {
		b.Start(entry.Release)
		fill(b, entry.Blocks)
	}
	return b.Finish(), nil
}

func fill(b *draft.Builder, blocks []markdown.Block) {
	for _, block := range blocks {
		switch {
		case block.Text == "", b.IsContents(block):
		case block.Kind == markdown.Heading, block.Kind == markdown.Label:
			enter(b, block)
		case block.Kind == markdown.Item:
			for _, piece := range draft.Split(block, attributed) {
				b.AddNote(note(piece), piece.Line)
			}
		default:
			b.AddProse(block)
		}
	}
}

func enter(b *draft.Builder, block markdown.Block) {
	title := draft.Title(block)
	if block.Kind == markdown.Heading && block.Level <= 2 && otherFiles.MatchString(title) {
		b.Start(nil)
	}
	b.Leave(draft.Level(block))
	for _, kind := range kinds {
		if kind.pattern.MatchString(title) {
			b.Enter(block, title, kind.meaning)
			return
		}
	}
	var meaning draft.Meaning
	if block.Level > 1 {
		// Early files nest Debugger under IDE where later ones write "IDE. Debugger".
		name := title
		for _, above := range b.Trail {
			if above.Group.Name != "" {
				name = above.Group.Name + ". " + title
			}
		}
		meaning.Group = model.GroupName{Slug: model.Slug(name), Name: name}
	}
	b.Enter(block, title, meaning)
}

func attributed(text string) bool {
	ids, _ := leadingIDs(text)
	return len(ids) > 0
}

func note(piece draft.Piece) *model.Note {
	ids, text := leadingIDs(piece.Text)
	if text == "" {
		text = piece.Text
	}
	note := &model.Note{Text: model.Text{Markdown: piece.With(text)}}
	// Linked ids further on are the note's own if it starts with none, or if they start a nested bullet.
	for rest := text; strings.Contains(rest, "["); {
		i := strings.IndexByte(rest, '[')
		if len(ids) == 0 || strings.HasSuffix(rest[:i], "- ") && strings.Contains(rest[:i], "\n") {
			later, _ := leadingIDs(rest[i:])
			ids = append(ids, later...)
		}
		rest = rest[i+1:]
	}
	for _, id := range ids {
		note.AddLink(id)
	}
	return note
}

var bareID = regexp.MustCompile("^`?(KT[A-Z]*-\\d+)\\b`?")

// leadingIDs returns the ids that text starts with, and the text after them.
func leadingIDs(text string) ([]model.Link, string) {
	var ids []model.Link
	for {
		next := text
		if len(ids) > 0 {
			next = strings.TrimPrefix(strings.TrimLeft(text, " ,/;+&\n"), "and ")
		}
		label, address, rest, ok := markdown.CutLink(next)
		if !ok && strings.HasPrefix(strings.TrimPrefix(next, "`"), "KT") {
			if match := bareID.FindStringSubmatch(next); match != nil {
				label, address, rest = match[1], tracker+match[1], next[len(match[0]):]
			}
		}
		label = strings.Trim(label, "` ")
		if !credit.IsTrackerID(label) {
			break
		}
		if !markdown.Web(address) {
			address = ""
		}
		ids, text = append(ids, model.Link{Label: label, URL: address, Ref: credit.TrackerRef(label)}), rest
	}
	if len(ids) > 0 {
		text = strings.TrimPrefix(strings.TrimLeft(text, " ,:\n"), "- ")
	}
	return ids, text
}
