package heading

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"

	"relnotes/internal/input/markdown"
)

// date is a date as written. When open is set, day and month may be the other way round.
type date struct {
	text             string
	year, month, day int
	open             bool
}

func (d date) found() bool { return d.text != "" }

// monthNames lists how each month's name starts in English, German, French,
// Spanish, Portuguese, Italian, Dutch, Polish and Russian.
var monthNames = [12]string{
	"jan jän ene gen sty янв", "feb fév fev lut фев", "mar mär mrz maa mrt мар", "apr avr abr kwi апр",
	"may mai mag mei maj мая май", "jun juin giu cze июн", "jul juil lug lip июл", "aug aoû aou ago sie авг",
	"sep set wrz сен", "oct okt out ott paź окт", "nov lis ноя", "dec déc dez dic gru дек",
}

func monthOf(name string) int {
	name = strings.ToLower(name)
	for i, starts := range monthNames {
		for start := range strings.FieldsSeq(starts) {
			if strings.HasPrefix(name, start) {
				return i + 1
			}
		}
	}
	return 0
}

const (
	year    = `((?:19|20)\d\d)`
	day     = `(\d\d?)(?:st|nd|rd|th|er|º|\.)?`
	month   = `(\pL{3,12})\.?`
	weekday = `(?:\b(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? +)?`
	clock   = `(?:[ T,]+\d\d?:\d\d(?::\d\d(?:\.\d+)?)?(?: ?[ap]m)?(?: ?(?:z|utc|gmt|[+-]\d\d:?\d\d))?)?`
)

// spellings lists the ways to write a date, with the order of the groups in each.
var spellings = []struct {
	pattern *regexp.Regexp
	order   string
}{
	{spelling(`\b` + year + ` ?[-‐‑–/.年년] ?(\d\d?) ?[-‐‑–/.月월] ?(\d\d?)(?: ?[日일]|\b|T\d\d:[\d:.+Z-]+)`), "ymd"},
	{spelling(`\b` + year + `[- /]` + month + `[- /]` + day + `\b`), "ymd"},
	{spelling(`\b` + day + `[- /]?(?:of |de )?` + month + `,?[- /](?:de )?` + year + `\b(?: г\.?)?`), "dmy"},
	{spelling(month + `[- ]` + day + `(?:, ?|[- ])` + year + `\b`), "mdy"},
	{spelling(`\b(\d\d?)[-/.] ?(\d\d?)[-/.] ?` + year + `\b`), "??y"},
	{spelling(`\b(\d\d?)/(\d\d?)/(\d\d)\b`), "??y"},
	{spelling(`\b` + year + `(0[1-9]|1[0-2])([0-3]\d)\b`), "ymd"},
}

func spelling(pattern string) *regexp.Regexp {
	return regexp.MustCompile(`(?i)` + weekday + pattern + clock)
}

// cutDate returns the date in text, and text without it.
func cutDate(text string) (date, string) {
	if !mayHoldDate(text) {
		return date{}, text
	}
	for _, s := range spellings {
		for _, span := range s.pattern.FindAllStringSubmatchIndex(text, 3) {
			d := date{text: text[span[0]:span[1]], open: s.order[0] == '?'}
			if span[0] > 1 && text[span[0]-1] == '.' && isDigit(text[span[0]-2]) {
				continue // the tail of a version
			}
			if d.fill(s.order, text, span[2:]) {
				return d, text[:span[0]] + " " + text[span[1]:]
			}
		}
	}
	return date{}, text
}

func mayHoldDate(text string) bool {
	return strings.Contains(text, "19") || strings.Contains(text, "20") || strings.Count(text, "/") >= 2
}

func isDigit(c byte) bool { return c >= '0' && c <= '9' }

func (d *date) fill(order, text string, spans []int) bool {
	for i, field := range strings.Replace(order, "??", "dm", 1) {
		group := text[spans[2*i]:spans[2*i+1]]
		number, err := strconv.Atoi(group)
		if err != nil {
			if number = monthOf(group); number == 0 {
				return false
			}
		}
		*map[rune]*int{'y': &d.year, 'm': &d.month, 'd': &d.day}[field] = number
	}
	if d.year < 100 {
		short, _ := time.Parse("06", fmt.Sprintf("%02d", d.year)) // two digits always parse
		d.year = short.Year()
	}
	return true
}

// settleOrder returns the order that a file's numeric dates prove, or nothing
// when none does or they contradict each other.
func settleOrder(dates []date) string {
	dayFirst, monthFirst := false, false
	for _, d := range dates {
		dayFirst = dayFirst || d.open && d.day > 12 && d.month <= 12
		monthFirst = monthFirst || d.open && d.month > 12 && d.day <= 12
	}
	switch {
	case dayFirst == monthFirst:
		return ""
	case dayFirst:
		return "dmy"
	}
	return "mdy"
}

func (d date) ambiguous(order string) bool {
	return d.open && order == "" && d.day != d.month && d.day <= 12 && d.month <= 12
}

// resolve returns the date as YYYY-MM-DD if it is settled and exists.
func (d date) resolve(order string) (string, bool) {
	if !d.found() || d.ambiguous(order) {
		return "", false
	}
	if d.open && (order == "mdy" || order == "" && d.month > 12) {
		d.day, d.month = d.month, d.day
	}
	iso := fmt.Sprintf("%04d-%02d-%02d", d.year, d.month, d.day)
	if _, err := time.Parse(time.DateOnly, iso); err != nil {
		return "", false
	}
	return iso, true
}

func (d date) explain(order string) (code, why string) {
	if d.ambiguous(order) {
		return "ambiguous-date", fmt.Sprintf(`the date %s is ambiguous, as either number may be the day: set date_order = "dmy" or "mdy" for the project in relnotes.toml`, d.text)
	}
	return "bad-date", fmt.Sprintf("%s is not a date that exists", d.text)
}

// dateWords may stand beside a date without being worth keeping.
var dateWords = regexp.MustCompile(`(?i)^(?:release ?date|released?(?: on| at)?|published(?: on)?|date|on|datum|fecha|veröffentlicht am|publiée? le|дата|发布日期|发布于|日期|リリース日)[\s:：]*$`)

// takeDateLine returns the date that is the first line of a block, and takes that line out.
func takeDateLine(block *markdown.Block) date {
	line, rest, _ := strings.Cut(block.Text, "\n")
	if block.Kind == markdown.Code || block.Kind == markdown.Item && rest != "" || len(line) > 100 {
		return date{}
	}
	when, others := cutDate(markdown.Plain(strings.TrimLeft(line, "> ")))
	if others = words(others); !when.found() || others != "" && !dateWords.MatchString(others) {
		return date{}
	}
	block.Kind, block.Text, block.Raw = markdown.Paragraph, rest, rest
	block.Line++
	return when
}

// HasDate reports whether a title holds a date.
func HasDate(title string) bool {
	when, _ := cutDate(title)
	return when.found()
}
