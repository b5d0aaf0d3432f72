package library

import (
	"compress/zlib"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"relnotes/internal/config"
	"relnotes/internal/core/diag"
	"relnotes/internal/core/model"
	"relnotes/internal/input/remote"
	"relnotes/internal/input/source"
)

const kilnObjects = `kiln.Shelf py:class 1 api.html#$ -
kiln.Shelf.load py:method 1 api.html#$ -
kiln.Door.load py:method 1 api.html#$ -
kiln.fire py:function 1 api.html#$ -
kiln_fire c:function 1 c.html#c.$ -
max_heat std:confval 1 settings.html#confval-$ -
kiln.--dry-run std:cmdoption 1 cli.html#dry -
first firing std:label -1 start.html#first Your [first] firing
guide/glazes std:doc -1 guide/glazes.html Glazes
Bisque std:term -1 words.html#term-$ -
trap std:label -1 javascript:x() Trap
`

func packInventory(t *testing.T) string {
	var packed strings.Builder
	packed.WriteString("# Sphinx inventory version 2\n# Project: kiln\n# Version: 1\n# The rest is compressed.\n")
	writer := zlib.NewWriter(&packed)
	if _, err := io.WriteString(writer, kilnObjects); err != nil || writer.Close() != nil {
		t.Fatal(err)
	}
	return packed.String()
}

// firstNote returns the Markdown of the first note of a changelog, for a project with some settings.
func firstNote(t *testing.T, request Request, project config.Project, name, text string) (string, diag.List, error) {
	document := &source.Document{File: &model.File{Name: name, Path: name}, Text: text, Project: "kiln"}
	project.ID = "kiln"
	request.Settings.Projects, request.Documents = []config.Project{project}, []*source.Document{document}
	projects, findings, err := Load(t.Context(), request)
	if err != nil {
		return "", findings, err
	}
	return projects[0].Releases[0].Sections[0].Items[0].Note.Markdown, findings, nil
}

func TestCrossReferencesAreLinks(t *testing.T) {
	file := filepath.Join(t.TempDir(), "objects.inv")
	if err := os.WriteFile(file, []byte(packInventory(t)), 0o600); err != nil {
		t.Fatal(err)
	}
	project := config.Project{DocsInventory: file, DocsURL: "https://d.example/en"}
	for role, want := range map[string]string{
		":class:`kiln.Shelf`":            "[`kiln.Shelf`](@api.html#kiln.Shelf)",
		":py:meth:`~kiln.Shelf.load()`":  "[`load()`](@api.html#kiln.Shelf.load)",
		":func:`fire`":                   "[`fire`](@api.html#kiln.fire)",
		":meth:`.Door.load`":             "[`Door.load`](@api.html#kiln.Door.load)",
		":attr:`it <kiln.Shelf>`":        "[`it`](@api.html#kiln.Shelf)",
		":c:func:`kiln_fire`":            "[`kiln_fire`](@c.html#c.kiln_fire)",
		":confval:`max_heat`":            "[`max_heat`](@settings.html#confval-max_heat)",
		":option:`--dry-run`":            "[`--dry-run`](@cli.html#dry)",
		":ref:`First\n  Firing`":         `[Your \[first\] firing](@start.html#first)`,
		":ref:`a start <first firing>`":  "[a start](@start.html#first)",
		":doc:`../glazes`":               "[Glazes](@guide/glazes.html)",
		":term:`bisque`":                 "[bisque](@words.html#term-Bisque)",
		":meth:`.load` :meth:`load`":     "`.load` `load`",
		":func:`!kiln.fire` `kiln.fire`": "`kiln.fire` `kiln.fire`",
		":func:`max_heat` :ref:`trap`":   "`max_heat` `trap`",
	} {
		text := ".. currentmodule:: kiln\n\n1.0\n===\n\n- See " + role + " first\n"
		got, _, err := firstNote(t, Request{}, project, "c.rst", text)
		if want = "See " + strings.ReplaceAll(want, "@", "https://d.example/en/") + " first"; got != want || err != nil {
			t.Errorf("got %s, %v\nwant %s", got, err, want)
		}
	}

	project.DocsURL = ""
	got, findings, _ := firstNote(t, Request{}, project, "c.md", "## 1.0\n- Add {class}`kiln.Shelf`")
	if got != "Add `kiln.Shelf`" || len(findings) != 1 || !strings.Contains(findings[0].Message, "docs_url") {
		t.Errorf("with no address: %s, %v", got, findings)
	}
}

func TestARemoteInventoryIsCached(t *testing.T) {
	packed := packInventory(t)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		answer := map[string]string{"/en/objects.inv": packed, "/cut.inv": packed[:len(packed)-20], "/": "Sign in"}
		_, _ = io.WriteString(w, answer[r.URL.Path])
	}))
	defer server.Close()
	request := Request{Remote: remote.Options{CacheDir: t.TempDir()}}
	const text = "## 1.0\n- Add {class}`kiln.Shelf`"
	for path, want := range map[string]string{"/cut.inv": "truncated", "/": "not a Sphinx inventory"} {
		_, _, err := firstNote(t, request, config.Project{DocsInventory: server.URL + path}, "c.md", text)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gave %v", path, err)
		}
	}
	for _, request.Remote.Offline = range []bool{false, true} {
		got, _, err := firstNote(t, request, config.Project{DocsInventory: server.URL + "/en/objects.inv"}, "c.md", text)
		if want := "Add [`kiln.Shelf`](" + server.URL + "/en/api.html#kiln.Shelf)"; got != want || err != nil {
			t.Errorf("got %s, %v\nwant %s", got, err, want)
		}
	}
}
