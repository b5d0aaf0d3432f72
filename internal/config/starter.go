package config

import (
	"bytes"
	"encoding/json"
	"text/template"
)

var starter = template.Must(template.New("").Funcs(template.FuncMap{"value": func(value any) (string, error) {
	encoded, err := json.Marshal(value) // a JSON string or list of strings is TOML too
	return string(encoded), err
}}).Parse(`# Settings for relnotes. Paths are relative to this file.

title = "Release notes"

# Where the site will be served. Feeds, the sitemap and link previews need it.
# base_url = "https://example.org/notes/"

# description = "What is new, and what to do about it."
# accent = "#2457d6"
# logo = "logo.svg"

# A folder whose content/, layouts/ and static/ replace ours, file by file.
# theme = "theme"

# The language of labels and dates: en, de, fr, es, ja or zh.
# language = "en"

# Links in the footer, or in the header.
# [[link]]
# name = "Documentation"
# url = "https://example.org/docs/"
# header = true
{{ range . }}
[[project]]
id = {{ value .ID }}
{{ if and .Name (ne .Name .ID) }}name = {{ value .Name }}{{ else }}# name = {{ value .ID }}{{ end }}

# Files, folders, globs, git:PATH, https:// URLs, github:OWNER/REPO/PATH@REF or github-releases:OWNER/REPO.
sources = {{ value .Sources }}
{{- with .Package }}

# Of the products in those sources, only this one.
package = {{ value . }}
{{- end }}

# Where a bare #12 links to.
{{ with .Repository }}repository = {{ value . }}{{ else }}# repository = "https://github.com/owner/name"{{ end }}

# "branches" if patch releases come from release branches, else "linear". Detected when absent.
# history = "linear"

# "dmy" or "mdy", if the changelog's dates could be read either way.
# date_order = "dmy"

# Where releases that have no date get one. It may be "git" for their tags, "none", or a list of releases.
# dates = "github-releases:owner/name"
{{ end }}`))

// Starter returns a commented config for some projects.
func Starter(projects []Project) ([]byte, error) {
	var text bytes.Buffer
	err := starter.Execute(&text, projects)
	return text.Bytes(), err
}
