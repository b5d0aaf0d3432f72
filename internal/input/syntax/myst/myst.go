// Package myst reads Markdown that has Sphinx's roles and directives, by rewriting those line for line.
package myst

import (
	"regexp"
	"strings"

	"relnotes/internal/input/markdown"
	"relnotes/internal/input/syntax"
	"relnotes/internal/input/syntax/sphinx"
)

// Syntax claims Markdown with a role, a directive or a target.
var Syntax = syntax.Syntax{Claims: claims, Cut: cut}

var (
	// codeOrRole matches code too, so that a role shown in code is passed over. Markdown files also borrow :pr:`12`.
	codeOrRole = regexp.MustCompile("(?:\\{([a-z][\\w:+-]*)\\}|\\B:([a-z-]+):)`([^`]+)`|``.*?``|`[^`]*`")
	fence      = regexp.MustCompile("^( *)(`{3,}|~{3,}|:{3,}) *(?:\\{([\\w:-]+)\\})? *([^`]*)$")
	target     = regexp.MustCompile(`^\([\w.:+-]+\)= *$`)
	option     = regexp.MustCompile(`^ *:[\w-]+:(?: |$)`)
	sign       = regexp.MustCompile("(?m)(?:^|[\\s(])(?:\\{[a-z][\\w:+-]*\\}|:(?:pr|issue|user):)`[^`\\s]|" +
		"^ *```+ ?\\{[a-z-]{4,}\\}|^\\([\\w.:+-]+\\)= *$")
)

func claims(document syntax.Document) bool {
	text := document.Text
	mayHave := strings.Contains(text, "}`") || strings.Contains(text, ":`") || strings.Contains(text, "`{") ||
		strings.Contains(text, ")=")
	return mayHave && sign.MatchString(text)
}

// open is a fence whose end has not come yet.
type open struct {
	signs string
	// holdsCode is unset for a directive that holds Markdown, and dropped is set for one that holds nothing to read.
	holdsCode, dropped bool
	closer             string // what its last line becomes
}

type rewriter struct {
	lines  []string
	opened []open
	// inOptions is set just after a directive's first line.
	inOptions bool
	// paragraph is the index of the first line whose roles are still to be read.
	paragraph int
}

func cut(document syntax.Document) ([]markdown.Block, []markdown.Problem) {
	r := rewriter{lines: strings.Split(document.Text, "\n")}
	for i, line := range r.lines {
		if r.inOptions && option.MatchString(line) { // The fence moves down, so that code gains no blank line.
			r.lines[i-1], r.lines[i], r.paragraph = "", r.lines[i-1], i+1
			continue
		}
		r.inOptions = false
		rewritten, isText := r.line(line)
		if !isText || startsBlock.MatchString(line) {
			r.readRoles(i)
		}
		r.lines[i] = rewritten
		if !isText {
			r.paragraph = i + 1
		}
	}
	r.readRoles(len(r.lines))
	return markdown.Outline(strings.Join(r.lines, "\n"))
}

var startsBlock = regexp.MustCompile(`^\s*(?:$|[-*+#]+ )`)

// line returns what a line becomes, and reports whether it is text that may have roles.
func (r *rewriter) line(line string) (string, bool) {
	var inner open
	if len(r.opened) > 0 {
		inner = r.opened[len(r.opened)-1]
	}
	body := strings.TrimSpace(line)
	switch {
	case inner.signs != "" && strings.HasPrefix(body, inner.signs) && strings.Trim(body, inner.signs[:1]) == "":
		r.opened = r.opened[:len(r.opened)-1]
		return inner.closer, false
	case inner.dropped, !inner.holdsCode && target.MatchString(line):
		return "", false
	case inner.holdsCode:
		return line, false
	}
	match := fence.FindStringSubmatch(line)
	if match == nil || match[3] == "" && match[2][0] == ':' {
		return line, true
	}
	return r.open(match[1], match[2], match[3], match[4]), false
}

var holdsText = regexp.MustCompile(
	`^(?:version\w+|deprecated|topic|dropdown|sidebar|rubric|only|container|div|card|(?:tab|grid)[\w-]*)$`)

// open notes a fence, and returns what its first line becomes.
func (r *rewriter) open(indent, signs, directive, argument string) string {
	opened, first := open{signs: signs}, ""
	ticks := strings.Repeat("`", len(signs))
	r.inOptions = directive != ""
	switch {
	case directive == "":
		opened.holdsCode, opened.closer, first = true, indent+signs, indent+signs+argument
	case sphinx.IsSetting(directive), directive == "include":
		opened.dropped = true
	case sphinx.Admonition(directive) != "":
		opened.closer, first = indent+":::", indent+":::"+sphinx.Admonition(directive)+" "+argument
	case sphinx.IsCode(directive):
		opened.holdsCode, opened.closer, first = true, indent+ticks, indent+ticks+argument
	case signs[0] != ':' && !holdsText.MatchString(directive): // It is such as {mermaid}, or Quarto's {python}.
		opened.holdsCode, opened.closer, first = true, indent+ticks, indent+ticks+directive+" "+argument
	case argument != "":
		first = indent + "*" + directive + ":* " + argument
	}
	r.opened = append(r.opened, opened)
	return first
}

// readRoles rewrites the roles in the paragraph that ends before a line.
func (r *rewriter) readRoles(end int) {
	lines := r.lines[r.paragraph:end]
	r.paragraph = end
	text := strings.Join(lines, "\n")
	if !strings.Contains(text, "}`") && !strings.Contains(text, ":`") {
		return
	}
	converted := codeOrRole.ReplaceAllStringFunc(text, func(found string) string {
		match := codeOrRole.FindStringSubmatch(found)
		if match == nil || match[1] == "" && !sphinx.IsAttribution(match[2]) {
			return found
		}
		return sphinx.Role(match[1]+match[2], strings.Join(strings.Fields(match[3]), " "))
	})
	if converted == text {
		return
	}
	// A role that was wrapped is now on one line, so the paragraph may end in blank ones.
	clear(lines)
	copy(lines, strings.SplitN(sphinx.Tidy(converted), "\n", len(lines)))
}
