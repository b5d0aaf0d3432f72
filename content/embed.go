// Package content holds the site's written pages.
package content

import "embed"

// FS holds the pages.
//
//go:embed *.md
var FS embed.FS
