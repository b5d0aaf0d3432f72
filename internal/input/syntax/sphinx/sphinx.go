// Package sphinx reads the roles and knows the directives that reStructuredText and MyST share.
package sphinx

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"relnotes/internal/input/syntax"
)

// numberRoles gives the words that tell the reader of attributions what a role's number is.
var numberRoles = map[string]string{
	"pr": "PR ", "pull": "PR ", "pull-request": "PR ", "pullrequest": "PR ", "mr": "PR ", "ghpull": "PR ",
	"gh-pr": "PR ", "ghpr": "PR ", "github-pr": "PR ",
	"issue": "issue ", "issues": "issue ", "bug": "issue ", "ticket": "issue ", "tickets": "issue ",
	"ghissue":  "issue ",
	"gh-issue": "issue ", "github-issue": "issue ",
	"gh": "", "github": "",
}

var userRoles = []string{"user", "ghuser", "gh-user", "github-user", "github_user", "contributor"}

// prefixRoles gives what stands before the id in a role that names an advisory or a bug elsewhere.
var prefixRoles = map[string]string{"cve": "CVE-", "ghsa": "GHSA-", "cwe": "CWE-", "bpo": "bpo-"}

// documentRoles gives the address of a numbered document.
var documentRoles = map[string]string{"pep": "https://peps.python.org/", "rfc": "https://www.rfc-editor.org/rfc/rfc"}

// proseRoles name a page or a place, so a title given with one is words of the sentence.
var proseRoles = []string{"ref", "doc", "term"}

// badgeRoles show a word as a badge, which is what a tag in square brackets is elsewhere.
var badgeRoles = regexp.MustCompile(`^(?:label|badge|tag|bdg(?:-[a-z-]+)?)$`)

// IsAttribution reports whether a role names a PR, an issue, a person or an advisory.
func IsAttribution(role string) bool {
	_, isNumber := numberRoles[role]
	return isNumber || slices.Contains(userRoles, role) || prefixRoles[role] != ""
}

var titled = regexp.MustCompile(`(?s)^(.*\S)\s+<([^<>]+)>$`)

// Read returns the Markdown for a role and its content. One that it does not know is code.
func (r *Roles) Read(name, content string) string {
	name = strings.ToLower(name)
	title, target := "", strings.TrimSpace(content)
	if match := titled.FindStringSubmatch(target); match != nil {
		title, target = match[1], match[2]
	}
	named := attribution(name, target)
	switch {
	case named != "" && strings.Trim(title, "#@") != "" && strings.Trim(title, "#@") != target:
		return syntax.Escape(title) + " (" + named + ")"
	case named != "":
		return named
	case documentRoles[name] != "" && startsWithNumber.MatchString(target):
		if title == "" {
			title = strings.ToUpper(name) + " " + startsWithNumber.FindString(target)
		}
		return syntax.Link(title, documentRoles[name]+target)
	case title == "" && badgeRoles.MatchString(name):
		return syntax.Escape("[" + target + "]")
	}
	return r.reference(name, title, target)
}

// reference returns a role that names something in the docs, as a link if the inventory has that.
func (r *Roles) reference(role, title, target string) string {
	object, found := r.resolve(role, target)
	isProse := slices.Contains(proseRoles, strings.TrimPrefix(role, "std:"))
	if found && isProse && title == "" {
		title = object.Title
		if object.Type == "term" {
			title = target
		}
	}
	switch {
	case isProse && title != "" && found:
		return syntax.Link(title, object.URL)
	case isProse && title != "":
		return syntax.Escape(title)
	case found:
		return syntax.LinkAround(syntax.CodeSpan(cmp.Or(title, shown(role, target))), object.URL)
	}
	return syntax.CodeSpan(cmp.Or(title, shown(role, target)))
}

var (
	startsWithNumber = regexp.MustCompile(`^\d+`)
	number           = regexp.MustCompile(`^([\w.-]+/[\w.-]+#)?#?(\d+)$`)
)

// attribution returns a role that is one as people write it by hand, or else nothing.
func attribution(role, target string) string {
	switch {
	case slices.Contains(userRoles, role) && !strings.ContainsAny(target, " \n"):
		return "@" + syntax.Escape(strings.TrimPrefix(target, "@"))
	case prefixRoles[role] != "":
		return prefixRoles[role] + syntax.Escape(strings.TrimPrefix(target, prefixRoles[role]))
	case role == "commit":
		return syntax.Escape(target)
	}
	noun, isNumber := numberRoles[role]
	if !isNumber {
		return ""
	}
	var refs []string
	for part := range strings.SplitSeq(target, ",") {
		match := number.FindStringSubmatch(strings.TrimSpace(part))
		switch {
		case match == nil:
			return ""
		case match[1] != "":
			refs = append(refs, match[1]+match[2])
		default:
			refs = append(refs, noun+"#"+match[2])
		}
	}
	return strings.Join(refs, ", ")
}

// relativeName is such as ".Class.method", and no hidden file's name.
var relativeName = regexp.MustCompile(`^\.[A-Z]\w*[a-z]`)

// shown returns what Sphinx shows of a target: "~a.b.C" is "C", and "!" and a leading dot only steer the link.
func shown(role, target string) string {
	if relativeName.MatchString(target) && role != "file" {
		return target[1:]
	}
	if len(target) > 1 && target[0] == '~' && !strings.Contains(target, "/") {
		return target[max(strings.LastIndexByte(target, '.'), 0)+1:]
	}
	return strings.TrimPrefix(target, "!")
}

var (
	doubledNoun = regexp.MustCompile(`\b((?i:issues?|bug)\s+)issue #|\b((?i:PRs?|pull requests?)\s+)PR #`)
	closingRefs = regexp.MustCompile(`(\S+)(\s+)((?:(?:issue|PR) #\d+,?\s+)*(?:issue|PR) #\d+)\.?$`)
	// linkingWords make the number after them part of the sentence.
	linkingWords = strings.Fields(`see also in of to from by with since and or for on at as via per like than after
		before fix fixes fixed closes resolves revert reverts reverted`)
)

// Tidy takes a paragraph whose roles are converted. It drops the noun that an author had already written before
// one, and puts brackets around those that close the paragraph, as no punctuation need set them off.
func Tidy(text string) string {
	if !strings.Contains(text, " #") {
		return text
	}
	text = doubledNoun.ReplaceAllString(text, "$1$2#")
	const reach = 400
	start := max(0, len(text)-reach)
	spans := closingRefs.FindStringSubmatchIndex(text[start:])
	if spans == nil {
		return text
	}
	group := func(n int) string { return text[start+spans[2*n] : start+spans[2*n+1]] }
	previous := strings.ToLower(strings.Trim(group(1), "(*"))
	if slices.Contains(linkingWords, previous) || strings.HasSuffix(previous, ":") {
		return text
	}
	return text[:start+spans[6]] + "(" + group(3) + ")"
}
