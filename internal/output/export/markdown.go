package export

import (
	"io"
	"regexp"
	"slices"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/text"

	"relnotes/internal/core/meaning"
	"relnotes/internal/core/model"
	"relnotes/internal/core/schema"
)

// deepestHeading is the last level that Markdown has.
const deepestHeading = 6

// document is normalised Markdown, as blocks that blank lines part.
type document struct{ blocks []string }

func (d *document) add(block string) {
	if block != "" {
		d.blocks = append(d.blocks, block)
	}
}

func (d *document) heading(level int, title string) {
	d.add(strings.Repeat("#", min(level, deepestHeading)) + " " + title)
}

func (d *document) String() string { return strings.Join(d.blocks, "\n\n") + "\n" }

func (d *document) writeTo(w io.Writer) error {
	_, err := io.WriteString(w, d.String())
	return err
}

// Markdown writes whole projects as normalised Markdown: a heading for each, and one below it for each release.
func Markdown(w io.Writer, projects []*model.Project) error {
	var d document
	for _, project := range projects {
		d.heading(1, literal(project.Name))
		// A heading with nothing under it is the file's own title.
		isTitle := func(section *model.Section) bool { return len(section.Items) == 0 }
		d.sections(slices.DeleteFunc(slices.Clone(project.Intro), isTitle), 2)
		for _, release := range project.Releases {
			d.release(release)
		}
	}
	return d.writeTo(w)
}

// ReleaseMarkdown writes one release as normalised Markdown.
func ReleaseMarkdown(w io.Writer, release *model.Release) error {
	var d document
	d.release(release)
	return d.writeTo(w)
}

func (d *document) release(release *model.Release) {
	const level = 2
	title := release.Version.String()
	for _, part := range []string{release.Date, literal(release.Title)} {
		if part != "" && part != title {
			title += " - " + part
		}
	}
	if release.Yanked {
		title += " [YANKED]"
	}
	d.heading(level, title)
	if release.Post != nil {
		d.add(atLineStart(literal(release.Post.Description)))
	}
	if release.FromCommits {
		d.commits(release, level+1)
	} else {
		d.sections(release.Sections, level+1)
	}
	if len(release.Dependencies) > 0 {
		d.heading(level+1, "Dependencies")
		d.add(strings.Join(schema.Each(release.Dependencies, dependencyLine), "\n"))
	}
}

func dependencyLine(row model.Dependency) string {
	switch {
	case row.From == "":
		return "- " + literal(row.Module+": "+row.To+" (added)")
	case row.To == "":
		return "- " + literal(row.Module+": "+row.From+" (removed)")
	}
	return "- " + literal(row.Module+": "+row.From+" → "+row.To)
}

func (d *document) sections(sections []*model.Section, level int) {
	for _, section := range sections {
		if section.Title != "" && (section.Role != model.Dependencies || len(section.Items) > 0) {
			d.heading(level+section.Depth, linkTo(section.Title, section.Link))
		}
		var bullets []string
		for _, item := range section.Items {
			if item.Note != nil {
				bullets = append(bullets, bullet(item.Note))
				continue
			}
			d.add(strings.Join(bullets, "\n"))
			d.add(textStaysText(item.Prose.Markdown))
			bullets = nil
		}
		d.add(strings.Join(bullets, "\n"))
	}
}

// bullet returns a note with its attribution, which follows the note's first paragraph.
func bullet(note *model.Note) string {
	if note.Symbol != nil { // Its text is a declaration, which names its proposals.
		return "- " + note.Markdown
	}
	body := textStaysText(strings.TrimSpace(note.Markdown))
	if note.ActionRequired && !saysActionRequired(note) {
		body = "**Action required:** " + body
	}
	end := firstParagraphEnd(body)
	switch credit := attribution(note); {
	case credit == "":
	case end > 0:
		body = body[:end] + " " + credit + body[end:]
	default:
		body += "\n\n" + credit
	}
	lines := strings.Split(body, "\n")
	for i, line := range lines[1:] {
		if line != "" {
			lines[i+1] = "  " + line
		}
	}
	return "- " + strings.Join(lines, "\n")
}

var actionWords = regexp.MustCompile(`(?i)breaking|action.required|must read|upgrade notes`)

// saysActionRequired reports whether a note's heading or its own words say so already.
func saysActionRequired(note *model.Note) bool {
	return meaning.OfHeading(note.Section).ActionRequired || actionWords.MatchString(note.Section+" "+note.Plain)
}

func attribution(note *model.Note) string {
	var parts []string
	for _, link := range note.Links {
		if !strings.Contains(note.Plain, link.Label) {
			parts = append(parts, linkTo(link.Label, link.URL))
		}
	}
	for _, author := range note.Authors {
		// A name with a space in it is a person's, and no handle.
		if strings.Contains(author.Label, " ") {
			parts = append(parts, linkTo(author.Label, author.URL))
		} else if !strings.Contains(note.Plain, "@"+author.Label) {
			parts = append(parts, linkTo("@"+author.Label, author.URL))
		}
	}
	if len(parts) == 0 {
		return ""
	}
	return "(" + strings.Join(parts, ", ") + ")"
}

var commonMark = goldmark.DefaultParser()

func parse(markdown string) ast.Node { return commonMark.Parse(text.NewReader([]byte(markdown))) }

// firstParagraphEnd returns where the paragraph that opens a text ends, or 0 if something else opens it.
func firstParagraphEnd(markdown string) int {
	if !strings.Contains(markdown, "\n") {
		return len(markdown)
	}
	paragraph, ok := parse(markdown).FirstChild().(*ast.Paragraph)
	if !ok || paragraph.Lines().Len() == 0 {
		return 0
	}
	end := paragraph.Lines().At(paragraph.Lines().Len() - 1).Stop
	return len(strings.TrimRight(markdown[:end], " \n"))
}

// harmlessTag matches the tags that a changelog uses for its layout. It lets no handler or script address through.
var harmlessTag = regexp.MustCompile(`(?i)^<(?:!--|/?(?:a|b|i|em|strong|code|pre|kbd|sub|sup|br|p|ul|ol|li|img|video|` +
	`source|details|summary|table|thead|tbody|tr|th|td)` +
	`(?:\s+(?:open|controls|(?:alt|title|width|height|align)="[^"]*"|` +
	`(?:href|src)="(?:https?://[^"]*|[^":&]*)"))*\s*/?>)`)

// textStaysText escapes what another renderer would take for HTML, such as the <T> of List<T>.
func textStaysText(markdown string) string {
	if !strings.Contains(markdown, "<") {
		return markdown
	}
	var raw []text.Segment
	// The walker fails only if its function does.
	_ = ast.Walk(parse(markdown), func(node ast.Node, _ bool) (ast.WalkStatus, error) {
		switch node := node.(type) {
		case *ast.RawHTML:
			raw = append(raw, node.Segments.Sliced(0, node.Segments.Len())...)
		case *ast.HTMLBlock:
			raw = append(raw, node.Lines().Sliced(0, node.Lines().Len())...)
			if node.HasClosure() {
				raw = append(raw, node.ClosureLine)
			}
		}
		return ast.WalkContinue, nil
	})
	slices.SortFunc(raw, func(a, b text.Segment) int { return a.Start - b.Start })
	var out strings.Builder
	done := 0
	for _, segment := range slices.Compact(raw) {
		for at := segment.Start; at < segment.Stop; at++ {
			if markdown[at] == '<' && !harmlessTag.MatchString(markdown[at:]) {
				out.WriteString(markdown[done:at] + "&lt;")
				done = at + 1
			}
		}
	}
	return out.String() + markdown[done:]
}
