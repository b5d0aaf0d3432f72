package osv

import (
	"encoding/json"
	"errors"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/goccy/go-yaml"
	"github.com/goccy/go-yaml/ast"
	"github.com/spf13/cast"

	"relnotes/internal/core/diag"
	"relnotes/internal/core/model"
)

// entry is a record as the OSV schema has it.
type entry struct {
	ID         string     `json:"id"`
	Modified   scalar     `json:"modified"`
	Published  scalar     `json:"published"`
	Withdrawn  scalar     `json:"withdrawn"`
	Aliases    []string   `json:"aliases"`
	Summary    string     `json:"summary"`
	Details    string     `json:"details"`
	Severity   []severity `json:"severity"`
	Affected   []affected `json:"affected"`
	References []struct {
		Type string `json:"type"`
		URL  string `json:"url"`
	} `json:"references"`
	Database map[string]any `json:"database_specific"`
	// Vulns holds the records of an answer of OSV's API, which is no record itself.
	Vulns []*entry `json:"vulns"`

	file *model.File
}

type severity struct {
	Type  string `json:"type"`
	Score scalar `json:"score"`
}

type affected struct {
	Package struct {
		Ecosystem string `json:"ecosystem"`
		Name      string `json:"name"`
	} `json:"package"`
	Severity []severity     `json:"severity"`
	Ranges   []versionRange `json:"ranges"`
	Versions []scalar       `json:"versions"`
}

type versionRange struct {
	Type   string              `json:"type"`
	Repo   string              `json:"repo"`
	Events []map[string]scalar `json:"events"`
}

// scalar is a value as it was typed, since YAML would make the number 1.1 of the version 1.10.
type scalar string

// UnmarshalYAML implements yaml.NodeUnmarshaler.
func (s *scalar) UnmarshalYAML(node ast.Node) error {
	var text string
	if node.Type() == ast.FloatType || node.Type() == ast.IntegerType {
		text = node.GetToken().Value
	} else if err := yaml.NodeToValue(node, &text); err != nil {
		return err
	}
	*s = scalar(text)
	return nil
}

func (e *entry) modified() time.Time {
	return cast.ToTime(string(e.Modified)) // a record with no time is the oldest
}

// decode returns the records in JSON or YAML, which may hold one, a list, or several in a row.
func decode(file *model.File, text string) ([]*entry, error) {
	isList := strings.HasPrefix(opening(text), "[") || strings.HasPrefix(opening(text), "- ")
	var decoder interface{ Decode(any) error } = yaml.NewDecoder(strings.NewReader(text))
	if isJSON(file.Name, text) {
		decoder = json.NewDecoder(strings.NewReader(text))
	}
	var entries []*entry
	for {
		var one entry
		var into any = &one
		if isList {
			into = &one.Vulns
		}
		err := decoder.Decode(into)
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			return nil, malformed(file, text, err)
		}
		entries = append(append(entries, &one), one.Vulns...)
	}
	entries = slices.DeleteFunc(entries, func(e *entry) bool { return e == nil || e.ID == "" })
	for _, e := range entries {
		e.file = file
	}
	return entries, nil
}

// opening returns a text from its first line that holds data.
func opening(text string) string {
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(line)
		if line != "" && line != "---" && !strings.HasPrefix(line, "#") {
			return line
		}
	}
	return ""
}

func isJSON(name, text string) bool {
	name = strings.ToLower(name)
	isYAML := strings.HasSuffix(name, ".yaml") || strings.HasSuffix(name, ".yml")
	return !isYAML && strings.IndexAny(opening(text), "[{") == 0
}

// malformed is an error, and not a warning, as a record that is left out would pass for an all-clear.
func malformed(file *model.File, text string, err error) error {
	lineAt := func(offset int64) int { return strings.Count(text[:min(int(offset), len(text))], "\n") + 1 }
	line, cause := 0, err.Error()
	if fault, ok := errors.AsType[yaml.Error](err); ok {
		line, cause = fault.GetToken().Position.Line, fault.GetMessage()
	} else if fault, ok := errors.AsType[*json.SyntaxError](err); ok {
		line = lineAt(fault.Offset)
	} else if fault, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		line, cause = lineAt(fault.Offset), fault.Field+" cannot be a JSON "+fault.Value
	}
	return diag.Errorf(file.Path, line, "this is not a valid OSV record: %s", cause)
}
