// Package asset holds the files of a site, and names those that can be cached for ever.
package asset

import (
	"fmt"
	"maps"
	"slices"

	"github.com/cespare/xxhash/v2"
)

// Files maps a slash-separated path to its content.
type Files map[string][]byte

// Paths returns the paths in order.
func (f Files) Paths() []string { return slices.Sorted(maps.Keys(f)) }

// Dir holds every file whose name changes with its content, and no other.
const Dir = "assets/"

// Hash returns a short digest, for names that change when content does.
func Hash(content []byte) string { return fmt.Sprintf("%010x", xxhash.Sum64(content)>>24) }

// Add stores content under a name made from its hash, and returns that path.
func (f Files) Add(prefix, ending string, content []byte) string {
	path := Dir + prefix + Hash(content) + ending
	f[path] = content
	return path
}
