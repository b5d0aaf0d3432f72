package pages

import (
	"fmt"
	"strconv"

	"relnotes/internal/core/route"
)

type params map[string]any

// block is a title with finished HTML under it, which a layout places.
type block struct {
	ID    string `json:"id"`
	Title string `json:"title"`
	Note  string `json:"note"`
	HTML  string `json:"html"`
}

// link is a link in front matter. Its URL has no leading slash: layouts put the page's root before it.
type link struct {
	Title string `json:"title"`
	URL   string `json:"url"`
	Note  string `json:"note,omitempty"`
}

func linkTo(title, url string) link { return link{Title: title, URL: url[1:]} }

// count writes "1 note" or "1,204 notes". Hugo would print a large number as 1.2e+06, so numbers travel as text.
func count(number int, noun string) string {
	if number != 1 {
		noun += "s"
	}
	return grouped(number) + " " + noun
}

func grouped(number int) string {
	if number < 1000 {
		return strconv.Itoa(number)
	}
	return fmt.Sprintf("%s,%03d", grouped(number/1000), number%1000)
}

// pager returns the links to the parts of a split page, or nothing if it is whole.
func pager(url string, pages, current int) []link {
	if pages == 1 {
		return nil
	}
	links := make([]link, pages)
	for page := range pages {
		links[page] = linkTo(strconv.Itoa(page+1), route.Paged(url, page))
	}
	links[current].Note = "current"
	return links
}

func pagedTitle(title string, page int) string {
	if page == 0 {
		return title
	}
	return title + ", page " + strconv.Itoa(page+1)
}
