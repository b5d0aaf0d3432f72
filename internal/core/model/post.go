package model

import (
	"path"
	"strings"
)

// Post is what the front matter of a release's own file says, beside its version, title and date.
type Post struct {
	Description string
	Tags        []string
	Image       *Media // nil if there is none
	// ImageAddress and ImageAlt are the image as written, and what it shows.
	ImageAddress, ImageAlt string
	// Unnumbered is set when the post has no version, and is named by its date.
	Unnumbered bool
	Source     Position
}

// Media is an image or a video that the site publishes.
type Media struct {
	URL           string // from the site's root; absolute if it is on another host
	Width, Height int    // in pixels; 0 when unknown
	Content       []byte // nil if it is on another host
	Path          string // the file on disk that it was read from, if any
}

// mediaEndings holds the endings of the files that the site may publish, and whether each is a video's.
var mediaEndings = map[string]bool{
	".png": false, ".jpg": false, ".jpeg": false, ".gif": false, ".webp": false, ".avif": false, ".svg": false,
	".mp4": true, ".m4v": true, ".mov": true, ".webm": true,
}

func endingOf(address string) string {
	if end := strings.IndexAny(address, "?#"); end >= 0 {
		address = address[:end]
	}
	return strings.ToLower(path.Ext(address))
}

// IsMediaName reports whether an address ends as that of an image or a video does.
func IsMediaName(address string) bool {
	_, known := mediaEndings[endingOf(address)]
	return known
}

// IsVideoName reports whether an address ends as that of a video does.
func IsVideoName(address string) bool { return mediaEndings[endingOf(address)] }

// Text returns the item's text, and where it stands.
func (i Item) Text() (*Text, Position) {
	if i.Note != nil {
		return &i.Note.Text, i.Note.Source
	}
	return &i.Prose.Text, i.Prose.Source
}
