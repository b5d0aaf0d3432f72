package export

import (
	"cmp"
	"fmt"
	"io"
	"strings"

	"relnotes/internal/core/analysis"
	"relnotes/internal/core/model"
)

// literal keeps plain text from turning into HTML or a link wherever the Markdown is pasted.
var literal = strings.NewReplacer("<", `\<`, "](", `]\(`, "*", `\*`, "`", "\\`", `\`, `\\`)

// UpgradeMarkdown writes an upgrade as Markdown, with a checkbox for each required action.
func UpgradeMarkdown(w io.Writer, project *model.Project, u *analysis.Upgrade) error {
	var out strings.Builder
	fmt.Fprintf(&out, "# %s %s to %s\n\nChanges: %d. Releases: %d.\n", literal.Replace(project.Name), u.From.Version, u.To.Version, len(u.Entries), len(u.Releases))
	for _, warning := range u.Warnings {
		fmt.Fprintf(&out, "\n> Warning: %s.\n", literal.Replace(warning))
	}
	current := ""
	under := func(heading string) {
		if heading != current {
			fmt.Fprintf(&out, "\n## %s\n\n", heading)
		}
		current = heading
	}
	for _, entry := range u.Entries {
		if len(entry.Matches) > 0 {
			under("Affects you")
		} else {
			under(analysis.Topics[analysis.TopicOf(entry.Note)])
		}
		writeEntry(&out, entry)
	}
	for _, move := range u.Moves {
		under("Dependencies")
		fmt.Fprintf(&out, "- %s\n", literal.Replace(move.Module+": "+cmp.Or(move.From, "(absent)")+" → "+cmp.Or(move.To, "(removed)")))
	}
	for _, entry := range u.Had {
		under("Already in " + u.From.Version.String())
		writeEntry(&out, entry)
	}
	_, err := io.WriteString(w, out.String())
	return err
}

func writeEntry(out *strings.Builder, entry analysis.Entry) {
	note := entry.Note
	out.WriteString("- ")
	if note.ActionRequired && entry.Witness == nil {
		out.WriteString("[ ] ")
	}
	facts := []string{note.Release.Version.String()}
	for _, link := range note.Links {
		if label := literal.Replace(link.Label); link.URL == "" || strings.ContainsAny(link.URL, " ()<>") {
			facts = append(facts, label)
		} else {
			facts = append(facts, "["+label+"]("+link.URL+")")
		}
	}
	fmt.Fprintf(out, "%s (%s)\n", literal.Replace(note.Plain), strings.Join(facts, ", "))
	for _, more := range entry.More {
		fmt.Fprintf(out, "  - Also listed as: %s\n", literal.Replace(more.Plain))
	}
	if len(entry.Matches) > 0 {
		fmt.Fprintf(out, "  - Names your %s\n", strings.Join(entry.Matches, ", "))
	}
	if entry.Witness != nil {
		why := analysis.Evidence(note, entry.Witness)
		fmt.Fprintf(out, "  - In %s as %s (%s)\n", entry.Witness.Release.Version, literal.Replace(analysis.Label(entry.Witness)), why)
	}
}
