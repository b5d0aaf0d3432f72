package ghreleases

import (
	"cmp"
	"regexp"
	"strings"
	"time"

	"relnotes/internal/core/version"
	"relnotes/internal/input/charset"
	"relnotes/internal/input/markdown"
	"relnotes/internal/input/reader/heading"
	"relnotes/internal/input/tags"
)

// record is one release in any of the spellings. Forgejo's and Gitea's are GitHub's.
type record struct {
	Name, Body        string
	Draft, Prerelease bool
	Tag               string `json:"tag_name"`
	Published         string `json:"published_at"`
	HTMLURL           string `json:"html_url"`

	// These are the gh tool's.
	TagName, PublishedAt  string
	IsDraft, IsPrerelease bool

	// These are GitLab's. An upcoming release has a date that is only planned.
	Description string
	Released    string                `json:"released_at"`
	Upcoming    bool                  `json:"upcoming_release"`
	Links       struct{ Self string } `json:"_links"`
}

func (r record) tag() string { return charset.Clean(strings.TrimSpace(cmp.Or(r.Tag, r.TagName))) }

func (r record) text() string { return charset.Clean(cmp.Or(r.Body, r.Description)) }

func (r record) flaggedPrerelease() bool { return r.Prerelease || r.IsPrerelease }

// repository returns the address that the release's own page is below, if the record has it.
func (r record) repository() string {
	match := releasePage.FindStringSubmatch(cmp.Or(r.HTMLURL, r.Links.Self))
	if match == nil || !markdown.Web(match[1]) {
		return ""
	}
	return charset.Clean(match[1])
}

// releasePage matches the address of a release on GitHub, Forgejo or GitLab. Its repository may be called "releases".
var releasePage = regexp.MustCompile(`^(.+?)(?:/-/releases/|/releases/tag/)`)

// date returns the day of publication, and its moment if the record has that.
func (r record) date() (string, time.Time) {
	published := strings.TrimSpace(cmp.Or(r.Published, r.PublishedAt, r.Released))
	day := published[:min(len(published), len(time.DateOnly))]
	if _, err := time.Parse(time.DateOnly, day); err != nil {
		return "", time.Time{}
	}
	instant := heading.Moment(day, published)
	if instant.IsZero() {
		return day, instant
	}
	return instant.UTC().Format(time.DateOnly), instant.UTC()
}

// productAndVersion reads the tag or, if that has no version, takes one from the release's name.
func (r record) productAndVersion() (string, version.Version) {
	product, written := tags.Split(r.tag())
	if written == "" {
		_, written = tags.Split(strings.TrimSpace(r.Name))
	}
	v, ok := version.Parse(written, version.Semantic)
	if !ok {
		return "", version.Unversioned
	}
	return product, v
}
