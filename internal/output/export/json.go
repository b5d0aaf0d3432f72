// Package export writes projects and upgrades in the formats that programs and people rely on.
package export

import (
	"encoding/json"
	"io"

	"relnotes/internal/core/model"
	"relnotes/internal/core/schema"
)

// Projects writes all projects as JSON.
func Projects(w io.Writer, projects []*model.Project) error {
	return Write(w, schema.ExportOf(projects))
}

// Write writes any value as indented JSON.
func Write(w io.Writer, value any) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", " ")
	return encoder.Encode(value)
}
