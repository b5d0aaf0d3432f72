package config

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"relnotes/internal/core/model"
)

var idShape = regexp.MustCompile(`^[a-z0-9][a-z0-9._-]{0,63}$`)

// reservedIDs are the site's own top-level names.
var reservedIDs = []string{"about", "assets", "search", "offline", "index.html", "404.html", "sw.js", "sitemap.xml", "robots.txt", "manifest.webmanifest", "favicon.svg", "icons"}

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

var notInID = regexp.MustCompile(`[^a-z0-9]+`)

// MakeID makes a project ID from any name.
func MakeID(name string) string {
	if id := strings.ToLower(name); CheckID(id) == nil {
		return id
	}
	id := strings.Trim(notInID.ReplaceAllString(model.Slug(name), "-"), "-")
	if CheckID(id) != nil {
		return strings.TrimPrefix(id[:min(len(id), 40)]+"-project", "-")
	}
	return id
}
