package rst

import (
	"regexp"
	"slices"
	"strings"

	"relnotes/internal/input/markdown"
	"relnotes/internal/input/syntax"
)

// This file reads the two Sphinx extensions that have no titles for releases: "changelog" and "releases".

// changelogHeading reads the directive that holds one release of the changelog extension.
func changelogHeading(c call) []markdown.Block {
	if c.options["version"] == "" {
		return nil
	}
	date := c.options["released"]
	if date == "" && c.options["include_notes_from"] != "" {
		date = "unreleased"
	}
	return []markdown.Block{syntax.Release(c.line, markdown.ARelease, syntax.Escape(c.options["version"]+" - "+date))}
}

// change makes a bullet of that extension's directive for one change.
func (p *parser) change(c call, content []markdown.Block) markdown.Block {
	var tags, refs []string
	for tag := range strings.FieldsFuncSeq(c.options["tags"], isListGap) {
		tags = append(tags, "["+syntax.Escape(tag)+"] ")
	}
	for ticket := range strings.FieldsFuncSeq(c.options["tickets"], isListGap) {
		refs = append(refs, p.roles.Read("ticket", ticket))
	}
	if len(content) == 0 || content[0].Kind != markdown.Paragraph || strings.HasPrefix(content[0].Text, ">") {
		content = slices.Insert(content, 0, syntax.Paragraph(c.line, ""))
	}
	lead := strings.Join(tags, "") + content[0].Text
	if len(refs) > 0 {
		lead += " (" + strings.Join(refs, ", ") + ")"
	}
	content[0] = syntax.Paragraph(content[0].Line, lead)
	return syntax.Item(c.line, content...)
}

func isListGap(r rune) bool { return r == ',' || r == ' ' }

var (
	releaseEntry = regexp.MustCompile("^[-*] +:release:`(\\S+) <([^<>]*)>`$")
	changeEntry  = regexp.MustCompile("^([-*] +):(bug|feature|support):`(-|\\d+)([^`]*)`")
)

// timeline is the single list of the releases extension, in which releases and changes are bullets alike.
type timeline struct {
	// releases holds the heading that each line of a release stands for.
	releases map[int]string
	// held has the lines of the changes that wait for a feature release, and skip the patches that are listed first.
	held map[int]bool
}

// readTimeline rewrites the bullets of changes as people write them, if the document is such a list.
func readTimeline(lines []syntax.Line) timeline {
	t := timeline{map[int]string{}, map[int]bool{}}
	for _, line := range lines {
		if match := releaseEntry.FindStringSubmatch(line.Text); match != nil {
			t.releases[line.Number] = match[1] + " - " + match[2]
		}
	}
	for i, line := range lines {
		if len(t.releases) == 0 {
			break
		}
		match := changeEntry.FindStringSubmatch(line.Text)
		if match == nil {
			continue
		}
		marker, kind, number, keywords := match[1], match[2], match[3], match[4]
		t.held[line.Number] = kind != "bug" && !strings.Contains(keywords, "backported") ||
			strings.Contains(keywords, "major")
		ref := ""
		if number != "-" && number != "0" {
			ref = "(issue #" + number + ") "
		}
		lines[i].Text = marker + ref + "[" + kind + "]" + line.Text[len(match[0]):]
	}
	return t
}

var featureRelease = regexp.MustCompile(`^\d+\.\d+(?:\.0)? `)

// arrange makes headings of the releases, and puts each change under the release that had it.
func (t timeline) arrange(nodes []markdown.Block) []markdown.Block {
	first := slices.IndexFunc(nodes, func(node markdown.Block) bool { return node.Kind == markdown.Item })
	if len(t.releases) == 0 || first < 0 {
		return nodes
	}
	groups := [][]markdown.Block{nodes[:first], {syntax.Release(nodes[first].Line, markdown.ARelease, "Unreleased")}}
	const unreleased = 1
	// Releases that are listed together are of several branches, and each has the fixes under them.
	const maxBranches = 8
	feature, branches, afterRelease := unreleased, unreleased, false
	for _, node := range nodes[first:] {
		title, isRelease := t.releases[node.Line]
		switch {
		case isRelease:
			if featureRelease.MatchString(title) {
				feature = len(groups)
			}
			if !afterRelease || len(groups)-branches == maxBranches {
				branches = len(groups)
			}
			groups = append(groups, []markdown.Block{syntax.Release(node.Line, markdown.ARelease, syntax.Escape(title))})
		case t.held[node.Line]:
			groups[feature] = append(groups[feature], node)
		default:
			for i := branches; i < len(groups); i++ {
				groups[i] = append(groups[i], node)
			}
		}
		afterRelease = isRelease
	}
	if len(groups[unreleased]) == 1 {
		groups[unreleased] = nil
	}
	return slices.Concat(groups...)
}
