package publish

import (
	"bytes"
	"path"

	"github.com/tdewolff/minify/v2"
	"github.com/tdewolff/minify/v2/css"
	"github.com/tdewolff/minify/v2/html"

	"relnotes/internal/output/asset"
)

var minifier = func() *minify.M {
	m := minify.New()
	// Quotes stay because the service worker rewrites the offline page's links.
	m.Add(".html", &html.Minifier{
		KeepDocumentTags: true, KeepEndTags: true, KeepQuotes: true, KeepDefaultAttrVals: true,
	})
	m.AddFunc(".css", css.Minify)
	return m
}()

// MinifyCSS returns a stylesheet minified.
func MinifyCSS(content []byte) ([]byte, error) { return minifier.Bytes(".css", content) }

// maxMinifiedBytes is the size of the largest page that is minified. A larger one is nearly all notes, whose layouts
// leave no white space to remove.
const maxMinifiedBytes = 32_000

// PutMinified adds a file to a site, minified if it is a short page. It may overwrite content.
func PutMinified(files *asset.Ledger, name string, content []byte) {
	if path.Ext(name) != ".html" || len(content) > maxMinifiedBytes {
		files.Put(name, content)
		return
	}
	files.Write(name, func(out *bytes.Buffer) {
		_ = minifier.Minify(".html", out, bytes.NewBuffer(content)) // any text is HTML, and a buffer cannot fail
	})
}
