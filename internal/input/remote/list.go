package remote

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"regexp"
	"strings"
)

const maxPages = 500

var nextLink = regexp.MustCompile(`<([^>]+)>\s*;\s*rel="?next\b`)

// linkHeader returns a response's Link header. GitLab also names the next page in a header of its own.
func linkHeader(response *http.Response) string {
	link := strings.Join(response.Header.Values("Link"), ", ")
	page := response.Header.Get("X-Next-Page")
	if page == "" || nextLink.MatchString(link) {
		return link
	}
	// Only the paging goes into the link, which is cached: the rest of a query may be a secret.
	next := url.Values{"page": {page}, "per_page": response.Request.URL.Query()["per_page"]}
	return fmt.Sprintf(`<?%s>; rel="next"`, next.Encode())
}

// Get returns the body at a URL. If that is the first page of a JSON list, it returns all of the list.
func (f *Fetch) Get(ctx context.Context, address string) ([]byte, error) {
	wanted := request{address: address, key: address}
	first, err := f.get(ctx, wanted)
	if err != nil {
		return nil, err
	}
	if !nextLink.MatchString(first.Link) || json.Unmarshal(first.Body, &[]json.RawMessage{}) != nil {
		return first.Body, nil
	}
	return f.restOfList(ctx, wanted, first)
}

// list returns all the pages of a list as one JSON array.
func (f *Fetch) list(ctx context.Context, wanted request) ([]byte, error) {
	first, err := f.get(ctx, wanted)
	if err != nil {
		return nil, err
	}
	return f.restOfList(ctx, wanted, first)
}

func (f *Fetch) restOfList(ctx context.Context, wanted request, page *entry) ([]byte, error) {
	all := []json.RawMessage{}
	seen := map[string]bool{}
	for range maxPages {
		var records []json.RawMessage
		if json.Unmarshal(page.Body, &records) != nil || records == nil {
			return nil, errors.New("the answer is truncated or is not a list in JSON")
		}
		for _, record := range records {
			// A release that is published between two requests pushes one of the last page onto this one.
			if !seen[string(record)] {
				seen[string(record)] = true
				all = append(all, record)
			}
		}
		next, err := f.nextPage(ctx, &wanted, page)
		if err != nil {
			return nil, err
		}
		if page.CutShort != "" {
			f.warnings = append(f.warnings, fmt.Sprintf("only the newest %d releases are read: %s", len(all), page.CutShort))
		}
		if next == nil {
			return json.Marshal(all)
		}
		page = next
	}
	return nil, fmt.Errorf("the list goes on for more than %d pages", maxPages)
}

// nextPage moves wanted on to the page after one, and returns that page. It returns nil at the list's end,
// and sets the CutShort of a page that is the last only because no more can be had.
func (f *Fetch) nextPage(ctx context.Context, wanted *request, page *entry) (*entry, error) {
	link := nextLink.FindStringSubmatch(page.Link)
	if link == nil || page.CutShort != "" {
		return nil, nil
	}
	current, _ := url.Parse(wanted.address) // it was just fetched
	address, err := current.Parse(link[1])
	if err != nil {
		return nil, errors.New("the address of the list's next page is not valid")
	}
	if !sameOrigin(address, current) {
		// Behind a proxy or a tunnel a server calls itself by another name, so only the paging is taken from its link.
		current.RawQuery = address.RawQuery
		address = current
	}
	if address.String() == wanted.address {
		return nil, errors.New("the list names itself as its next page")
	}
	wanted.address, wanted.key = address.String(), address.String()
	next, err := f.get(ctx, *wanted)
	answer, _ := errors.AsType[statusError](err)
	switch {
	case answer.status == http.StatusUnprocessableEntity: // as GitHub answers past its first 1,000
		page.CutShort = answer.Error()
		return nil, nil
	case errors.Is(err, errNotCached) && page.Batch == "": // the first release kept the pages one by one
		page.CutShort = "the download cache has no more of the list"
		return nil, nil
	case err == nil && f.cached && next.Batch != page.Batch:
		return nil, errDamaged
	}
	return next, err
}
