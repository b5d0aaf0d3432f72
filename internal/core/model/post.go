package model

// Post is what the front matter of a release's own file says, beside its version, title and date.
type Post struct {
	Description string
	Tags        []string
	Image       *Media // nil if there is none
}

// Media is an image or a video that the site publishes.
type Media struct {
	URL           string // from the site's root; absolute if it is on another host
	Width, Height int    // in pixels; 0 when unknown
	Content       []byte // nil if it is on another host
}
