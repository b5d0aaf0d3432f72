package feed

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"net/url"
	"strings"
	"time"

	"relnotes/internal/core/model"
	"relnotes/internal/core/route"
	"relnotes/internal/output/asset"
)

type rss struct {
	XMLName     xml.Name `xml:"rss"`
	Version     string   `xml:"version,attr"`
	Title       string   `xml:"channel>title"`
	Link        string   `xml:"channel>link"`
	Description string   `xml:"channel>description"`
	Language    string   `xml:"channel>language"`
	Items       []item   `xml:"channel>item"`
}

type item struct {
	Title       string `xml:"title"`
	Link        string `xml:"link"`
	GUID        guid   `xml:"guid"`
	Date        string `xml:"pubDate,omitempty"`
	Description string `xml:"description"`

	release *model.Release
}

// guid is made from the URL inside the site, so that it survives a move to another host.
type guid struct {
	IsPermaLink bool   `xml:"isPermaLink,attr"`
	Value       string `xml:",chardata"`
}

type channel struct {
	rss
	site      Site
	url, base string
}

// newChannel falls back on relative links when the site's address is not known.
func (s Site) newChannel(url, title, description string) *channel {
	c := &channel{site: s, url: url, base: s.BaseURL}
	if s.BaseURL == "" {
		c.base = route.Root(url)
	}
	c.rss = rss{Version: "2.0", Title: title, Link: c.link(url), Description: description, Language: s.Labels.Language}
	return c
}

func (c *channel) link(inSite string) string {
	path, anchor, _ := strings.Cut(inSite, "#")
	return c.base + (&url.URL{Path: path, Fragment: anchor}).String()[1:]
}

func (c *channel) add(id, title, url string, release *model.Release, description string) {
	entry := item{
		Title:       title,
		Link:        c.link(url),
		GUID:        guid{Value: "relnotes:" + id},
		Description: description,
		release:     release,
	}
	if moment := momentOf(release); !moment.IsZero() {
		entry.Date = moment.Format(time.RFC1123Z)
	}
	c.Items = append(c.Items, entry)
}

func (c *channel) write(files *asset.Ledger) (err error) {
	files.Write(c.url[1:]+"index.xml", func(out *bytes.Buffer) {
		out.WriteString(xml.Header)
		err = xml.NewEncoder(out).Encode(c.rss)
	})
	if err != nil {
		return fmt.Errorf("the feed of %s: %w", c.url, err)
	}
	return nil
}
