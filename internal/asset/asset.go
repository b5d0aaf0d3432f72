// Package asset holds the files of a site, and names those that can be cached for ever.
package asset

import (
	"encoding/json"
	"maps"
	"slices"

	"relnotes/internal/route"
)

// Files maps a slash-separated path to its content.
type Files map[string][]byte

// Paths returns the paths in order.
func (f Files) Paths() []string { return slices.Sorted(maps.Keys(f)) }

// Dir holds every file whose name changes with its content, and no other.
const Dir = "assets/"

// Hashed returns the path for content, and the hash in it.
func Hashed(prefix, ending string, content []byte) (path, hash string) {
	hash = route.Hash(content)
	return Dir + prefix + hash + ending, hash
}

// Add stores content under a name made from its hash, and returns that path.
func (f Files) Add(prefix, ending string, content []byte) string {
	path, _ := Hashed(prefix, ending, content)
	f[path] = content
	return path
}

// Script returns a value as a classic script, which a page can load from
// file:// where it could not fetch JSON. The value must be plain data.
func Script(value any) []byte {
	script := buffer("relnotesData(")
	encoder := json.NewEncoder(&script)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		panic(err) // plain data always encodes
	}
	script[len(script)-1] = ')' // in place of the encoder's line break
	return script
}

// buffer grows to just what is written, where a bytes.Buffer would keep slack in every file.
type buffer []byte

func (b *buffer) Write(data []byte) (int, error) {
	*b = append(*b, data...)
	return len(data), nil
}
