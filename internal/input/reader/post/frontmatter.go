package post

import (
	"errors"
	"fmt"
	"strings"

	"github.com/goccy/go-yaml"
	"github.com/goccy/go-yaml/ast"
	"github.com/goccy/go-yaml/parser"
	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"

	"relnotes/internal/core/diag"
	"relnotes/internal/input/charset"
)

// The keys under which Hugo, Jekyll, Astro, Docusaurus and Openchangelog write each fact, the best first.
// They are in the form that normalKey gives. A dot leads into a table.
var (
	titleKeys       = []string{"title"}
	versionKeys     = []string{"version", "versionnumber", "params.version", "extra.version"}
	dateKeys        = []string{"date", "publishedat", "publishdate", "pubdate", "releasedate"}
	descriptionKeys = []string{"description", "summary", "excerpt"}
	tagKeys         = []string{"tags", "taxonomies.tags", "params.tags"}
	imageKeys       = []string{"image", "image.src", "image.url", "image.path", "cover", "cover.image", "images"}
	imageAltKeys    = []string{"image.alt", "imagealt", "cover.alt"}
	slugKeys        = []string{"slug"}
)

// field is one key's values as they were typed, so that the version 4.10 does not become the number 4.1.
type field struct {
	values []string
	line   int
}

func (f field) text() string {
	if len(f.values) == 0 {
		return ""
	}
	return f.values[0]
}

// frontMatter holds the fields that have a value, by normalKey.
type frontMatter map[string]field

var keyNoise = strings.NewReplacer("_", "", "-", "", " ", "")

func normalKey(key string) string { return keyNoise.Replace(strings.ToLower(key)) }

func (m frontMatter) add(key, value string, line int) {
	value = strings.Join(strings.Fields(charset.Clean(value)), " ")
	if value == "" {
		return
	}
	key = normalKey(key)
	m[key] = field{append(m[key].values, value), line}
}

func (m frontMatter) first(keys []string) field {
	for _, key := range keys {
		if found, ok := m[key]; ok {
			return found
		}
	}
	return field{}
}

// maxFrontMatterBytes bounds the parsers' time and depth.
const maxFrontMatterBytes = 64_000

// parseFrontMatter reads a header with its fences, which opens the file at path.
func parseFrontMatter(path, header string) (frontMatter, error) {
	if len(header) > maxFrontMatterBytes {
		return nil, diag.Errorf(path, 1, "the front matter is over the size limit of %d KB", maxFrontMatterBytes/1000)
	}
	// The opening fence is taken off its line, and the lines keep their numbers.
	header = strings.TrimRight(header, " \t\n")
	opener := len(header) - len(strings.TrimLeft(header, " \t\n"))
	const fence = len("---")
	if len(header) < opener+2*fence {
		return frontMatter{}, nil
	}
	body := strings.Repeat("\n", strings.Count(header[:opener], "\n")) + header[opener+fence:len(header)-fence]
	if header[opener] == '+' {
		return parseTOML(path, body)
	}
	return parseYAML(path, body)
}

func parseYAML(path, body string) (frontMatter, error) {
	file, err := parser.ParseBytes([]byte(body), 0)
	if err != nil {
		line, cause := 1, err.Error()
		if located, ok := errors.AsType[yaml.Error](err); ok && located.GetToken() != nil {
			line, cause = located.GetToken().Position.Line, located.GetMessage()
		}
		const advice = "a value that holds a colon needs quotation marks"
		return nil, diag.Errorf(path, line, "the front matter is not valid YAML: %s (%s)", cause, advice)
	}
	fields := frontMatter{}
	for _, document := range file.Docs {
		fields.addYAML("", document.Body, map[string]ast.Node{})
	}
	if _, loose := fields[""]; loose {
		return nil, diag.Errorf(path, fields[""].line, `the front matter is not made of "key: value" lines`)
	}
	return fields, nil
}

// addYAML adds a node's scalars. Only those may be named by an alias, so that aliases cannot multiply.
func (m frontMatter) addYAML(key string, node ast.Node, anchors map[string]ast.Node) {
	switch node := node.(type) {
	case *ast.MappingNode:
		for _, pair := range node.Values {
			m.addYAML(key, pair, anchors)
		}
	case *ast.MappingValueNode:
		m.addYAML(subkey(key, node.Key.GetToken().Value), node.Value, anchors)
	case *ast.SequenceNode:
		for _, value := range node.Values {
			m.addYAML(key, value, anchors)
		}
	case *ast.TagNode:
		m.addYAML(key, node.Value, anchors)
	case *ast.AnchorNode:
		if scalar, ok := node.Value.(*ast.StringNode); ok {
			anchors[node.Name.String()] = scalar
		}
		m.addYAML(key, node.Value, anchors)
	case *ast.AliasNode:
		m.addYAML(key, anchors[node.Value.String()], anchors)
	case *ast.LiteralNode:
		m.add(key, node.Value.Value, node.Start.Position.Line)
	case *ast.NullNode:
	case ast.ScalarNode:
		m.add(key, node.GetToken().Value, node.GetToken().Position.Line)
	}
}

func subkey(table, key string) string {
	if table == "" {
		return key
	}
	return table + "." + key
}

func parseTOML(path, body string) (frontMatter, error) {
	// The decoder says best what is wrong, but only the parser keeps values as typed.
	if err := toml.Unmarshal([]byte(body), new(map[string]any)); err != nil {
		line := 1
		if located, ok := errors.AsType[*toml.DecodeError](err); ok {
			line, _ = located.Position()
		}
		cause := strings.TrimPrefix(err.Error(), "toml: ")
		return nil, diag.Errorf(path, line, "the front matter is not valid TOML: %s", cause)
	}
	fields, table := frontMatter{}, ""
	var expressions unstable.Parser
	expressions.Reset([]byte(body))
	for expressions.NextExpression() {
		switch node := expressions.Expression(); node.Kind {
		case unstable.Table, unstable.ArrayTable:
			table = tomlKey("", node)
		case unstable.KeyValue:
			key := node.Key()
			key.Next()
			fields.addTOML(table, node, expressions.Shape(key.Node().Raw).Start.Line)
		}
	}
	if err := expressions.Error(); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return fields, nil
}

func tomlKey(table string, node *unstable.Node) string {
	for parts := node.Key(); parts.Next(); {
		table = subkey(table, string(parts.Node().Data))
	}
	return table
}

func (m frontMatter) addTOML(key string, node *unstable.Node, line int) {
	switch node.Kind {
	case unstable.KeyValue:
		m.addTOML(tomlKey(key, node), node.Value(), line)
	case unstable.Array, unstable.InlineTable:
		for children := node.Children(); children.Next(); {
			m.addTOML(key, children.Node(), line)
		}
	default:
		m.add(key, string(node.Data), line)
	}
}
