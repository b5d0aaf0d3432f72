// Package table makes bullets of the rows of a table that lists changes, in whichever syntax it was written.
package table

import (
	"regexp"
	"slices"
	"strings"

	"relnotes/internal/input/markdown"
)

// A role is what a column holds.
type role int

const (
	other role = iota
	description
	kind
	scope
	attribution
	version
	date
)

var roles = []struct {
	role  role
	names *regexp.Regexp
}{
	{description, named(`descriptions?|changes?|summary|title|subject|message|commit message|details|notes?|` +
		`release notes|change ?log`)},
	{version, named(`version|release`)},
	{date, named(`date|release date|released`)},
	{kind, named(`type|kind|category|change type`)},
	{scope, named(`scope|component|area|module|package`)},
	{attribution, named(`commits?|sha|hash|prs?|pull requests?|mr|issues?|tickets?|jira|key|` +
		`refs?|references?|authors?|contributors?|#`)},
}

func named(names string) *regexp.Regexp {
	return regexp.MustCompile(`(?i)^(?:` + names + `)(?:\(s\))?$`)
}

var delimiterRow = regexp.MustCompile(`^\|? *:?-+:? *(?:\| *:?-+:? *)+\|?$`)

// Rows returns blocks with a bullet in place of each row of a table of changes.
func Rows(blocks []markdown.Block) []markdown.Block {
	var result []markdown.Block
	for _, block := range blocks {
		if !ListsChanges(block) {
			result = append(result, block)
			continue
		}
		lines := strings.Split(block.Text, "\n")
		columns := rolesOf(lines[0])
		previous := ""
		for i := 2; i < len(lines); i++ {
			parts := partsOf(cells(lines[i]), columns)
			title := strings.Join(slices.Concat(parts[version], parts[date]), " - ")
			if title != previous && title != "" {
				previous = title
				heading := markdown.Block{Kind: markdown.Heading, Level: 2, Line: block.Line + i, Text: title}
				result = append(result, heading)
			}
			if text := noteOf(parts); text != "" {
				item := markdown.Block{Kind: markdown.Item, Line: block.Line + i, Text: text, Raw: "- " + text}
				result = append(result, item)
			}
		}
	}
	return result
}

// ListsChanges reports whether a block is a table with a column for a description and one for a commit,
// a PR or the like. Others, such as tables of options, are prose.
func ListsChanges(block markdown.Block) bool {
	if block.Kind != markdown.Paragraph {
		return false
	}
	header, rest, _ := strings.Cut(block.Text, "\n")
	delimiter, rows, _ := strings.Cut(rest, "\n")
	if !strings.Contains(header, "|") || rows == "" || !delimiterRow.MatchString(strings.TrimSpace(delimiter)) {
		return false
	}
	columns := rolesOf(header)
	onlyKnown := !slices.Contains(columns, other)
	isTypedOrDated := slices.Contains(columns, kind) || slices.Contains(columns, date)
	return slices.Contains(columns, description) &&
		(slices.Contains(columns, attribution) || onlyKnown && isTypedOrDated)
}

func rolesOf(header string) []role {
	var columns []role
	for _, cell := range cells(header) {
		found := other
		for _, row := range roles {
			if row.names.MatchString(strings.Trim(cell, "*_` ")) {
				found = row.role
			}
		}
		columns = append(columns, found)
	}
	// Only a table with both lists releases. A version alone may be a dependency's.
	listsReleases := slices.Contains(columns, version) && slices.Contains(columns, date)
	for i, column := range columns {
		if (column == version || column == date) && !listsReleases {
			columns[i] = other
		}
	}
	return columns
}

// cells cuts a row at its bars, but for those that are escaped.
func cells(row string) []string {
	row = strings.TrimPrefix(strings.TrimSpace(row), "|")
	var found []string
	start := 0
	for i := range len(row) + 1 {
		if i == len(row) && start < i || i < len(row) && row[i] == '|' && !strings.HasSuffix(row[:i], `\`) {
			found = append(found, strings.ReplaceAll(strings.TrimSpace(row[start:i]), `\|`, "|"))
			start = i + 1
		}
	}
	return found
}

// badge is a type that is shown as a picture, as in Angular's older tables.
var badge = regexp.MustCompile(`^\[!\[(\w+) - (\w+)\]\([^()]*\)\](\([^()]*\))$`)

func partsOf(row []string, columns []role) map[role][]string {
	parts := map[role][]string{}
	for i, cell := range row {
		column := other
		if i < len(columns) {
			column = columns[i]
		}
		if match := badge.FindStringSubmatch(cell); match != nil {
			parts[kind], cell = append(parts[kind], match[1]), "["+match[2]+"]"+match[3]
		}
		if strings.Trim(cell, "-–— ") != "" {
			parts[column] = append(parts[column], cell)
		}
	}
	return parts
}

// noteOf writes a row as a conventional commit: "type(scope): description (attribution)".
func noteOf(parts map[role][]string) string {
	text := strings.Join(slices.Concat(parts[description], parts[other]), " — ")
	opening := strings.Join(parts[kind], " ")
	switch scopes := strings.Join(parts[scope], ", "); {
	case opening != "" && scopes != "":
		text = opening + "(" + scopes + "): " + text
	case opening != "":
		text = opening + ": " + text
	case scopes != "":
		text = "**" + scopes + ":** " + text
	}
	for _, credit := range parts[attribution] {
		text += " (" + credit + ")"
	}
	return strings.TrimSpace(text)
}
