package general

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"relnotes/internal/input/markdown"
)

// The most words that a name may have, and that one may have which signs or its place set off.
const (
	maxNameWords   = 3
	maxSetOffWords = 6
	maxNameBytes   = 90
)

var (
	// sentence has a word or a sign that shows it to say something, where a label only names.
	sentence = regexp.MustCompile(`(?i)\b(?:th(?:is|ese|at)|we|you|it|is|are|was|were|has|have|will|can|now|` +
		`following|see|example|instance)\b|^as |[.:;!?\]] |[.!;,。]$|CVE-|\]\(|://|\x60`)
	// deed is a verb with its object, which is a change however short: "Fix tests".
	deed = regexp.MustCompile(`(?i)^(?:add|fix|remov|updat|upgrad|improv|chang|us|mak|support|drop|allow|renam|new|` +
		`bump|deprecat|implement|enabl|disabl|introduc|replac|refactor|mov|switch|revert)(?:e|e?s|p?ed)? \S`)
	// kindOfChange is a noun that makes a name of such words, as in "Fixed bugs" and "Changes to code".
	kindOfChange = regexp.MustCompile(`(?i)\b(?:(?:bug ?)?fix(?:es|ing)|bug ?fix|bugs|issues|features?|changes|` +
		`improvements|enhancements|removals|deprecations|additions|functionality)\b`)
	ofThisRelease = regexp.MustCompile(` (?:in|to|for|of) this (?:release|version)$`)
	// catchAll is a category that is no part of the product.
	catchAll = regexp.MustCompile(
		`(?i)^(?:misc|other|general|various|note|highlight|chang|updat|detail|minor|major)|changes$`)
)

// A name is a line that only names something, without its emphasis or its closing colon.
type name struct {
	text  string
	words int
}

// nameIn returns the name that a paragraph is. It has no words if the paragraph is a sentence.
func nameIn(block markdown.Block) name {
	if block.Kind != markdown.Paragraph || len(block.Text) > maxNameBytes || strings.Contains(block.Text, "\n") {
		return name{}
	}
	text := ofThisRelease.ReplaceAllString(strings.Trim(block.Text, `*_:： \[]#`), "")
	if isCatchAll(text) {
		text = strings.TrimSuffix(text, ".") // It is short for a word.
	}
	if sentence.MatchString(text) || !strings.ContainsFunc(text, unicode.IsLetter) || isNoChange(text) {
		return name{}
	}
	return name{text, countWords(strings.TrimLeft(text, "0123456789"))}
}

// isKind reports whether a name is like "Bug fixes" or "SECURITY", and unlike "Fix tests".
func (n name) isKind() bool {
	isNoun := n.words == 1 || n.words <= maxSetOffWords && kindOfChange.MatchString(n.text)
	return isNoun && !n.isDeed() && namesChanges(meaningOf(n.text))
}

func (n name) isDeed() bool {
	verb, rest, _ := strings.Cut(n.text, " ")
	object, _, _ := strings.Cut(rest, " ")
	return deed.MatchString(n.text) && !kindOfChange.MatchString(verb+" "+object)
}

// countWords leaves out the words that only join two others. A script without spaces is measured by its letters.
func countWords(text string) int {
	const lettersAWord = 4
	words := 0
	for word := range strings.FieldsSeq(text) {
		if word != "and" && word != "&" && word != "/" {
			words++
		}
		if strings.ContainsFunc(word, func(r rune) bool { return unicode.Is(unicode.Han, r) }) {
			words += (utf8.RuneCountInString(word) - 1) / lettersAWord
		}
	}
	return words
}

func endsInColon(text string) bool {
	text = strings.TrimRight(text, "*_ ")
	return strings.HasSuffix(text, ":") || strings.HasSuffix(text, "：")
}

// isWrapped reports whether all of a text is in bold, in italics or in square brackets.
func isWrapped(text string) bool {
	for _, signs := range []string{"*", "_", `\[]`} {
		inner := strings.Trim(text, signs)
		isInside := !strings.HasPrefix(text, inner) && !strings.HasSuffix(text, inner)
		if isInside && !strings.ContainsAny(inner, signs) {
			return true
		}
	}
	return false
}

// opensWithKind reports whether a name is like "Changes to the old pumps".
func opensWithKind(text string) bool {
	first, _, _ := strings.Cut(text, " ")
	return kindOfChange.MatchString(first)
}

// isCatchAll reports whether a name is one word such as "Updates", which cannot be a change.
func isCatchAll(text string) bool { return !strings.Contains(text, " ") && catchAll.MatchString(text) }
