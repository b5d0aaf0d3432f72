package source

import (
	"context"
	"io/fs"
	"net/url"
	"path/filepath"
	"strings"

	"relnotes/internal/core/diag"
	"relnotes/internal/input/remote"
)

// IndexBelow returns the index.json in a folder beside a document, which is the index.json of a site or a project.
func (d *Document) IndexBelow(ctx context.Context, client *remote.Client, folder string) (*Document, error) {
	if !fs.ValidPath(folder) || strings.ContainsAny(folder, `/\`) {
		return nil, diag.Errorf(d.File.Path, 0, "%q cannot name a folder of a site", folder)
	}
	name := filepath.Join(filepath.Dir(d.File.Path), folder, "index.json")
	if d.address != nil {
		name = d.address.ResolveReference(&url.URL{Path: "./" + folder + "/index.json"}).String()
	}
	documents, err := (&Loader{Client: client, Check: isJSON}).Load(ctx, []Location{{Source: name}})
	if err != nil {
		return nil, err
	}
	return documents[0], nil
}

// isJSON keeps a sign-in page out of the cache.
func isJSON(document *Document) error {
	if !jsonStart.MatchString(document.Text) {
		return diag.Errorf(document.File.Path, 0, "the server sent something other than JSON")
	}
	return nil
}
