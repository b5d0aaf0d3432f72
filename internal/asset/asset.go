// Package asset holds the files of a site, and names those that can be cached for ever.
package asset

import (
	"bytes"
	"maps"
	"slices"

	json "github.com/goccy/go-json"

	"relnotes/internal/route"
)

// Files maps a slash-separated path to its content.
type Files map[string][]byte

// Paths returns the paths in order.
func (f Files) Paths() []string { return slices.Sorted(maps.Keys(f)) }

// Dir holds every file whose name changes with its content, and no other.
const Dir = "assets/"

// Add stores content under a name made from its hash, and returns that path.
func (f Files) Add(prefix, ending string, content []byte) string {
	path := Dir + prefix + route.Hash(content) + ending
	f[path] = content
	return path
}

// WriteJSON writes plain data, which always encodes, and a line break. Half of
// a site's bytes are JSON, which go-json writes several times as fast as encoding/json.
func WriteJSON(out *bytes.Buffer, value any) {
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		panic(err)
	}
}

// writeScript writes data as a classic script, which a page can load from file:// where it could not fetch JSON.
func writeScript(out *bytes.Buffer, value any) {
	out.WriteString("relnotesData(")
	WriteJSON(out, value)
	out.Bytes()[out.Len()-1] = ')'
}

// PutData adds data for the browser under a fixed name.
func (l *Ledger) PutData(name string, value any) {
	l.Write(name, func(out *bytes.Buffer) { writeScript(out, value) })
}

// PutHashedData adds data for the browser to a folder of Dir, and returns the hash that names it.
func (l *Ledger) PutHashedData(folder string, value any) (hash string) {
	Scratch(func(out *bytes.Buffer) {
		writeScript(out, value)
		hash = route.Hash(out.Bytes())
		l.Put(Dir+folder+"/"+hash+".js", out.Bytes())
	})
	return hash
}
