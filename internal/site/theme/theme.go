// Package theme gathers the written pages, layouts, styles and scripts that a
// site is made with: ours, overlaid file by file with the user's.
package theme

import (
	"bytes"
	"cmp"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"relnotes/content"
	"relnotes/internal/config"
	"relnotes/internal/core/diag"
	"relnotes/internal/output/asset"
	"relnotes/internal/output/publish"
	"relnotes/internal/site/frontend"
	"relnotes/internal/site/labels"
	"relnotes/layouts"
	"relnotes/static"
)

// Theme is the part of a site that does not depend on the changelogs.
type Theme struct {
	// Hugo holds content/ and layouts/.
	Hugo asset.Files
	// Static holds the files that are published as they are.
	Static asset.Files
	// Assets gives the published path of the stylesheet and each script.
	Assets map[string]string
	Labels *labels.Set
	Title  string
	Accent string

	settings config.Config
	logo     string
}

// Load returns the theme that the settings describe.
func Load(settings config.Config) (*Theme, error) {
	t := &Theme{
		Hugo: asset.Files{}, Static: asset.Files{}, Assets: map[string]string{}, settings: settings,
		Title: cmp.Or(settings.Title, "Release notes"), Accent: cmp.Or(settings.Accent, defaultAccent), logo: "favicon.svg",
	}
	if info, err := os.Stat(settings.Theme); settings.Theme != "" && (err != nil || !info.IsDir()) {
		return nil, diag.Errorf(settings.Path, 0, "the theme folder %s does not exist", settings.Theme)
	}
	for _, part := range []struct {
		name, prefix string
		ours         fs.FS
		into         asset.Files
	}{{"content", "content/", content.FS, t.Hugo}, {"layouts", "layouts/", layouts.FS, t.Hugo}, {"static", "", static.FS, t.Static}} {
		if err := copyInto(part.into, part.prefix, part.ours); err != nil {
			return nil, err
		}
		dir := filepath.Join(settings.Theme, part.name)
		if _, err := os.Stat(dir); settings.Theme != "" && err == nil {
			if err := copyInto(part.into, part.prefix, os.DirFS(dir)); err != nil {
				return nil, diag.Errorf(dir, 0, "cannot read the theme: %v", err)
			}
		}
	}
	if t.Hugo["content/about/index.md"] != nil || t.Hugo["content/about/_index.md"] != nil {
		delete(t.Hugo, "content/about.md")
	}
	var err error
	t.Labels, err = labels.Load(settings.Language, settings.Theme)
	if err != nil {
		return nil, err
	}
	t.Hugo["i18n/en.toml"], err = toml.Marshal(t.Labels.Labels)
	if err != nil {
		return nil, err
	}
	if err := t.addLogo(); err != nil {
		return nil, err
	}
	return t, t.addAssets()
}

func copyInto(files asset.Files, prefix string, from fs.FS) error {
	return fs.WalkDir(from, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || isLitter(entry.Name()) {
			return err
		}
		files[prefix+name], err = fs.ReadFile(from, name)
		return err
	})
}

// isLitter matches what editors and file managers leave behind.
func isLitter(name string) bool {
	return name == ".DS_Store" || strings.HasPrefix(name, ".#") || strings.HasSuffix(name, "~") || strings.HasSuffix(name, ".swp")
}

func (t *Theme) addLogo() error {
	if t.settings.Logo == "" {
		return nil
	}
	image, err := os.ReadFile(t.settings.Logo)
	if err != nil {
		return diag.Errorf(t.settings.Path, 0, "cannot read the logo: %v", err)
	}
	t.logo = t.Static.Add("logo.", strings.ToLower(filepath.Ext(t.settings.Logo)), image)
	return nil
}

// addAssets joins the files in css/ into one stylesheet, ours first, and bundles the scripts.
func (t *Theme) addAssets() error {
	var ours, theirs bytes.Buffer
	for _, name := range t.Static.Paths() {
		if path.Dir(name) != "css" || path.Ext(name) != ".css" {
			continue
		}
		sheet := &theirs
		if _, err := fs.Stat(static.FS, name); err == nil {
			sheet = &ours
			defer delete(t.Static, name) // the user's own stay, in case a layout links them
		}
		fmt.Fprintf(sheet, "%s\n", t.Static[name])
	}
	style, err := publish.Minify("style.css", fmt.Appendf(nil, "%s%s%s", accentRule(t.Accent), &ours, &theirs))
	if err != nil {
		return diag.Errorf(t.settings.Theme, 0, "a stylesheet cannot be read: %v", err)
	}
	t.Assets, err = frontend.Scripts(t.Labels, t.Static)
	if err != nil {
		return err
	}
	t.Assets["style"] = t.Static.Add("style.", ".css", style)
	return nil
}

// HugoConfig returns hugo.toml. Hugo's own base URL stays "/": every link is
// relative, and the site's address is only used for canonical URLs.
func (t *Theme) HugoConfig(projects any) ([]byte, error) {
	address := ""
	if strings.Contains(t.settings.BaseURL, "://") {
		address = t.settings.BaseURL
	}
	return toml.Marshal(map[string]any{
		"baseURL": "/", "title": t.Title, "disableHugoGeneratorInject": true,
		"disableKinds": []string{"taxonomy", "term", "rss", "sitemap", "robotsTXT", "404"},
		"params": map[string]any{
			"description": cmp.Or(t.settings.Description, "Every release note, to browse, link to, search and compare."),
			"address":     address, "logo": t.logo, "links": t.settings.Links, "assets": t.Assets, "projects": projects,
		},
	})
}
