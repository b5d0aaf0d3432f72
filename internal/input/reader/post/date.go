package post

import (
	"fmt"
	"time"
)

// readDate returns the day that a date or an instant starts with, or the code and the cause of why there is none.
func readDate(text, _ string) (iso, code, why string) {
	iso = text[:min(len(text), len(time.DateOnly))]
	if _, err := time.Parse(time.DateOnly, iso); err != nil {
		return "", "bad-date", fmt.Sprintf("%s is not a date that exists", text)
	}
	return iso, "", ""
}
