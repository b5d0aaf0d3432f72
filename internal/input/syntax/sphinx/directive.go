package sphinx

import (
	"cmp"
	"go/build/constraint"
	"slices"
	"strings"
)

// admonitions gives the type of alert for each directive that is a box of text.
var admonitions = map[string]string{
	"note": "note", "seealso": "note", "admonition": "note", "tip": "tip", "hint": "tip",
	"important": "important", "warning": "warning", "attention": "warning",
	"caution": "caution", "danger": "caution", "error": "caution",
}

var (
	holdsCode = strings.Fields(`code code-block sourcecode code-cell doctest testcode testoutput ipython
		parsed-literal math csv-table`)
	// settings only steer Sphinx, and hold nothing to read.
	settings = strings.Fields(`toctree contents currentmodule module py:currentmodule py:module highlight
		default-role default-domain role index meta sectnum title testsetup testcleanup spelling spelling:word-list
		towncrier-draft-entries tabularcolumns program changelog_imports`)
	// private are published only if a setting asks for them, or never.
	private  = strings.Fields(`todo todolist ifconfig ifnotconfig comment sectionauthor codeauthor moduleauthor`)
	wrappers = strings.Fields(`only container div rst-class class cssclass`)
	includes = strings.Fields(`include literalinclude release-notes`)
)

// Admonition returns the type of alert that a directive is, if it is one.
func Admonition(directive string) string { return admonitions[directive] }

// IsCode reports whether a directive holds code, whose language its argument may give.
func IsCode(directive string) bool { return slices.Contains(holdsCode, directive) }

// IsWrapper reports whether a directive's argument is not for readers, though its content is.
func IsWrapper(directive string) bool { return slices.Contains(wrappers, directive) }

// IsInclude reports whether a directive stands for other files.
func IsInclude(directive string) bool { return slices.Contains(includes, directive) }

// IsHidden reports whether Sphinx, with no options set, leaves a directive and all in it out of its HTML.
func IsHidden(directive, argument string, options map[string]string) bool {
	_, hides := options["hide"]
	_, suppresses := options["suppress"]
	switch directive {
	case "only":
		return !holdsForHTML(argument)
	case "raw":
		return !slices.Contains(strings.Fields(strings.ToLower(argument)), "html")
	}
	return hides || suppresses || slices.Contains(settings, directive) || slices.Contains(private, directive)
}

var (
	htmlTags  = []string{"html", "format_html", "builder_html", "True", "true"}
	operators = map[string]string{"and": "&&", "or": "||", "not": "!"}
	brackets  = strings.NewReplacer("(", " ( ", ")", " ) ")
)

// holdsForHTML evaluates an expression of tags, such as "html and not draft". But for the spelling of its
// operators, it is a build constraint of Go. One that cannot be read does not hold.
func holdsForHTML(expression string) bool {
	words := strings.Fields(brackets.Replace(expression))
	for i, word := range words {
		words[i] = cmp.Or(operators[word], word)
	}
	parsed, err := constraint.Parse("//go:build " + strings.Join(words, " "))
	return err == nil && parsed.Eval(func(tag string) bool { return slices.Contains(htmlTags, tag) })
}
