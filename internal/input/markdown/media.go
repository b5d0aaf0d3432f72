package markdown

import (
	"cmp"
	"fmt"
	"path"
	"strconv"
	"strings"

	"github.com/yuin/goldmark/ast"

	"relnotes/internal/core/model"
)

// picture is an image or a video as its author wrote it.
type picture struct {
	address, alt, title string
	width               int // in pixels; 0 for its own
	video               bool
}

// MayShowMedia reports whether rendering a text may ask for an image or a video.
func MayShowMedia(markdown string) bool {
	hasLocalLink := strings.Count(markdown, "](") > strings.Count(markdown, "](http")
	return hasLocalLink || strings.Contains(markdown, "![") || strings.Contains(markdown, "<")
}

func (r *renderer) find(address string) *model.Media {
	if r.Media == nil || address == "" {
		return nil
	}
	return r.Media(address)
}

func (r *renderer) image(node *ast.Image) {
	address := unescape(string(node.Destination))
	media := r.find(address)
	if media == nil {
		r.link(address, node, pictureLabel(model.IsVideoName(address)))
		return
	}
	alt := renderer{source: r.source}
	alt.children(node)
	r.show(picture{address: address, alt: collapse(alt.plain.String()), title: unescape(string(node.Title))}, media)
}

func pictureLabel(video bool) string {
	if video {
		return label("prose_video", "Video:") + " "
	}
	return label("prose_image", "Image:") + " "
}

// rawPicture writes what an <img> or a <video> names, and reports whether its address allows that.
func (r *renderer) rawPicture(p picture) bool {
	if media := r.find(p.address); media != nil {
		r.show(p, media)
		return true
	}
	open := openLink(p.address)
	if open == "" {
		return false
	}
	if r.isInLink() {
		r.literal(cmp.Or(p.alt, p.address))
		return true
	}
	r.html.WriteString(open + pictureLabel(p.video))
	r.literal(cmp.Or(p.alt, p.address))
	r.html.WriteString("</a>")
	return true
}

func (r *renderer) show(p picture, media *model.Media) {
	r.plain.WriteString(p.alt)
	attributes := `src="` + Escape(media.URL) + `"` + sizeAttributes(p.width, media)
	if p.video || model.IsVideoName(media.URL) {
		if p.alt != "" {
			attributes += ` title="` + Escape(p.alt) + `"`
		}
		r.html.WriteString("<video " + attributes + ` controls playsinline preload="metadata"></video>`)
		return
	}
	if p.title != "" {
		attributes += ` title="` + Escape(p.title) + `"`
	}
	if p.alt == "" && r.isInLink() {
		p.alt = path.Base(p.address) // the link needs a name
	}
	r.html.WriteString("<img " + attributes + ` alt="` + Escape(p.alt) + `" loading="lazy">`)
}

// sizeAttributes lets the browser keep room for a picture before it has loaded.
func sizeAttributes(width int, media *model.Media) string {
	if media.Width > 0 && media.Height > 0 {
		width = cmp.Or(width, media.Width)
		return fmt.Sprintf(` width="%d" height="%d"`, width, max(1, width*media.Height/media.Width))
	}
	if width > 0 {
		return ` width="` + strconv.Itoa(width) + `"`
	}
	return ""
}
