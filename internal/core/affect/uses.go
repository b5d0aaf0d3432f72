// Package affect tells whether a note is about something in a reader's files. A note has mentions, a
// file has uses, and the two meet in a key. The browser has twins of the files that find uses,
// which a seeded test holds to these. Mentions are worked out only here, and hold all the judgement.
package affect

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"relnotes/internal/core/spelling"
)

// Form is the way in which a file uses a name. A mention lists the forms that it is about, as a sum.
type Form int

// The forms.
const (
	BareFlag    Form = 1 << iota // a flag with no command before it
	OwnFlag                      // a flag of one of the project's programs
	ForeignFlag                  // a flag of any other command
	Setting                      // a key of a config file
	Field                        // a key of a manifest
	FieldValue                   // a key's value
	Word                         // a name in other text, or in a flag's value
	Gate                         // a name that is set to true or false
	Qualified                    // an annotation, a label or an image
	API                          // an API version, with its kind if it has one
	Kind                         // an object's kind, whatever its API version
	Variable                     // a metric or an environment variable
	Identifier                   // a name in source code, spelt exactly
)

// Use is one name in a reader's file.
type Use struct {
	Key     string
	Form    Form
	Written string
	File    string
	Line    int
	// Programs lists those of the project's programs that a flag is given to.
	Programs []string
}

// Object is an API version and a kind that stand together. Either is empty if it is absent or is a template's.
type Object struct {
	APIVersion, Kind string
	File             string
	Line             int
}

// Unstable reports whether the object's API is an alpha or a beta, which are removed in time.
func (o Object) Unstable() bool { return spelling.IsUnstable(o.APIVersion) }

func (o Object) String() string { return strings.TrimSpace(o.APIVersion + " " + o.Kind) }

// File is a text that a reader wants checked.
type File struct{ Name, Text string }

// scanner collects what one file uses.
type scanner struct {
	file     string
	programs []string
	uses     []Use
	objects  []Object
	// continued is the command of the line before, if that ended in a backslash.
	continued string
}

// place is what the nodes around a node say about it.
type place struct {
	inManifest bool
	parentKey  string
	path       string // all the keys above, which may name a program, as kubeletExtraArgs does
	command    string // the image and command of the container that it is in
}

// scan returns the names and the objects in a file. The programs are the project's, as flat names.
func scan(file File, programs []string) ([]Use, []Object) {
	s := &scanner{file: file.Name, programs: programs}
	text := asASCII(file.Text)
	if !isCode(file.Name, text) {
		s.walk(readTree(text), place{})
		text = onlyCode(text)
	}
	s.addCode(text)
	return s.uses, s.objects
}

// asASCII gives a text one sort of line end and of space, and a question mark for any other character beyond ASCII.
// No name has one, and Go and the browser do not agree on what they are.
func asASCII(text string) string {
	text = strings.ReplaceAll(strings.TrimPrefix(text, "\ufeff"), "\r\n", "\n")
	return strings.Map(func(c rune) rune {
		switch {
		case c == '\n' || c == '\r':
			return '\n'
		case c < ' ' || unicode.Is(unicode.Z, c):
			return ' '
		case c > '~':
			return '?'
		}
		return c
	}, text)
}

func (s *scanner) add(key string, form Form, written string, line int) {
	s.uses = append(s.uses, Use{Key: key, Form: form, Written: written, File: s.file, Line: line})
}

func childrenNamed(n *node, key string) []*node {
	return slices.DeleteFunc(slices.Clone(n.children), func(child *node) bool { return child.key != key })
}

// valuesUnder returns the scalars in and below some nodes.
func valuesUnder(nodes []*node) []string {
	var values []string
	for _, n := range nodes {
		if n.value != "" {
			values = append(values, n.value)
		}
		values = append(values, valuesUnder(n.children)...)
	}
	return values
}

// unscanned holds the keys that addObjects reads, and those that only refer to things, describe them or keep books.
var unscanned = spelling.SetOf("apiVersion kind apiGroup apiGroups description openAPIV3Schema managedFields")

func (s *scanner) walk(n *node, at place) {
	versions, kinds := childrenNamed(n, "apiVersion"), childrenNamed(n, "kind")
	hasMetadata := len(childrenNamed(n, "metadata")) > 0
	// A kind alone deep in a manifest is a reference, such as a binding's to its role.
	if len(versions) > 0 || len(kinds) > 0 && (hasMetadata || at.path == "") {
		s.addObjects(versions, kinds)
		at.inManifest = hasMetadata || len(childrenNamed(n, "spec")) > 0
	}
	if api := targetOf(n, at); api != "" && len(versions) == 0 && len(kinds) > 0 {
		s.addObject(api, scalarOf(kinds[0]), kinds[0].line)
	}
	if command := commandOf(n); command != "" {
		at.command = command
	}
	for _, child := range n.children {
		if unscanned[child.key] {
			continue
		}
		s.addKey(child, at)
		below := at
		if child.key != "" {
			below.parentKey, below.path = child.key, at.path+" "+child.key
		}
		s.addValue(child, below)
		s.walk(child, below)
	}
}

// targetOf returns the API version that a kustomize patch selects by a group and a version.
func targetOf(n *node, at place) string {
	parts := valuesUnder(slices.Concat(childrenNamed(n, "group"), childrenNamed(n, "version")))
	if len(childrenNamed(n, "version")) == 0 || len(parts) < 2 && at.parentKey != "target" {
		return ""
	}
	return strings.Join(parts, "/")
}

// commandOf returns what a container runs: its image's name, and the words of its command up to the first flag.
func commandOf(n *node) string {
	var words []string
	for _, image := range valuesUnder(childrenNamed(n, "image")) {
		words = append(words, image[strings.LastIndex(image, "/")+1:])
	}
	command := strings.Join(valuesUnder(childrenNamed(n, "command")), " ")
	before, _, _ := strings.Cut(" "+command, " -")
	return strings.TrimSpace(strings.Join(words, " ") + before)
}

// addObjects pairs API versions with kinds. There are several in a template's branches, or in pasted fragments.
func (s *scanner) addObjects(versions, kinds []*node) {
	const maxBranches = 8
	if len(versions) == 0 {
		for _, kind := range kinds {
			s.addObject("", scalarOf(kind), kind.line)
		}
	}
	for i, version := range versions {
		own := kinds[:min(len(kinds), maxBranches)]
		if len(kinds) == len(versions) {
			own = kinds[i : i+1]
		}
		for _, kind := range own {
			s.addObject(scalarOf(version), scalarOf(kind), version.line)
		}
		if len(kinds) == 0 {
			s.addObject(scalarOf(version), "", version.line)
		}
	}
}

var literal = regexp.MustCompile(`^[\w./-]+$`)

// scalarOf returns a key's value, which may stand on the next line. It is empty if a template fills it in.
func scalarOf(n *node) string {
	values := valuesUnder([]*node{n})
	if len(values) == 0 || !literal.MatchString(values[0]) {
		return ""
	}
	return values[0]
}

func (s *scanner) addObject(version, kind string, line int) {
	object := Object{APIVersion: version, Kind: kind, File: s.file, Line: line}
	if version == "" && kind == "" {
		return
	}
	s.objects = append(s.objects, object)
	for _, key := range apiKeys(object) {
		s.add(key, API, object.String(), line)
	}
	if kind != "" {
		s.add(kindKey(kind), Kind, object.String(), line)
	}
}

// apiKeys returns the keys of all the ways in which a note or a table may name an object's API.
func apiKeys(object Object) []string {
	api, kind := strings.ToLower(object.APIVersion), kindKey(object.Kind)
	group, version, hasGroup := strings.Cut(api, "/")
	label, _, _ := strings.Cut(group, ".")
	switch {
	case api == "":
		return []string{pair(anyPart, kind)}
	case !hasGroup:
		return []string{pair(api, kind)}
	case kind == "":
		return []string{api, pair(api, anyPart), pair(version, kindKey(label))}
	}
	keys := []string{api, pair(api, kind), pair(group, kind), pair(version, kind), pair(version, kindKey(label))}
	if strings.HasSuffix(object.Kind, "List") {
		keys = append(keys, pair(api, spelling.Flat(object.Kind)))
	}
	return keys
}

func isSwitch(value string) bool {
	return strings.EqualFold(value, "true") || strings.EqualFold(value, "false")
}

func (s *scanner) addKey(n *node, at place) {
	form := Setting
	if strings.HasSuffix(strings.ToLower(at.parentKey), "args") && !spelling.HasUpper(n.key) {
		form = BareFlag
	} else if at.inManifest {
		form = Field
	}
	switch shape := spelling.ShapeOf(n.key); {
	case shape == spelling.NoName, !literal.MatchString(n.key):
		return
	case shape == spelling.Flag, shape == spelling.Qualified, shape == spelling.APIVersion:
		s.addText(n.key, n.line, at, Word)
		return
	case shape == spelling.Snake && spelling.IsUpper(n.key[0]):
		s.add(spelling.Flat(n.key), Variable, n.key, n.line)
	case isGate(n, shape, at):
		s.add(spelling.Flat(n.key), Gate, n.key, n.line)
	case !isGateList(n.key):
		s.add(spelling.Flat(n.key), form, n.key, n.line)
	}
	parts := strings.Split(at.parentKey+"."+n.key, ".")
	if parts[len(parts)-2] != "" {
		s.add(pathKey(parts), form, strings.Join(parts[len(parts)-2:], "."), n.line)
	}
}

// isGate takes a name of one hump for a gate's only in a list of gates, or in a line of text.
func isGate(n *node, shape spelling.Shape, at place) bool {
	if shape != spelling.UpperCamel && shape != spelling.Capitalised {
		return false
	}
	return isGateList(at.parentKey) || isSwitch(n.value) && (shape == spelling.UpperCamel || at.parentKey == "")
}

// isGateList is true of --feature-gates and its kin, which every note about any gate names.
func isGateList(name string) bool { return strings.HasSuffix(spelling.Flat(name), "featuregates") }

func (s *scanner) addValue(n *node, at place) {
	switch {
	case n.value == "":
	case strings.Contains(n.value, "apiVersion") && n.key != "" && len(at.path) < maxPathBytes:
		s.addEmbedded(n, at)
	case n.key == "name" && strings.HasSuffix(strings.ToLower(at.path), "args name"):
		s.addKey(&node{key: n.value, line: n.line}, place{parentKey: "args"}) // kubeadm lists flags as name and value
	case at.path == "":
		s.addText(n.value, n.line, at, Word)
	default:
		s.addText(n.value, n.line, at, FieldValue)
	}
}

// maxPathBytes ends the reading of files that are quoted inside each other without end.
const maxPathBytes = 1000

// addEmbedded reads a file that is quoted in a value, as kubectl prints a ConfigMap. All of it is on that line.
func (s *scanner) addEmbedded(n *node, at place) {
	tree := readTree(n.value)
	setLines(tree, n.line)
	s.walk(tree, at)
}

func setLines(n *node, line int) {
	n.line = line
	for _, child := range n.children {
		setLines(child, line)
	}
}
