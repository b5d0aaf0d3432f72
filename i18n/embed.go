// Package i18n holds the site's labels, in Hugo's format, with a file for each language.
package i18n

import "embed"

// FS holds the files.
//
//go:embed *.toml
var FS embed.FS
