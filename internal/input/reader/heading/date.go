package heading

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"
)

// date is a date as written. When open is set, day and month may be the other way round.
type date struct {
	text             string
	year, month, day int
	open             bool
}

func (d date) found() bool { return d.text != "" }

// monthNames lists each month's names in English, German, French, Spanish, Portuguese, Italian, Dutch, Polish and
// Russian, with the abbreviations that are not the start of a name.
//
//nolint:misspell // These are other languages, and slips that changelogs have.
var monthNames = [12]string{
	"january januar jänner janvier enero janeiro gennaio januari styczeń stycznia январь января",
	"february feburary februar février fevrier febrero fevereiro febbraio februari luty lutego февраль февраля",
	"march märz maerz mrz mars marzo março maart mrt marzec marca марта",
	"april avril abril aprile kwiecień kwietnia апрель апреля",
	"may mai mayo maio maggio mei maja май мая",
	"june juni juin junio junho giugno czerwiec czerwca июнь июня",
	"july juli juillet julio julho luglio lipiec lipca июль июля",
	"august août aout agosto augustus sierpień sierpnia августа",
	"september septembre septiembre setiembre setembro settembre wrzesień września сентябрь сентября",
	"october oktober octobre octubre outubro ottobre października октябрь октября",
	"november novembre noviembre novembro listopada ноябрь ноября",
	"december dezember décembre decembre diciembre dezembro dicembre grudzień grudnia декабрь декабря",
}

// monthOf returns the month whose name a word is, perhaps with letters left out, and 0 for any other word.
func monthOf(word string) int {
	word = strings.ToLower(word)
	for i, names := range monthNames {
		for name := range strings.FieldsSeq(names) {
			if abbreviates(word, name) {
				return i + 1
			}
		}
	}
	return 0
}

// abbreviates reports whether a word starts as a name does, and goes on with some of its other letters.
func abbreviates(word, name string) bool {
	const opening = 3
	for place, letter := range []rune(word) {
		skipped, rest, found := strings.Cut(name, string(letter))
		if !found || place < opening && skipped != "" {
			return false
		}
		name = rest
	}
	return true
}

const (
	year    = `((?:19|20)\d\d)`
	day     = `(\d\d?)(?:st|nd|rd|th|er|º|\.)?`
	month   = `(\pL{3,12})\.?`
	weekday = `(?:\b(?:mon|tue|wed|thu|fri|sat|sun)(?:s|rs?|nes|ur)?(?:day)?\.?,? +)?`
	zone    = `(?: ?(?:z\b|utc|gmt|(?-i:[A-Z]{1,3}T\b)|[+-]\d\d:?\d\d))*(?: (?-i:[A-Z][a-z]+/[A-Z]\w+))?`
	clock   = `(?:[ T,]+\d\d?:\d\d(?::\d\d(?:\.\d+)?)?(?: ?[ap]\.?m\b\.?)?` + zone + `)?`
	// midClock is the time that the date command puts before the year.
	midClock = ` +\d\d?:\d\d(?::\d\d)?(?: [ap]m)?(?: [a-z]{2,5}| [+-]\d{2,4})? +`
)

// spellings lists the ways to write a date, with the order of the groups in each.
var spellings = []struct {
	pattern *regexp.Regexp
	order   string
}{
	{spelling(`\b` + year + ` ?[-‐‑–/.年년] ?(\d\d?) ?[-‐‑–/.月월] ?(\d\d?)(?: ?[日일]|\b|T\d\d:[\d:.+Z-]+)`), "ymd"},
	{spelling(`\b` + year + `[- /]` + month + `[- /]` + day + `\b`), "ymd"},
	{spelling(`\b` + day + `[- /]?(?:of |de )?` + month + `(?:,? +|[-/.])(?:de )?` + year + `\b(?: г\.?)?`), "dmy"},
	{spelling(month + `(?:[-/]| +)` + day + `(?:, *|[-/]| +)` + year + `\b`), "mdy"},
	{spelling(month + ` +` + day + midClock + year + `\b`), "mdy"},
	{spelling(`\b` + day + ` ` + month + midClock + year + `\b`), "dmy"},
	{spelling(`\b(\d\d?)[-/.] ?(\d\d?)[-/.] ?` + year + `\b`), "??y"},
	{spelling(`\b(\d\d?)/(\d\d?)/(\d\d)\b`), "??y"},
	{spelling(`\b` + year + `(0[1-9]|1[0-2])([0-3]\d)\b`), "ymd"},
}

func spelling(pattern string) *regexp.Regexp {
	return regexp.MustCompile(`(?i)` + weekday + pattern + clock)
}

var (
	// dateForm is a date in which any figure may be a blank, as an author keeps it for the next release.
	dateForm = regexp.MustCompile(`(?i)(?:^|[^\w.])([\dxy?_]{3,4}[-/.][\dxm?_]{2}[-/.][\dxd?_]{2}|` +
		`[\dxdm?]{1,2}[-/. ](?:[\dxdm?]{2}|[\pL?]{3,9})[-/. ][\dxy?]{4}|` +
		`(?:\pL+, |x+ )?[\pL?]{2,9} [\dxd?]{1,2}(?:th)?,? [\dxy?]{4})(?:\W|$)`)
	blankFigure = regexp.MustCompile(`(?i)\?|__|(?:\b|\d)(?:x+|dd|mm|yyyy)(?:\b|\d|th)`)
	// monthAndYear shows that a heading is a release's, though it is too little to date one.
	monthAndYear = regexp.MustCompile(`(?i)^(?:(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?,? ` +
		year + `|` + year + `-\d\d)\b`)
)

// cutBlankDate returns text without a date that is still to be filled in, and reports whether it had one.
func cutBlankDate(text string) (string, bool) {
	if !strings.ContainsAny(text, "?_xXDY") && !strings.Contains(text, "dd") || !blankFigure.MatchString(text) {
		return text, false
	}
	for _, form := range dateForm.FindAllStringSubmatch(text, maxTries) {
		if blankFigure.MatchString(form[1]) {
			return strings.Replace(text, form[1], " ", 1), true
		}
	}
	return text, false
}

func isYear(number int) bool {
	const first, last = 1970, 2099
	return number >= first && number <= last
}

// maxTries is how many matches of one spelling are looked at, as the first may be part of a version.
const maxTries = 3

// cutDate returns the date in text, and text without it.
func cutDate(text string) (date, string) {
	if !mayHoldDate(text) {
		return date{}, text
	}
	for _, s := range spellings {
		for _, span := range s.pattern.FindAllStringSubmatchIndex(text, maxTries) {
			d := date{text: text[span[0]:span[1]], open: s.order[0] == '?'}
			if span[0] > 1 && text[span[0]-1] == '.' && isDigit(text[span[0]-2]) {
				continue // It is the tail of a version.
			}
			if strings.Contains(d.text, " - ") && s.order == "ymd" && strings.Contains(d.text, ".") {
				continue // It is a year and then a version, as in "May 1, 2024 - 2.3".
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
			number = monthOf(group)
		}
		if err != nil && number == 0 {
			return false
		}
		switch field {
		case 'y':
			d.year = number
		case 'm':
			d.month = number
		case 'd':
			d.day = number
		}
	}
	if d.year < 100 {
		short, _ := time.Parse("06", fmt.Sprintf("%02d", d.year)) // Two digits always parse.
		d.year = short.Year()
	}
	return true
}

// settleOrder returns the order that a file's numeric dates prove, or nothing
// when none does or they contradict each other.
func settleOrder(starts []*Start) string {
	dayFirst, monthFirst := false, false
	for _, start := range starts {
		d := start.date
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
		const advice = `set date_order = "dmy" or "mdy" for the project in relnotes.toml`
		why = fmt.Sprintf("the date %s is ambiguous, as either number may be the day: %s", d.text, advice)
		return "ambiguous-date", why
	}
	return "bad-date", fmt.Sprintf("%s is not a date that exists", d.text)
}

// HasDate reports whether a title holds a date.
func HasDate(title string) bool {
	when, _ := cutDate(title)
	return when.found()
}

// ReadDate returns the date in a value of front matter as YYYY-MM-DD, or the code and the cause of why there is none.
func ReadDate(text, order string) (iso, code, why string) {
	when, _ := cutDate(text)
	if !when.found() {
		return "", "bad-date", fmt.Sprintf("%q is not a date", text)
	}
	iso, ok := when.resolve(order)
	if !ok {
		code, why = when.explain(order)
	}
	return iso, code, why
}
