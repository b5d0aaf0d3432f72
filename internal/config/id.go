package config

import (
	"crypto/sha256"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"relnotes/internal/core/model"
)

var idShape = regexp.MustCompile(`^[a-z0-9][a-z0-9._-]{0,63}$`)

// reservedIDs are the site's own top-level names.
var reservedIDs = []string{
	"about", "assets", "search", "offline", "icons", "index.html", "index.xml", "404.html", "sw.js",
	"sitemap.xml", "robots.txt", "manifest.webmanifest", "favicon.svg", "index.json", "llms.txt",
}

// CheckID says why id cannot name a project.
func CheckID(id string) error {
	if !idShape.MatchString(id) || strings.HasSuffix(id, ".") {
		return fmt.Errorf("the project id %q must be lower-case letters, digits, dots, dashes or underscores", id)
	}
	if slices.Contains(reservedIDs, id) {
		return fmt.Errorf("the project id %q is taken by a page of the site itself", id)
	}
	return nil
}

// maxStem leaves room in an ID for a suffix.
const maxStem = 40

var notInID = regexp.MustCompile(`[^a-z0-9]+`)

// MakeID makes a project ID from any name.
func MakeID(name string) string {
	if id := strings.ToLower(name); CheckID(id) == nil {
		return id
	}
	id := strings.Trim(notInID.ReplaceAllString(model.Slug(name), "-"), "-")
	if CheckID(id) != nil {
		return strings.TrimPrefix(id[:min(len(id), maxStem)]+"-project", "-")
	}
	return id
}

// deviceName matches what Windows allows no folder to be called.
var deviceName = regexp.MustCompile(`^(?:con|prn|aux|nul|com\d|lpt\d)$`)

// SlugID makes the ID of a package or a product: its name's slug. Where that would
// drop letters, as those of other scripts, a hash of the name keeps it distinct.
func SlugID(name string) string {
	if LosesLetters(name) {
		return HashedID(name)
	}
	id := MakeID(model.GroupSlug(name))
	if deviceName.MatchString(id) {
		return id + "-project"
	}
	return id
}

// HashedID makes an ID that no other name has.
func HashedID(name string) string {
	const hashBytes = 3
	stem := MakeID(name)
	sum := sha256.Sum256([]byte(name))
	return fmt.Sprintf("%s-%x", strings.TrimRight(stem[:min(len(stem), maxStem)], "-"), sum[:hashBytes])
}

// LosesLetters reports whether a name has letters that an ID cannot hold.
func LosesLetters(name string) bool {
	return strings.ContainsFunc(model.Slug(name), func(r rune) bool { return r > unicode.MaxASCII })
}
