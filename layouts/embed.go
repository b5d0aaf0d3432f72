// Package layouts holds the Hugo templates of the site.
package layouts

import "embed"

// FS holds the templates. "all:" is what lets in the folders that start with an underscore.
//
//go:embed *.html all:_partials all:_markup
var FS embed.FS
