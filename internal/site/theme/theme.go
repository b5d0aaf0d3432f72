// Package theme gathers the written pages, layouts, styles and scripts that a
// site is made with: ours, overlaid file by file with the user's.
package theme

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"strings"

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
	Settings config.Config
	// Hugo holds content/ and layouts/.
	Hugo asset.Files
	// Static holds the files that are published as they are.
	Static asset.Files
	// Assets gives the published path of the stylesheet and each script.
	Assets map[string]string
	Labels *labels.Set
	Title  string
	Accent string
	// Logo is the path of the published image.
	Logo string
}

// Load returns the theme that the settings describe. The name, if there is one, stands in for a title.
func Load(settings config.Config, name string) (*Theme, error) {
	t := &Theme{
		Settings: settings, Hugo: asset.Files{}, Static: asset.Files{},
		Title: settings.Title, Accent: cmp.Or(settings.Accent, defaultAccent), Logo: "favicon.svg",
	}
	user, err := readOwn(settings)
	if err != nil {
		return nil, err
	}
	t.Labels, err = labels.Load(settings.Language, labels.Theme{Dir: settings.Theme, Files: user.files})
	if err != nil {
		return nil, err
	}
	t.Title = cmp.Or(t.Title, name, t.Labels.T("site_title", nil))
	if err := t.addOurs(); err != nil {
		return nil, err
	}
	t.addTheirs(user)
	return t, t.addAssets()
}

// Address returns the site's address on the web, or nothing if only its path is known.
func (t *Theme) Address() string {
	if strings.Contains(t.Settings.BaseURL, "://") {
		return t.Settings.BaseURL
	}
	return ""
}

const aboutPage = "content/about.md"

func (t *Theme) addOurs() error {
	// The about page is in the closest language that we have it in.
	for _, language := range labels.Fallbacks(t.Labels.Language) {
		page, err := content.FS.ReadFile("about." + language + ".md")
		if err == nil {
			t.Hugo[aboutPage] = page
		}
	}
	return errors.Join(copyInto(t.Hugo, "layouts/", layouts.FS), copyInto(t.Static, "", static.FS))
}

func (t *Theme) addTheirs(user *own) {
	if user.files["content/about/index.md"] != nil || user.files["content/about/_index.md"] != nil {
		delete(t.Hugo, aboutPage)
	}
	for name, file := range user.files {
		switch folder, rest, _ := strings.Cut(name, "/"); folder {
		case "static":
			t.Static[rest] = file
		case "content", "layouts":
			t.Hugo[name] = file
		}
	}
	if user.logo != nil {
		t.Logo = t.Static.Add("logo.", strings.ToLower(filepath.Ext(t.Settings.Logo)), user.logo)
	}
}

func copyInto(files asset.Files, prefix string, from fs.FS) error {
	return fs.WalkDir(from, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		files[prefix+name], err = fs.ReadFile(from, name)
		return err
	})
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
	style, err := publish.MinifyCSS(fmt.Appendf(nil, "%s%s%s", accentRule(t.Accent), &ours, &theirs))
	if err != nil {
		return diag.Errorf(t.Settings.Theme, 0, "a stylesheet cannot be read: %v", err)
	}
	t.Assets, err = frontend.Scripts(t.Labels, t.Static)
	if err != nil {
		return err
	}
	t.Assets["style"] = t.Static.Add("style.", ".css", withoutLightDark(style))
	return nil
}
