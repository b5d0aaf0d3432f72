package history

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"

	"relnotes/internal/core/model"
	"relnotes/internal/input/reader/general"
)

const shortIDLength = 7

// text returns a change as the bullet that a changelog would have for it, in Markdown.
func (c change) text() string {
	var subjects []string
	for _, commit := range c.inner {
		subjects = append(subjects, subjectOf(commit.Message))
	}
	title := c.title
	if title == "" && len(subjects) > 0 {
		title = subjects[0]
	}
	title = cmp.Or(title, subjectOf(c.commit.Message), c.commit.ID[:shortIDLength])
	text := asMarkdown(title)
	if c.request != "" {
		text += " (" + c.request + ")"
	}
	for _, paragraph := range slices.Compact(c.breaking) {
		text += "\n\n" + asMarkdown(paragraph)
	}
	subjects = slices.DeleteFunc(slices.Compact(subjects), func(subject string) bool {
		return subject == "" || strings.EqualFold(subject, title)
	})
	if len(subjects) > 0 {
		text += "\n"
	}
	for _, subject := range subjects {
		text += "\n- " + asMarkdown(subject)
	}
	return text
}

var (
	// verbatim matches what Markdown already shows as it was meant: code spans and addresses.
	verbatim = regexp.MustCompile("`[^`\n]+`|https?://[^\\s<>]+")
	// markup matches the signs that Markdown would act on, but not the underscore inside a name.
	markup      = regexp.MustCompile(`[\\*<~]|\B_|_\B|^_|_$|!\[|\]\(|&\w+;`)
	insideName  = regexp.MustCompile(`^[\pL\d]_[\pL\d]$`)
	opensABlock = regexp.MustCompile(`(?m)^(\s*)(#+\s|[-+>=]|:::|\x60{3}|\[[^\]]*\]:)`)
	opensAList  = regexp.MustCompile(`(?m)^(\s*\d+)([.)]\s)`)
)

// asMarkdown escapes a message, which is plain text but for its code spans.
func asMarkdown(text string) string {
	var out strings.Builder
	start := 0
	for _, span := range verbatim.FindAllStringIndex(text, -1) {
		out.WriteString(escape(text[start:span[0]]))
		out.WriteString(text[span[0]:span[1]])
		start = span[1]
	}
	out.WriteString(escape(text[start:]))
	return opensAList.ReplaceAllString(opensABlock.ReplaceAllString(out.String(), `$1\$2`), `$1\$2`)
}

func escape(text string) string {
	var out strings.Builder
	start := 0
	for _, span := range markup.FindAllStringIndex(text, -1) {
		sign := span[0]
		if insideName.MatchString(text[max(0, sign-1):min(len(text), sign+2)]) {
			continue
		}
		if text[sign] == ']' || text[sign] == '!' {
			sign++
		}
		out.WriteString(text[start:sign] + `\`)
		start = sign
	}
	return out.String() + text[start:]
}

// upkeep matches the subjects of commits that users do not notice, where no conventional type says so.
var upkeep = regexp.MustCompile(`(?i)^(?:` +
	`(?:(?:prepare|preparing|bump|bumped|release|releasing|version|publish|tag|cut|for|to|the|next|new|dev)\b[ :]*)*` +
	`v?\d+\.\d+\S*(?: release)?\.?$|` +
	`(?:bump|update|set)\w* (?:the )?(?:dev )?(?:version|changelog|readme|copyright|submodule|lock ?file)|` +
	`(?:bump|update) (?:\S+ from \S+ to|dependency|the \S+ group)|` +
	`(?:fix(?:e[sd])? )?(?:a |some )?(?:typos?|lint\w*|formatting|whitespace|tests?|ci)\b\.?(?:$| in )|` +
	`wip\b|fixup!|squash!|merge (?:branch|remote|tag)|meta tweaks|` +
	`.*\b(?:readme|typos?|gitignore|dependabot|travis|github actions|code of conduct)(?:\.md)?\.?$|readme\b)`)

// note returns the note of a change, given its text.
func (c change) note(reader *general.NoteReader, text, repository string) *model.Note {
	note := reader.Read(text)
	note.ActionRequired = note.ActionRequired || len(c.breaking) > 0
	isUpkeep := c.wholeBranch || upkeep.MatchString(c.title)
	note.Chore = (note.Chore || isUpkeep) && !note.ActionRequired
	for _, issue := range c.closes {
		number := strings.TrimPrefix(issue, "#")
		if !slices.Contains(note.Refs, "pr-"+number) {
			note.AddLink(model.Link{Label: issue, Ref: "issue-" + number})
		}
	}
	note.AddLink(model.Link{Label: c.commit.ID[:shortIDLength]})
	author := c.handle(repository)
	if author != "" {
		note.AddAuthor(model.Link{Label: author})
	}
	return note
}

// handle returns the author's name on the forge, where the commits tell it.
func (c change) handle(repository string) string {
	if len(c.commit.Parents) < 2 {
		return cmp.Or(c.author, c.commit.Handle)
	}
	// The author of a merge is who merged it, and a branch of the repository itself names no one.
	isFork := c.author != "" && !strings.EqualFold(c.author, path.Base(path.Dir(repository)))
	if isFork {
		return c.author
	}
	if len(c.inner) > 0 {
		return c.inner[0].Handle
	}
	return ""
}
