// Package layouts holds the Hugo templates of the site.
package layouts

import "embed"

// FS holds the templates. "all:" is what lets _partials in.
//
//go:embed *.html all:_partials
var FS embed.FS
