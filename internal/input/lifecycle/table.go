package lifecycle

import (
	"errors"
	"strings"

	"github.com/goccy/go-yaml"
	"github.com/goccy/go-yaml/ast"
	"github.com/goccy/go-yaml/parser"

	"relnotes/internal/core/diag"
	"relnotes/internal/core/model"
	"relnotes/internal/core/version"
	"relnotes/internal/input/source"
)

// table is one file's events.
type table struct {
	file  *model.File
	gates bool
	// events holds each product's events. Those of rows that name no product are under the empty name.
	events   map[string][]*model.Event
	findings *diag.List
}

// row is a YAML mapping. Its values are read as they are written, since YAML would take 1.30 for the number 1.3.
type row struct {
	fields map[string]ast.Node
	line   int
}

func rowOf(node ast.Node) row {
	r := row{fields: map[string]ast.Node{}}
	mapping, ok := node.(*ast.MappingNode)
	if node != nil {
		r.line = node.GetToken().Position.Line
	}
	if !ok {
		return r
	}
	for _, pair := range mapping.Values {
		r.fields[pair.Key.GetToken().Value] = pair.Value
	}
	return r
}

func rowsOf(node ast.Node) []row {
	var rows []row
	if list, ok := node.(*ast.SequenceNode); ok {
		for _, item := range list.Values {
			rows = append(rows, rowOf(item))
		}
	}
	return rows
}

func (r row) text(key string) string {
	node, ok := r.fields[key].(ast.ScalarNode)
	if !ok || node.Type() == ast.NullType {
		return ""
	}
	return strings.TrimSpace(node.GetToken().Value)
}

func (r row) isTrue(key string) bool { return strings.EqualFold(r.text(key), "true") }

func parse(document *source.Document, findings *diag.List) (*table, error) {
	t := &table{file: document.File, events: map[string][]*model.Event{}, findings: findings}
	// What looks like a changelog's front matter is a table's first document.
	text := document.FrontMatter + document.Text[strings.Count(document.FrontMatter, "\n"):]
	file, err := parser.ParseBytes([]byte(text), 0)
	if syntax, ok := errors.AsType[yaml.Error](err); ok {
		line := syntax.GetToken().Position.Line
		return nil, diag.Errorf(t.file.Path, line, "this is not YAML: %s", syntax.GetMessage())
	}
	if err != nil {
		return nil, diag.Errorf(t.file.Path, 0, "this is not YAML: %v", err)
	}
	for _, part := range file.Docs {
		for _, api := range rowsOf(rowOf(part.Body).fields["deprecated-versions"]) {
			t.addAPI(api)
		}
		for _, gate := range rowsOf(part.Body) {
			t.addGate(gate)
		}
	}
	if len(t.events) == 0 {
		return nil, diag.Errorf(t.file.Path, 0, "this is not a lifecycle table: it needs a list under "+
			"deprecated-versions, or a list of gates with name and versionedSpecs")
	}
	return t, nil
}

// add gives an event the version that a row has under key, and keeps it if there is one.
func (t *table) add(product string, event model.Event, r row, key string) {
	parsed, ok := version.Parse(r.text(key), version.Semantic)
	if !ok || !parsed.Numbered() {
		t.skip(r, "%s of %s is %q, which is not a version", key, event.Name, r.text(key))
		return
	}
	event.Version = parsed
	event.Source = model.Position{File: t.file, Line: r.line}
	t.events[product] = append(t.events[product], &event)
}

func (t *table) skip(r row, format string, args ...any) {
	t.findings.Warn(t.file.Path, r.line, "lifecycle-row", "this row is left out: "+format, args...)
}

func (t *table) addAPI(r row) {
	event := model.Event{Name: r.text("version"), Kind: r.text("kind"), Replacement: r.text("replacement-api")}
	if event.Name == "" {
		t.skip(r, "it has no version")
		return
	}
	if r.fields["deprecated-in"] == nil && r.fields["removed-in"] == nil {
		t.skip(r, "it has neither deprecated-in nor removed-in")
		return
	}
	product := strings.ToLower(r.text("component"))
	for _, event.Type = range []model.EventType{model.EventDeprecated, model.EventRemoved} {
		if key := string(event.Type) + "-in"; r.text(key) != "" {
			t.add(product, event, r, key)
		}
	}
}

var stages = map[string]model.EventType{
	"alpha": model.EventAlpha, "beta": model.EventBeta, "ga": model.EventStable, "deprecated": model.EventDeprecated,
}

// addGate adds what each of a gate's specs changes from the one before it. A gate that does not exist yet is off.
func (t *table) addGate(gate row) {
	t.gates = true
	specs := rowsOf(gate.fields["versionedSpecs"])
	if gate.text("name") == "" || len(specs) == 0 {
		t.skip(gate, "a gate needs a name and versionedSpecs")
		return
	}
	var before row
	for i, spec := range specs {
		event := model.Event{Name: gate.text("name"), Gate: true, Default: spec.isTrue("default"), New: i == 0}
		for _, event.Type = range changesBetween(before, spec) {
			t.add(kubernetes, event, spec, "version")
		}
		before = spec
	}
}

func changesBetween(before, after row) []model.EventType {
	var changes []model.EventType
	stage, known := stages[strings.ToLower(after.text("preRelease"))]
	if known && after.text("preRelease") != before.text("preRelease") {
		changes = append(changes, stage)
	}
	switch {
	case after.isTrue("default") && !before.isTrue("default"):
		changes = append(changes, model.EventDefaultOn)
	case !after.isTrue("default") && before.isTrue("default"):
		changes = append(changes, model.EventDefaultOff)
	}
	if after.isTrue("lockToDefault") && !before.isTrue("lockToDefault") {
		changes = append(changes, model.EventLocked)
	}
	return changes
}
