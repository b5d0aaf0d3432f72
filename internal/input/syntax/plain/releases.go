package plain

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"relnotes/internal/core/version"
	"relnotes/internal/input/reader/heading"
	"relnotes/internal/input/syntax"
)

// title is a line that may start a release.
type title struct {
	start, end int // the indexes of its lines, with the rules around it
	line       int
	text       string
	indent     int
	marker     string // the signs before it, such as the star of an Emacs outline
	underlined bool
	// apart is set when a blank line or a rule precedes it.
	apart bool
	says  heading.Start
}

const (
	maxTitleBytes = 140
	// centredFrom is the column from which a line counts as centred, and its exact place says nothing.
	centredFrom   = 14
	shortestRule  = 3
	maxTitleLines = 3
)

var (
	titleMarker = regexp.MustCompile(`^(?:[-*=#+~_]+|o|•) +`)
	titleCloser = regexp.MustCompile(` +[-*=#+~_]{2,}$| [=*]$`)
	// logEntry is the date and author of GNU's ChangeLog, or a line of git log. Neither starts a release.
	logEntry = regexp.MustCompile(`<\S+@\S+>$|^commit [0-9a-f]{40}|^Date: `)
)

// findReleases returns the lines that start releases. A line cannot show that alone, so it is judged by the others.
func findReleases(lines []syntax.Line) []title {
	var numbered, dated []title
	for i := 0; i < len(lines); i++ {
		t, ok := titleAt(lines, i)
		if !ok {
			continue
		}
		if t.says, ok = heading.Parse(t.text, version.Semantic); ok {
			numbered = append(numbered, t)
			i = t.end - 1
		} else if t.says, ok = heading.ParseDated(t.text); ok && t.says.Title() == "" && t.apart {
			dated = append(dated, t)
		}
	}
	chosen := choose(numbered)
	const datesPerStrayVersion = 10
	if len(dated) > 1 && len(chosen)*datesPerStrayVersion < len(dated) {
		chosen = choose(dated)
	}
	for i := 1; i < len(chosen); i++ {
		chosen[i].start = max(chosen[i].start, chosen[i-1].end) // Two titles may share a rule.
	}
	return chosen
}

func isRule(line syntax.Line) bool {
	return syntax.IsRule(line.Text, shortestRule) && line.Text != "```"
}

// titleAt returns the line at i if it stands as a title would.
func titleAt(lines []syntax.Line, i int) (title, bool) {
	line, before := lines[i], syntax.At(lines, i-1)
	if line.Blank() || len(line.Text) > maxTitleBytes || isRule(line) {
		return title{}, false
	}
	t := title{start: i, end: i + 1, line: line.Number, text: line.Text, indent: min(line.Indent, centredFrom)}
	t.apart = before.Blank() || isRule(before)
	if t.indent == centredFrom && t.apart {
		t.takeCentred(lines)
	}
	if isRule(syntax.At(lines, t.end)) {
		t.underlined = true
		t.end++
	}
	if isRule(before) {
		t.start--
	}
	if !t.apart && !t.underlined && line.Indent > before.Indent || !mayNameRelease(t.text) {
		return title{}, false
	}
	marker := titleMarker.FindString(t.text)
	t.marker = strings.TrimSpace(marker)
	t.text = titleCloser.ReplaceAllString(t.text[len(marker):], "")
	t.text = strings.Join(strings.Fields(t.text), " ")
	return t, true
}

// takeCentred joins the lines of a centred title, as Apache's "Commons Lang", "Version 3.9", "Release Notes".
func (t *title) takeCentred(lines []syntax.Line) {
	end := t.end
	for end-t.start < maxTitleLines && syntax.At(lines, end).Indent >= centredFrom && !lines[end].Blank() {
		end++
	}
	if next := syntax.At(lines, end); next.Blank() || isRule(next) {
		t.text, t.end = strings.ReplaceAll(syntax.Join(lines[t.start:end]), "\n", " "), end
	}
}

var (
	versionOrDate = regexp.MustCompile(`\d[./-]\d|(?:19|20)\d\d|(?i:^\W*|\b(?:version|release|build|with|in|v|r) ?)\d+\b`)
	toCome        = regexp.MustCompile(`(?i)unreleased|\bnext\b|\?\.\?|not yet released`)
)

// mayNameRelease spares most lines the cost of being read as a heading.
func mayNameRelease(text string) bool {
	const maxUnnumberedBytes = 80
	if strings.ContainsAny(text, "0123456789") && versionOrDate.MatchString(text) {
		return !logEntry.MatchString(text) || strings.Count(text, ".") > 1 && !isDigit(text[0])
	}
	return len(text) < maxUnnumberedBytes && strings.ContainsAny(text, "NnUu?") && toCome.MatchString(text)
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

// shape is equal for the titles that are written alike.
func (t title) shape() string {
	return strconv.Itoa(t.indent) + t.marker + " " + strings.ToLower(t.says.Prefix()) + strconv.FormatBool(t.says.Whole())
}

// isBullet reports whether the title's marker is one that notes have too.
func (t title) isBullet() bool { return t.marker != "" && bullet.MatchString(t.marker+" x") }

// weight says how much a line looks like a release's, before it is compared with others.
func (t title) weight() int {
	weight := 0
	for _, sign := range []bool{t.says.Sure(), t.says.Dated(), t.underlined, t.indent == 0 && !t.isBullet()} {
		if sign {
			weight += 2
		}
	}
	switch {
	case !t.says.Sure() && t.says.Title() != "" && !t.underlined:
		return 0
	case !t.apart && !t.says.Sure():
		return min(weight, 1)
	}
	return weight
}

// choose finds the shape that most titles have, and keeps those and the others that stand like them.
func choose(titles []title) []title {
	weights, counts := map[string]int{}, map[string]int{}
	var usual title
	for _, t := range titles {
		if !t.says.Version().Numbered() || t.weight() == 0 {
			continue
		}
		weights[t.shape()] += t.weight()
		counts[t.shape()]++
		if usual.text == "" || weights[t.shape()] > weights[usual.shape()] {
			usual = t
		}
	}
	if usual.text == "" {
		return nil
	}
	return slices.DeleteFunc(titles, func(t title) bool { return !t.standsLike(usual, counts[t.shape()]) })
}

// standsLike reports whether a title starts a release in a file whose usual one is given. alike counts its own shape.
func (t title) standsLike(usual title, alike int) bool {
	says := t.says
	if t.shape() == usual.shape() {
		stands := t.apart && usual.apart || t.underlined
		isSentence := strings.HasSuffix(t.text, ".") || strings.HasSuffix(t.text, ",") || startsLower(says.Title())
		return says.Sure() && (!says.Whole() || alike > 1 || says.Prefix() != "") || t.underlined ||
			says.Title() == "" && alike > 1 || says.Title() == "" && t.apart && !says.Whole() ||
			stands && alike > 1 && !isSentence && !says.Whole()
	}
	placed := t.indent <= usual.indent+1 || t.indent == centredFrom && t.apart && says.Prefix() != ""
	if !placed && !t.underlined || t.isBullet() && t.marker != usual.marker || says.Whole() && !says.Sure() {
		return false
	}
	switch {
	case !says.Version().Numbered():
		return t.apart
	case says.Sure() && (t.apart || t.underlined || says.Dated() && !usual.apart):
		return !t.isBullet() || says.Announced()
	case t.underlined || usual.indent == centredFrom && t.apart:
		return says.Announced() || says.Title() == "" && (alike > 1 || usual.underlined || t.indent == centredFrom)
	}
	return t.apart && says.Title() == "" && !t.isBullet() && (says.Announced() || alike > 2)
}
