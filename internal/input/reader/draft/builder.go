package draft

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"relnotes/internal/core/model"
	"relnotes/internal/core/version"
	"relnotes/internal/input/markdown"
	"relnotes/internal/input/reader/credit"
)

// Meaning is what a heading says about everything under it.
type Meaning struct {
	Kind           model.Kind
	ActionRequired bool
	Group          model.GroupName
	Role           model.Role
	// Prose is set when plain bullets under the heading are not notes.
	Prose bool
	// Chore is set when the notes under the heading are upkeep.
	Chore bool
}

// Heading is one of the headings that the current block stands under.
type Heading struct {
	Meaning
	Level int
	Title string
}

// LabelLevel is the level of a label: below every heading.
const LabelLevel = 7

// Builder collects a Part while a reader walks through its blocks.
type Builder struct {
	Part
	// Trail holds the headings above the current block, outermost first.
	Trail []Heading
	// FixedLine, if set, is the line of everything, as for Markdown inside JSON.
	FixedLine int

	release     *model.Release
	unversioned *model.Release
	sections    []*model.Section // of the release, or of the text in no release
	lastBullet  bool
	habits      *credit.Habits
}

// Habits returns the habits of the whole input, which may be read a release at a time.
func (b *Builder) Habits() *credit.Habits {
	if b.habits == nil {
		b.habits = credit.Survey(b.Input.Text)
		b.habits.Forge = cmp.Or(b.Input.Forge, b.habits.Forge)
	}
	return b.habits
}

// NewBuilder starts on an input.
func NewBuilder(input *Input, style model.Style) *Builder {
	repository := input.About(input.Linked)
	return &Builder{Part: Part{Input: input, Style: style, Authority: Changelog, Repository: repository}}
}

// At returns the position of a line of the input.
func (b *Builder) At(line int) model.Position {
	if b.FixedLine > 0 {
		line = b.FixedLine
	}
	return model.Position{File: b.Input.File, Line: line}
}

// Warn reports a fault at a line of the input.
func (b *Builder) Warn(line int, code, format string, args ...any) {
	b.Diagnostics.Warn(b.Input.File.Path, b.At(line).Line, code, format, args...)
}

// Release returns the current release, or nil in text that belongs to none.
func (b *Builder) Release() *model.Release { return b.release }

// Start ends the current release and starts another; with nil, what follows is in no release.
func (b *Builder) Start(release *model.Release) {
	b.flush()
	b.release, b.Trail = release, nil
	if release != nil {
		b.Releases = append(b.Releases, release)
	}
}

// StartNamed starts the release that the file is named after, if it is, and reports whether it did.
func (b *Builder) StartNamed() bool {
	named, ok := b.Input.NamedVersion(b.Style.Scheme())
	if ok {
		b.Start(&model.Release{Version: named, Source: b.At(1)})
	}
	return ok
}

func (b *Builder) flush() {
	b.dropBlankSection()
	if b.release != nil {
		b.release.Sections = append(b.release.Sections, b.sections...)
	} else {
		b.Intro = append(b.Intro, b.sections...)
	}
	b.sections = nil
}

// dropBlankSection drops the current section if it has neither a title nor an item.
func (b *Builder) dropBlankSection() {
	if last := len(b.sections) - 1; last >= 0 && b.sections[last].Title == "" && !b.HasItems() {
		b.sections = b.sections[:last]
	}
}

// Finish returns the part.
func (b *Builder) Finish() *Part {
	b.flush()
	return &b.Part
}

// Leave drops from the trail the headings that a heading at level ends.
func (b *Builder) Leave(level int) {
	for len(b.Trail) > 0 && b.Trail[len(b.Trail)-1].Level >= level {
		b.Trail = b.Trail[:len(b.Trail)-1]
	}
}

// Title returns a heading's or label's plain text, without a closing colon.
func Title(block markdown.Block) string {
	text := block.Text
	if text != "" && text[0] >= '0' && text[0] <= '9' {
		text = strings.Replace(text, ". ", `\. `, 1) // a numbered heading is not a list
	}
	return strings.TrimRight(markdown.Plain(text), ":： ")
}

// Level returns a heading's or label's level.
func Level(block markdown.Block) int {
	if block.Kind == markdown.Label {
		return LabelLevel + block.Level
	}
	return block.Level
}

// Enter starts the section under a heading or label.
func (b *Builder) Enter(block markdown.Block, title string, meaning Meaning) {
	b.Leave(Level(block))
	b.dropBlankSection()
	section := &model.Section{Title: title, Role: meaning.Role, Source: b.At(block.Line)}
	_, address, rest, isLink := markdown.CutLink(block.Text)
	if isLink && rest == "" && markdown.Web(address) {
		section.Link = address
	}
	for _, above := range b.Trail {
		if above.Role != model.Caption {
			section.Depth++
		}
	}
	b.Trail = append(b.Trail, Heading{meaning, Level(block), title})
	b.sections = append(b.sections, section)
}

// End ends the sections of the headings at a level and below: what follows stands under no heading of its own.
func (b *Builder) End(level, line int) {
	open := len(b.Trail)
	b.Leave(level)
	if len(b.Trail) < open {
		b.sections = append(b.sections, &model.Section{Source: b.At(line)})
	}
}

// HasItems reports whether the current section holds anything yet.
func (b *Builder) HasItems() bool {
	return len(b.sections) > 0 && len(b.sections[len(b.sections)-1].Items) > 0
}

// Current returns the meaning of the nearest heading.
func (b *Builder) Current() Meaning {
	if len(b.Trail) == 0 {
		return Meaning{}
	}
	return b.Trail[len(b.Trail)-1].Meaning
}

func (b *Builder) section(line int) *model.Section {
	if len(b.sections) == 0 {
		b.sections = append(b.sections, &model.Section{Source: b.At(line)})
	}
	return b.sections[len(b.sections)-1]
}

// AddNote adds a note and gives it what the headings above it say. A note
// outside any release starts the Unversioned one.
func (b *Builder) AddNote(note *model.Note, line int) {
	if b.release == nil {
		b.startUnversioned(line)
	}
	note.Source = b.At(line)
	tagged := len(note.Groups) > 0
	var titles []string
	for _, above := range b.Trail {
		note.Section, titles = above.Title, append(titles, above.Title)
		if !tagged {
			note.AddGroup(above.Group)
		}
	}
	note.Headings = append(titles, note.Headings...)
	if b.Style.Traits().FixedHeadings {
		b.stateMeaning(note)
	}
	section := b.section(line)
	section.Items = append(section.Items, model.Item{Note: note})
	if section.Role != model.Caption {
		section.Role = model.Body // notes are never folded away
	}
}

// stateMeaning gives a note what its headings mean in a format that has fixed ones.
func (b *Builder) stateMeaning(note *model.Note) {
	for _, above := range slices.Backward(b.Trail) {
		note.Kind = cmp.Or(note.Kind, above.Kind)
		note.ActionRequired = note.ActionRequired || above.ActionRequired
	}
}

func (b *Builder) startUnversioned(line int) {
	if b.unversioned == nil {
		b.unversioned = &model.Release{Version: version.Unversioned, Source: b.At(line)}
		b.Releases = append(b.Releases, b.unversioned)
	}
	b.release = b.unversioned
}

var contentsEntry = regexp.MustCompile(`^(?:\s*(?:[-*+]|\d+\.)\s+\[.*\]\(#[^)\s]*\)\s*)+$`)

// IsContents reports whether a block is an entry of a table of contents that
// precedes the releases. The site has its own, so these are dropped.
func (b *Builder) IsContents(block markdown.Block) bool {
	if b.release != nil || block.Kind != markdown.Item {
		return false
	}
	for line := range strings.SplitSeq(block.Raw, "\n") {
		if strings.TrimSpace(line) != "" && !contentsEntry.MatchString(line) {
			return false
		}
	}
	return true
}

// AddProse adds a block as prose, joined to the prose before it.
func (b *Builder) AddProse(block markdown.Block) {
	text := block.Text
	bullet := block.Kind == markdown.Item
	if bullet {
		text = block.Raw
	} else if block.Kind != markdown.Paragraph && block.Kind != markdown.Code {
		text = "**" + Title(block) + "**"
	}
	section := b.section(block.Line)
	separator := "\n\n"
	if bullet && b.lastBullet {
		separator = "\n"
	}
	b.lastBullet = bullet
	prose := &model.Prose{Text: model.Text{Markdown: text}, Warning: markdown.IsWarning(text), Source: b.At(block.Line)}
	if last := len(section.Items) - 1; last >= 0 && joins(section.Items[last].Prose, prose) {
		section.Items[last].Prose.Markdown += separator + text
		return
	}
	section.Items = append(section.Items, model.Item{Prose: prose})
}

// maxJoinedProse keeps a search hit, and the cost of joining, small. It is in bytes.
const maxJoinedProse = 4000

// joins reports whether next goes on from the prose before it. A warning stands alone, as an upgrade shows it.
func joins(before, next *model.Prose) bool {
	return before != nil && len(before.Markdown) < maxJoinedProse && !before.Warning && !next.Warning
}
