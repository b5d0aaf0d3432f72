package plain

import (
	"regexp"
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
	titleMarker = regexp.MustCompile(`^(?:[-*=#+~_]+|o|•|=item|=head\d) +`)
	titleCloser = regexp.MustCompile(` +[-*=#+~_]{2,}$| [=*]$`)
	// logEntry opens an entry of GNU's ChangeLog, or of the log of Git, Subversion or CVS.
	logEntry = regexp.MustCompile(`<[^<>@]+@[^<>]+>|^commit [0-9a-f]{40}|^r\d+ \| |` +
		`^\d{4}-\d\d-\d\d(?: [\d:]+)? +\pL[\pL .'-]*$`)
)

// findReleases returns the lines that start releases. A line cannot show that alone, so it is judged by the others.
func findReleases(lines []syntax.Line) []title {
	var numbered, dated []title
	entries, atMargin := 0, 0
	var entry syntax.Line
	for i := 0; i < len(lines); i++ {
		if isLogEntry(lines[i]) {
			entries, entry = entries+1, lines[i]
			continue
		}
		t, ok := titleAt(lines, i)
		if !ok {
			continue
		}
		t.says, ok = heading.Parse(t.text, version.Semantic)
		if ok {
			t.dateFrom(entry)
			numbered = append(numbered, t)
			if t.indent == 0 && t.says.Sure() {
				atMargin++
			}
			i = t.end - 1
			continue
		}
		t.says, ok = heading.ParseDated(t.text)
		if ok && t.says.Title() == "" && t.apart {
			dated = append(dated, t)
		}
	}
	const fewestEntries = 3
	if entries >= fewestEntries && entries > atMargin {
		numbered, dated = inLog(numbered), nil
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

var dottedNumber = regexp.MustCompile(`(?:^|[\sv-])\d+\.\d`)

func isLogEntry(line syntax.Line) bool {
	return line.Indent == 0 && len(line.Text) <= maxTitleBytes && logEntry.MatchString(line.Text) &&
		!dottedNumber.MatchString(line.Text) && !startsItem(line)
}

// dateFrom gives a title such as "Release 1.2" the date of the log's entry that it opens.
func (t *title) dateFrom(entry syntax.Line) {
	const reach = 2
	if entry.Blank() || t.indent == 0 || t.line-entry.Number > reach || t.says.Dated() {
		return
	}
	if day, _, _ := heading.ReadDate(entry.Text, ""); day != "" {
		t.text += " (" + day + ")"
	}
}

func isRule(line syntax.Line) bool {
	return syntax.IsRule(line.Text, shortestRule) && line.Text != "```"
}

// titleAt returns the line at i if it stands as a title would.
func titleAt(lines []syntax.Line, i int) (title, bool) {
	line, before := lines[i], syntax.At(lines, i-1)
	if line.Blank() || len(line.Text) > maxTitleBytes || isRule(line) || line.Text[0] == '|' {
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
	t.text = strings.Trim(strings.Join(strings.Fields(t.text), " "), "*_")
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
	versionOrDate = regexp.MustCompile(
		`\d[./-]\d|(?:19|20)\d\d|(?i:^\W*|\b(?:version|release|build|with|in|v|r) ?)\d|\d:?$`)
	numberedSection = regexp.MustCompile(`^\d\d?(?:\.\d\d?)*\. +\pL\D*$`)
	toCome          = regexp.MustCompile(`(?i)unreleased|\bnext\b|\?\.\?|not yet released`)
)

// mayNameRelease spares most lines the cost of being read as a heading.
func mayNameRelease(text string) bool {
	const maxUnnumberedBytes = 80
	if strings.ContainsAny(text, "0123456789") && versionOrDate.MatchString(text) {
		return !numberedSection.MatchString(text)
	}
	return len(text) < maxUnnumberedBytes && strings.ContainsAny(text, "NnUu?") && toCome.MatchString(text)
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }
