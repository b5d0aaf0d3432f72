package heading

import (
	"cmp"
	"regexp"
	"strings"
	"time"
)

// timeOfDay matches the time of day after a date, and what follows it: a zone's offset, or a word such as UTC or PM.
var timeOfDay = regexp.MustCompile(`\d(?:T|,? +)(\d\d?:\d\d)(:\d\d)?(?:\.\d+)? ?([+-]\d\d:?\d\d|[A-Za-z]+)?`)

// Moment returns the time that a text gives for a day, which is YYYY-MM-DD. One with no zone is in UTC, as in Hugo.
// It is zero if the text has none, or names its zone by a word that is ambiguous, as CST is.
func Moment(day, text string) time.Time {
	match := timeOfDay.FindStringSubmatch(text)
	if match == nil {
		return time.Time{}
	}
	zone := strings.ReplaceAll(match[3], ":", "")
	if zone == "" || zone == "UTC" || zone == "GMT" {
		zone = "Z"
	}
	moment, _ := time.Parse("2006-01-02 15:04:05Z0700", day+" "+match[1]+cmp.Or(match[2], ":00")+zone) // or zero
	return moment
}
