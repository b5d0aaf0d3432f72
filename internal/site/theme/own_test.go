package theme

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"relnotes/internal/config"
)

// tree makes files and links, and returns their folder.
func tree(t *testing.T, files, links map[string]string) string {
	t.Helper()
	dir := t.TempDir()
	for name, content := range files {
		name = filepath.Join(dir, name)
		err := errors.Join(os.MkdirAll(filepath.Dir(name), 0o755), os.WriteFile(name, []byte(content), 0o600))
		if err != nil {
			t.Fatal(err)
		}
	}
	for name, target := range links {
		if err := os.Symlink(target, filepath.Join(dir, name)); err != nil {
			t.Skip("this system makes no symlinks:", err)
		}
	}
	return dir
}

func TestOnlyTheProjectsOwnFilesArePublished(t *testing.T) {
	dir := tree(t, map[string]string{
		"away/key.svg": "secret", "away/en.toml": `about = "secret"`, "away/static/far.txt": "far",
		"kiln/.git/HEAD": "secret", "kiln/.git/config": "secret", "kiln/.env": "secret", "kiln/art/cone.txt": "cone",
		"kiln/look/static/.env": "secret", "kiln/look/static/.ssh/id": "secret", "kiln/look/static/.gitkeep": "",
		"kiln/look/static/.well-known/security.txt": "mail", "kiln/look/static/.nojekyll": "",
		"kiln/look/content/page.md": "words", "kiln/look/layouts/a.html": "a", "kiln/look/i18n/de.toml": "",
	}, map[string]string{
		"kiln/logo.svg": "../away/key.svg", "kiln/borrowed": "../away",
		"kiln/look/static/key.txt": "../../../away/key.svg", "kiln/look/static/away": "../../../away",
		"kiln/look/static/env.txt": "../../.env", "kiln/look/static/remote.txt": "../../.git/config",
		"kiln/look/content/key.md": "../../../away/key.svg", "kiln/look/layouts/key.html": "../../../away/key.svg",
		"kiln/look/i18n/en.toml": "../../../away/en.toml",
		"kiln/look/static/art":   "../../art", "kiln/look/static/loop": ".",
	})
	in := func(name string) string { return filepath.Join(dir, name) }
	settings := config.Config{Path: in("kiln/relnotes.toml"), Theme: in("kiln/look"), Logo: in("kiln/logo.svg")}
	look, err := Load(settings, "")
	if err != nil {
		t.Fatal(err)
	}
	for _, files := range []map[string][]byte{look.Static, look.Hugo} {
		for name, content := range files {
			if bytes.Equal(content, []byte("secret")) {
				t.Errorf("%s is published", name)
			}
		}
	}
	if look.Labels.T("about", nil) != "About" || look.Logo != "favicon.svg" {
		t.Errorf("the label is %s and the logo %s", look.Labels.T("about", nil), look.Logo)
	}
	for _, name := range []string{".well-known/security.txt", ".nojekyll", "art/cone.txt"} {
		if look.Static[name] == nil {
			t.Errorf("%s is missing", name)
		}
	}
	var warned []string
	for _, warning := range Check(settings) {
		warned = append(warned, filepath.Base(warning.File))
	}
	want := []string{
		"logo.svg", "key.md", "key.html", "en.toml", ".env", ".ssh", "away", "env.txt", "key.txt", "remote.txt",
	}
	if !slices.Equal(warned, want) {
		t.Errorf("the warnings name %v, want %v", warned, want)
	}

	for theme, isRead := range map[string]bool{"away": true, "kiln/borrowed": false} {
		user, err := readOwn(config.Config{Path: settings.Path, Theme: in(theme), Logo: in(theme + "/key.svg")})
		if err != nil || (user.files["static/far.txt"] != nil) != isRead || (user.logo != nil) != isRead {
			t.Errorf("the theme %s gave %v, a logo of %d bytes and %v", theme, user.files.Paths(), len(user.logo), err)
		}
	}
}
