package git

import (
	"context"
	"strings"
	"time"
)

// Tag is a tag of a commit.
type Tag struct {
	Name string
	// Target is the id of the commit, or of a further tag that leads to it.
	Target string
	// Date is the day on which it was made or, if it is only a name, on which its commit was. It may be empty.
	Date string
	// Message is empty unless the tag is annotated.
	Message string
}

// Tags returns the checkout's tags, by name.
func (c *Checkout) Tags(ctx context.Context) ([]Tag, error) {
	fields := []string{
		"%(refname:strip=2)", "%(objectname)", "%(*objectname)", "%(objecttype) %(*objecttype)",
		"%(creatordate:short)", "%(contents)", "%(contents:signature)",
	}
	var tags []Tag
	err := c.run(ctx, query{
		args:   []string{"for-each-ref", "--format=" + strings.Join(fields, "%00") + "%00", "refs/tags"},
		fields: len(fields),
		each: func(record []string) {
			tag := Tag{Name: strings.TrimSpace(record[0]), Target: record[1], Date: validDay(record[4])}
			switch record[3] {
			case "commit ":
				tags = append(tags, tag)
			case "tag commit", "tag tag":
				tag.Target = record[2]
				tag.Message = strings.TrimSpace(strings.TrimSuffix(record[5], record[6]))
				tags = append(tags, tag)
			}
		},
	})
	return tags, err
}

// validDay drops the date that converters give to a tag whose own they did not know.
func validDay(day string) string {
	parsed, err := time.Parse(time.DateOnly, day)
	if err != nil || parsed.Year() <= 1970 {
		return ""
	}
	return day
}
