// Package static holds the site's stylesheets and icons.
package static

import "embed"

// FS holds the files.
//
//go:embed css favicon.svg icons
var FS embed.FS
