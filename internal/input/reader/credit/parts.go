package credit

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"relnotes/internal/core/model"
	"relnotes/internal/input/markdown"
)

// This file tells the tokens that are the parts of an attribution: refs, commits and people.

var (
	// signedNumber is #12, !12, GH#12, Issue-12, SEED-12 or owner/repo#12.
	signedNumber = regexp.MustCompile(`^([A-Za-z][\w./-]*?)?\\?([#!-])([1-9]\d{0,8})\b`)
	handle       = regexp.MustCompile(`^@(?:\.?\\?[\w-])+(?:\\?\[bot\\?\])?`)
)

// maxSignedBytes is the length of the longest owner/repo#12.
const maxSignedBytes = 160

// named reads the handle or the signed number that text starts with.
func (l *lexer) named(text string) (token, bool) {
	if text[0] == '@' {
		typed := handle.FindString(text)
		rest := text[len(typed):]
		isPackage := strings.HasPrefix(rest, "/") && !strings.HasPrefix(rest, "/@")
		name := strings.TrimPrefix(unescape(typed), "@")
		t := token{class: person, text: typed, link: model.Link{Label: name}}
		isObject := l.previous.start == 0 // as in "Support @media"
		if l.habits.signs && !isObject && !l.afterPart && !l.cue.has(saysAuthor) {
			t.roles = opens
		}
		return t, typed != "" && !isPackage
	}
	first := text[:wordLength(text[:min(len(text), maxSignedBytes)])]
	if !strings.ContainsAny(first, "#!-") {
		return l.unsigned(first)
	}
	match := signedNumber.FindStringSubmatch(first)
	if match == nil {
		return token{}, false
	}
	typed := match[0]
	if forge, isNamed := strings.CutPrefix(first[len(typed):], "@"); isNamed && strings.EqualFold(forge, "github") {
		typed = first
	}
	if continuesNumber(first[len(typed):]) {
		return token{}, false
	}
	link, isRef := l.numbered(match[1], match[2], match[3])
	roles := rolesOf[strings.ToLower(match[1])] & startsText
	return token{class: ref, roles: roles, text: typed, link: link}, isRef
}

// unsigned reads a word such as "issue12", in which the number needs neither a sign nor a space.
func (l *lexer) unsigned(word string) (token, bool) {
	name := strings.TrimRight(word, decimalDigits)
	number := word[len(name):]
	if number == "" || number[0] == '0' || rolesOf[strings.ToLower(name)]&needsNoSign == 0 {
		return token{}, false
	}
	link, isRef := l.numbered(name, "#", number)
	link.Label = word
	return token{class: ref, text: word, link: link}, isRef
}

// continuesNumber reports whether a number is only the start of something longer: a version, or "#12@Gitee", which is
// another forge's.
func continuesNumber(rest string) bool {
	return len(rest) > 1 && (rest[0] == '@' || (rest[0] == '.' || rest[0] == '-') && isDigit(rest[1]))
}

func (l *lexer) numbered(name, sign, number string) (model.Link, bool) {
	if name == "" && l.cue.has(saysTracker) {
		name = l.cue.text
	}
	link := model.Link{Label: name + sign + number}
	lower := strings.ToLower(name)
	roles := rolesOf[lower]
	keyAddress, isKey := l.habits.trackers[name]
	switch {
	case name == "" && (sign == "-" || l.isOtherNumber(number)):
		return link, false
	case name == "", lower == "gh", lower == "github":
		link.Ref = l.kindOf(l.cue.roles, sign) + "-" + number
	case roles&(saysPR|saysIssue) != 0 && (sign != "-" || roles&needsNoSign != 0):
		link.Ref = l.kindOf(roles, sign) + "-" + number
	case roles&saysTracker != 0:
		link.Ref, link.URL = lower+"-"+number, below(publicTrackers[lower], number)
	case isKey && sign == "-":
		link.Ref, link.URL = TrackerRef(link.Label), below(keyAddress, link.Label)
	case !strings.Contains(name, "/") || sign == "-":
		return link, false
	case l.Repository != "" && l.owns(name):
		link.Ref = l.kindOf(l.cue.roles, sign) + "-" + number
	}
	return link, true
}

func below(address, id string) string {
	if address == "" {
		return ""
	}
	return address + id
}

// isOtherNumber reports whether a bare number is a colour, a standard's or a count.
func (l *lexer) isOtherNumber(number string) bool {
	const maxCountDigits = 2
	if l.cue.has(saysPR | saysIssue) {
		return false
	}
	isCount := l.previous.has(counts) && len(number) <= maxCountDigits
	return isCount || l.previous.has(numbersTexts) || l.habits.isColour(number)
}

// kindOf says whether a number is a PR or an issue, by its sign and the roles of the word before it.
func (l *lexer) kindOf(roles role, sign string) string {
	switch {
	case sign == "!", roles&saysPR != 0:
		return "pr"
	case roles&saysIssue != 0, l.onGitLab:
		return "issue"
	}
	return "pr"
}

// address reads a bare address, and labels it as its forge or tracker would.
func (l *lexer) address(address string) token {
	target := parseTarget(address)
	last := path.Base(address)
	switch {
	case target.kind != "":
		link := model.Link{Label: "#" + target.number, URL: address, Ref: l.refOf(target)}
		if strings.Contains(address, "/merge_requests/") {
			link.Label = "!" + target.number
		}
		if link.Ref == "" {
			link.Label = path.Base(path.Dir(target.repository)) + "/" + path.Base(target.repository) + link.Label
		}
		return token{class: ref, link: link}
	case strings.Contains(address, "/commit/") && isCommit(last):
		return token{class: commit, link: model.Link{Label: last[:minCommitDigits], URL: address}}
	case IsTrackerID(last) && trackerAddress(strings.TrimSuffix(address, last)) != "":
		return token{class: ref, link: model.Link{Label: last, URL: address, Ref: TrackerRef(last)}}
	}
	return token{class: word}
}

// refOf returns the ref for a PR or an issue, or nothing if it is another project's.
func (l *lexer) refOf(target target) string {
	if !l.owns(target.repository) {
		return ""
	}
	return target.kind + "-" + target.number
}

// link reads a Markdown link. Its label says whether it is a part of an attribution, and its address which.
func (l *lexer) link(label, address string) token {
	label = strings.Trim(label, " \n`*")
	link := model.Link{Label: label}
	if markdown.Web(address) {
		link.URL = address
	}
	key := strings.TrimPrefix(label, "#")
	target := parseTarget(address)
	switch {
	case strings.HasPrefix(label, "@") && !strings.ContainsAny(label, " /"):
		link.Label = label[1:]
		return token{class: person, link: link}
	case label != address && (isNumbered(label) || target.labelledBy(label)):
		return l.numberedLink(link, target)
	case isCommit(label), strings.Contains(address, "/commit/"+label) && len(label) >= minCommitDigits:
		return token{class: commit, link: link}
	case isOwnTrackerID(key, address):
		link.Label, link.Ref = key, TrackerRef(key)
		return token{class: ref, link: link}
	case l.isPerson(label, address):
		if !isProfile(label, address) {
			link.Label = path.Base(address)
		}
		return token{class: person, link: link}
	}
	t := l.address(address)
	if !t.isPart() || label != address && !namesItsSort(label) {
		t.class = otherLink
	}
	return t
}

func (l *lexer) numberedLink(link model.Link, target target) token {
	number := digits(link.Label)
	if target.kind == "" {
		link.Ref = "pr-" + number
		if strings.Contains(link.URL, "issue") || strings.Contains(link.URL, "bug") {
			link.Ref = "issue-" + number
		}
		return token{class: ref, link: link}
	}
	mismatched := target.number != number
	if len(number) >= len(target.number) { // The usual slip is a dropped digit.
		target.number = number
	}
	link.Ref = l.refOf(target)
	return token{class: ref, link: link, mismatched: mismatched}
}

// isPerson reports whether a link whose label has no @ leads to someone's profile, and not to a product.
func (l *lexer) isPerson(label, address string) bool {
	expected := l.cue.has(saysAuthor) || l.afterPart
	if isProfile(label, address) {
		return expected || l.previous.class == opening
	}
	return expected && isForgeProfile(address)
}

// namesItsSort reports whether a label only says what it leads to, as "merge request" does.
func namesItsSort(label string) bool {
	words := strings.Fields(strings.ToLower(label))
	return !slices.ContainsFunc(words, func(word string) bool { return rolesOf[word]&joins == 0 })
}
