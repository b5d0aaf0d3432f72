// Package myst reads Markdown that has Sphinx's roles and directives.
package myst

import (
	"regexp"
	"slices"
	"strings"

	"relnotes/internal/input/markdown"
	"relnotes/internal/input/syntax"
	"relnotes/internal/input/syntax/rst"
	"relnotes/internal/input/syntax/sphinx"
)

// Syntax claims Markdown with a role, a directive or a target.
var Syntax = syntax.Syntax{Claims: claims, Cut: cut}

var (
	// codeOrRole matches code too, so that a role shown in code is passed over. Markdown files also borrow :pr:`12`.
	codeOrRole = regexp.MustCompile("(?:\\{([a-z][\\w:+-]*)\\}|\\B:([a-z-]+):)`([^`]+)`|(?s:```.*?```)|``.*?``|`[^`]*`")
	fence      = regexp.MustCompile("^( *)(`{3,}|~{3,}|:{3,}) *(?:\\{([\\w:-]+)\\})? *([^`]*)$")
	// unseen is a target, a comment or the break between two blocks.
	unseen = regexp.MustCompile(`^(?:\([\w.:+-]+\)= *$| *%(?: |$)|%\pL|\+\+\+(?: |$))`)
	option = regexp.MustCompile(`^ *:([\w-]+):(?: |$)`)
	sign   = regexp.MustCompile("(?m)(?:^|[\\s(])(?:\\{[a-z][\\w:+-]*\\}|:(?:pr|issue|user):)`[^`\\s]|" +
		"^ *(?:```+|:::+|~~~+) ?\\{[a-z-]{3,}\\}|^\\([\\w.:+-]+\\)= *$")
)

// hints are strings of which a line with a sign has one. Few lines do, and the rest are spared the pattern.
var hints = []string{"}`", ":pr:`", ":issue:`", ":user:`", "`{", "` {", ":{", ": {", "~{", ")="}

func claims(document syntax.Document) bool {
	present := slices.DeleteFunc(slices.Clone(hints), func(hint string) bool {
		return !strings.Contains(document.Text, hint)
	})
	for line := range strings.Lines(document.Text) {
		has := func(hint string) bool { return strings.Contains(line, hint) }
		if slices.ContainsFunc(present, has) && sign.MatchString(line) {
			return true
		}
	}
	return false
}

func cut(document syntax.Document) ([]markdown.Block, []markdown.Problem) {
	r := rewriter{lines: strings.Split(document.Text, "\n"), roles: sphinx.Roles{Inventory: document.Inventory}}
	for i := 0; i < len(r.lines); i++ {
		i = r.rewrite(i)
	}
	blocks, problems := markdown.Outline(strings.Join(r.lines, "\n"))
	return syntax.Rewrite(blocks, r.readSphinx), append(problems, r.problems...)
}

// open is a fence whose end has not come yet.
type open struct {
	signs string
	// holdsCode is unset for a directive that holds Markdown, and hidden is set for one that is not published.
	holdsCode, hidden bool
	closer            string // what its last line becomes
}

// rewriter turns the fences of directives into those of code and of boxes, which Markdown has too.
type rewriter struct {
	lines    []string
	opened   []open
	roles    sphinx.Roles
	problems []markdown.Problem
}

// rewrite rewrites a line, with the options below it if it opens a directive. It returns the index of the last.
func (r *rewriter) rewrite(i int) int {
	var inner open
	if len(r.opened) > 0 {
		inner = r.opened[len(r.opened)-1]
	}
	body := strings.TrimSpace(r.lines[i])
	switch {
	case inner.signs != "" && strings.HasPrefix(body, inner.signs) && strings.Trim(body, inner.signs[:1]) == "":
		r.opened, r.lines[i] = r.opened[:len(r.opened)-1], inner.closer
	case inner.hidden, !inner.holdsCode && unseen.MatchString(r.lines[i]):
		r.lines[i] = ""
	case !inner.holdsCode:
		if match := fence.FindStringSubmatch(r.lines[i]); match != nil && (match[3] != "" || match[2][0] != ':') {
			return r.open(i, match[1], match[2], match[3], match[4])
		}
	}
	return i
}

var holdsText = regexp.MustCompile(`^(?:version\w+|deprecated|topic|dropdown|sidebar|rubric|card|(?:tab|grid)[\w-]*)$`)

func (r *rewriter) open(i int, indent, signs, directive, argument string) int {
	options := map[string]string{}
	for directive != "" && i+1 < len(r.lines) && option.MatchString(r.lines[i+1]) {
		// The fence moves down, so that code gains no blank line.
		options[option.FindStringSubmatch(r.lines[i+1])[1]], r.lines[i] = "", ""
		i++
	}
	r.roles.Note(directive, argument)
	opened, first := open{signs: signs}, ""
	ticks := indent + strings.Repeat("`", len(signs))
	switch {
	case directive == "":
		opened.holdsCode, opened.closer, first = true, indent+signs, r.lines[i]
	case sphinx.IsInclude(directive):
		opened.hidden, r.problems = true, append(r.problems, syntax.NotIncluded(i+1))
	case sphinx.IsHidden(directive, argument, options):
		opened.hidden = true
	case sphinx.Admonition(directive) != "":
		opened.closer, first = indent+":::", indent+":::"+sphinx.Admonition(directive)+" "+argument
	case sphinx.IsCode(directive):
		opened.holdsCode, opened.closer, first = true, ticks, ticks+argument
	case sphinx.IsWrapper(directive), directive == "raw":
	case signs[0] != ':' && !holdsText.MatchString(directive): // It is such as {mermaid}, or Quarto's {python}.
		opened.holdsCode, opened.closer, first = true, ticks, ticks+directive+" "+argument
	case argument != "":
		first = indent + "*" + directive + ":* " + argument
	}
	r.opened, r.lines[i] = append(r.opened, opened), first
	return i
}

// readSphinx reads the roles in a block of text, and the reStructuredText that a fence embeds.
func (r *rewriter) readSphinx(block markdown.Block) []markdown.Block {
	opener, rest, _ := strings.Cut(block.Text, "\n")
	switch {
	case block.Kind == markdown.Code && strings.Trim(opener, "` ") == "eval-rst":
		content := rest[:strings.LastIndexByte(rest, '\n')+1]
		embedded, _ := rst.Syntax.Cut(syntax.Document{Text: content, Inventory: r.roles.Inventory})
		return shifted(embedded, block.Line)
	case block.Kind != markdown.Code && (strings.Contains(block.Text, "}`") || strings.Contains(block.Text, ":`")):
		block.Text, block.Raw = r.withRoles(block.Text), r.withRoles(block.Raw)
	}
	return []markdown.Block{block}
}

func shifted(blocks []markdown.Block, lines int) []markdown.Block {
	for i := range blocks {
		blocks[i].Line += lines
		shifted(blocks[i].Children, lines)
	}
	return blocks
}

func (r *rewriter) withRoles(text string) string {
	converted := codeOrRole.ReplaceAllStringFunc(text, func(found string) string {
		match := codeOrRole.FindStringSubmatch(found)
		if match == nil || match[1] == "" && !sphinx.IsAttribution(match[2]) {
			return found
		}
		return r.roles.Read(match[1]+match[2], strings.Join(strings.Fields(match[3]), " "))
	})
	if converted == text {
		return text
	}
	return sphinx.Tidy(converted)
}
