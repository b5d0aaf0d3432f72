package git

import (
	"cmp"
	"context"
	"strconv"
	"strings"
	"time"
)

// Tag is a tag of a commit.
type Tag struct {
	Name string
	// Target is the id of the commit, or of a further tag that leads to it.
	Target string
	// Time is when it was made or, if it is only a name, when its commit was. Date is that day
	// where it was made. Both may be unknown.
	Time time.Time
	Date string
	// Committed is when its commit was made.
	Committed time.Time
	// Message is empty unless the tag is annotated.
	Message string
}

// Tags returns the checkout's tags, by name. Git is asked only once.
func (c *Checkout) Tags(ctx context.Context) ([]Tag, error) {
	c.tags.once.Do(func() { c.tags.found, c.tags.err = c.readTags(ctx) })
	return c.tags.found, c.tags.err
}

func (c *Checkout) readTags(ctx context.Context) ([]Tag, error) {
	fields := []string{
		"%(refname:strip=2)", "%(objectname)", "%(*objectname)", "%(objecttype) %(*objecttype)",
		"%(creatordate:iso-strict)", "%(contents)", "%(contents:signature)", "%(committerdate:unix)%(*committerdate:unix)",
	}
	var tags []Tag
	err := c.run(ctx, query{
		args:   []string{"for-each-ref", "--format=" + strings.Join(fields, "%00") + "%00", "refs/tags"},
		fields: len(fields),
		each: func(record []string) {
			seconds, _ := strconv.ParseInt(record[7], 10, 64) // A commit with no time counts as the oldest.
			tag := Tag{Name: strings.TrimSpace(record[0]), Target: cmp.Or(record[2], record[1])}
			tag.Committed = time.Unix(seconds, 0)
			tag.setTime(record[4])
			switch record[3] {
			case "commit ":
				tags = append(tags, tag)
			case "tag commit", "tag tag":
				tag.Message = strings.TrimSpace(strings.TrimSuffix(record[5], record[6]))
				tags = append(tags, tag)
			}
		},
	})
	return tags, err
}

// setTime passes over the date that converters give to a tag whose own they did not know.
func (t *Tag) setTime(written string) {
	const firstYearOfUnix = 1970
	parsed, err := time.Parse(time.RFC3339, written)
	if err == nil && parsed.Year() > firstYearOfUnix {
		t.Time, t.Date = parsed, parsed.Format(time.DateOnly)
	}
}
