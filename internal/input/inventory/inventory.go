// Package inventory reads the objects.inv in which a Sphinx site lists all that can be linked to.
package inventory

import (
	"bufio"
	"compress/zlib"
	"errors"
	"io"
	"net/url"
	"regexp"
	"strings"

	"relnotes/internal/input/charset"
)

// Object is a page, a section or a part of an API.
type Object struct {
	// Domain and Type are such as "py" and "function", or "std" and "label".
	Domain, Type string
	Name, Title  string
	URL          string
}

// Inventory holds objects under the last part of their names, in lower case. A nil one has none.
type Inventory map[string][]Object

func keyOf(name string) string {
	return strings.ToLower(name[strings.LastIndexAny(name, "./")+1:])
}

// Ending returns the objects whose names end in the same part as a name does.
func (in Inventory) Ending(name string) []Object { return in[keyOf(name)] }

// maxBytes is many times what the largest sites have, and keeps a small file from unpacking without end.
const maxBytes = 64 << 20

var (
	errOther   = errors.New("this is not a Sphinx inventory; name the objects.inv that lies beside the docs' first page")
	errDamaged = errors.New("the inventory is truncated or damaged")
	// row has a name, which may hold spaces, then a domain and a type, a priority, an address and a title.
	row = regexp.MustCompile(`^(.+?) +([^\s:]+):(\S+) +-?\d+ (\S*) +(.*)$`)
)

// Parse reads an inventory of the docs at a base address. It leaves out what would not be a link to the web.
func Parse(data string, base *url.URL) (Inventory, error) {
	const headerLines = 4
	parts := strings.SplitN(data, "\n", headerLines+1)
	if len(parts) <= headerLines || strings.TrimSpace(parts[0]) != "# Sphinx inventory version 2" {
		return nil, errOther
	}
	packed, err := zlib.NewReader(strings.NewReader(parts[headerLines]))
	if err != nil {
		return nil, errDamaged
	}
	objects := Inventory{}
	lines := bufio.NewScanner(io.LimitReader(packed, maxBytes))
	for lines.Scan() {
		if object, ok := objectIn(charset.Clean(lines.Text()), base); ok {
			objects[keyOf(object.Name)] = append(objects[keyOf(object.Name)], object)
		}
	}
	if lines.Err() != nil {
		return nil, errDamaged
	}
	return objects, nil
}

func objectIn(line string, base *url.URL) (Object, bool) {
	match := row.FindStringSubmatch(line)
	if match == nil {
		return Object{}, false
	}
	object, address := Object{Name: match[1], Domain: match[2], Type: match[3], Title: match[5]}, match[4]
	// Both "$" and "-" stand for the name.
	if start, short := strings.CutSuffix(address, "$"); short {
		address = start + object.Name
	}
	if object.Title == "-" {
		object.Title = object.Name
	}
	target, err := base.Parse(address)
	if err != nil || target.Scheme != "https" && target.Scheme != "http" {
		return Object{}, false
	}
	object.URL = target.String()
	return object, true
}
