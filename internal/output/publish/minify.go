package publish

import (
	"path"

	"github.com/tdewolff/minify/v2"
	"github.com/tdewolff/minify/v2/css"
	"github.com/tdewolff/minify/v2/html"
)

var minifier = func() *minify.M {
	m := minify.New()
	// End tags stay because the notes are put into the pages afterwards, and
	// quotes because the service worker rewrites the offline page's links.
	m.Add(".html", &html.Minifier{KeepDocumentTags: true, KeepEndTags: true, KeepQuotes: true, KeepDefaultAttrVals: true})
	m.AddFunc(".css", css.Minify)
	return m
}()

// Minify returns a page or stylesheet minified, and any other file as it is.
func Minify(name string, content []byte) ([]byte, error) {
	if ending := path.Ext(name); ending == ".html" || ending == ".css" {
		return minifier.Bytes(ending, content)
	}
	return content, nil
}
