// Package debian reads debian/changelog and NEWS.Debian, as deb-changelog(5) describes them.
package debian

import (
	"regexp"
	"slices"
	"strings"

	"relnotes/internal/input/markdown"
	"relnotes/internal/input/syntax"
	"relnotes/internal/input/syntax/plain"
)

// Syntax claims a text that opens with an entry's first line.
var Syntax = syntax.Syntax{Claims: claims, Cut: cut}

var (
	opening = regexp.MustCompile(`^\w[\w+.-]* \(([^()\s]+)\)((?: +[\w+./-]+)+ *;.*)$`)
	// trailer has the maintainer's name and the date. The address between them is not published.
	trailer = regexp.MustCompile(`^-- *(.*?) *<[^<>]*> *(.*)$`)
	// ending is where dpkg stops reading entries.
	ending = regexp.MustCompile(`(?i)^(?:old changelog:|(?:;; *)?local variables:)`)
)

func claims(document syntax.Document) bool {
	for line := range strings.Lines(document.Text) {
		line = strings.TrimSpace(line)
		if line != "" && line[0] != '#' {
			return opening.MatchString(line)
		}
	}
	return false
}

func opensEntry(line syntax.Line) bool { return line.Indent == 0 && opening.MatchString(line.Text) }

func isTrailer(line syntax.Line) bool { return line.Indent <= 1 && trailer.MatchString(line.Text) }

func isComment(line syntax.Line) bool {
	return line.Indent == 0 && (line.Text == "#" || strings.HasPrefix(line.Text, "# "))
}

func cut(document syntax.Document) ([]markdown.Block, []markdown.Problem) {
	lines := slices.DeleteFunc(syntax.Lines(document.Text), isComment)
	var nodes []markdown.Block
	for start := syntax.SkipBlank(lines, 0); start < len(lines); {
		end, ended := start+1, false
		for end < len(lines) && (ended || !opensEntry(lines[end])) {
			ended = ended || lines[end].Indent == 0 && ending.MatchString(lines[end].Text)
			end++
		}
		nodes = append(nodes, entry(lines[start:end])...)
		start = end
	}
	return syntax.Blocks(document.Text, nodes), nil
}

func entry(lines []syntax.Line) []markdown.Block {
	first := opening.FindStringSubmatch(lines[0].Text)
	if first == nil {
		return plain.Changes(lines)
	}
	version, upload := first[1], strings.TrimSpace(first[2])
	end := slices.IndexFunc(lines, isTrailer)
	date, rest := "", []syntax.Line(nil)
	if end < 0 {
		end = len(lines)
	} else {
		signed := trailer.FindStringSubmatch(lines[end].Text)
		upload, date, rest = upload+" — "+signed[1], signed[2], lines[end+1:]
	}
	if strings.HasPrefix(upload, "UNRELEASED") {
		date = "UNRELEASED " + date
	}
	nodes := []markdown.Block{syntax.Release(lines[0].Number, markdown.ADebianRelease, syntax.Escape(version+" "+date))}
	nodes = append(nodes, syntax.Rewrite(plain.Changes(lines[1:end]), linkBugs)...)
	last := lines[min(end, len(lines)-1)].Number
	nodes = append(nodes, syntax.SectionEnd(last), syntax.Paragraph(last, syntax.Escape(upload)))
	if old := syntax.Verbatim(rest); old != "" { // Entries from before this format are shown as they stand.
		nodes = append(nodes, syntax.Code(rest[0].Number, "", old))
	}
	return nodes
}

var (
	closedBugs = regexp.MustCompile(`(?i)closes:\s*(?:bug)?#\d+(?:,\s*(?:bug)?#\d+)*`)
	bugNumber  = regexp.MustCompile(`(?i)(?:bug)?#(\d+)`)
)

// linkBugs leads the numbers after "Closes:" to Debian's tracker, since they are not those of the repository.
func linkBugs(block markdown.Block) []markdown.Block {
	link := func(list string) string { return bugNumber.ReplaceAllString(list, "[#$1](https://bugs.debian.org/$1)") }
	if block.Kind == markdown.Paragraph {
		block.Text = closedBugs.ReplaceAllStringFunc(block.Text, link)
		block.Raw = block.Text
	}
	return []markdown.Block{block}
}
