package library

import (
	"path"
	"strings"
	"testing"

	"relnotes/internal/core/model"
)

// fuzz starts from the cases whose names have a prefix, under a file name that leads to their reader.
func fuzz(f *testing.F, prefix, fileName string) {
	for name, archive := range cases(f) {
		for _, file := range inputs(archive) {
			if strings.HasPrefix(name, "testdata/"+prefix) && path.Ext(file.Name) == path.Ext(fileName) {
				f.Add(string(file.Data))
			}
		}
	}
	f.Fuzz(func(t *testing.T, text string) {
		projects, _, err := readText(t, fileName, text)
		if err != nil && !strings.HasPrefix(err.Error(), fileName) {
			t.Errorf("the error does not name the file: %v", err)
		}
		for _, project := range projects {
			checkAnchors(t, project)
			for note := range project.Notes() {
				checkNote(t, note)
			}
		}
	})
}

func checkNote(t *testing.T, note *model.Note) {
	shown := note.Plain + note.HTML + note.ID + strings.Join(note.AuthorNames(), "")
	if strings.ContainsAny(shown, "\x01\x02\x1b") || strings.ContainsAny(note.Plain+note.ID, "\t\n") {
		t.Errorf("a control character is left in %q", note.Plain)
	}
	if strings.Contains(note.HTML, "<script") || strings.Contains(note.HTML, `href="javascript:`) {
		t.Errorf("a script is left in %q", note.HTML)
	}
}

func FuzzKubernetes(f *testing.F)     { fuzz(f, "kubernetes", "c.md") }
func FuzzKotlin(f *testing.F)         { fuzz(f, "kotlin", "c.md") }
func FuzzGo(f *testing.F)             { fuzz(f, "go", "go1.5.txt") }
func FuzzMixed(f *testing.F)          { fuzz(f, "mixed", "c.txt") }
func FuzzGeneral(f *testing.F)        { fuzz(f, "general", "c.md") }
func FuzzReleaseTool(f *testing.F)    { fuzz(f, "release-tool", "notes-1.2.0.json") }
func FuzzGitHubReleases(f *testing.F) { fuzz(f, "github", "r.json") }
func FuzzRST(f *testing.F)            { fuzz(f, "rst", "c.rst") }
func FuzzMyST(f *testing.F)           { fuzz(f, "myst", "c.md") }
func FuzzMkDocs(f *testing.F)         { fuzz(f, "mkdocs", "c.md") }
func FuzzPlain(f *testing.F)          { fuzz(f, "plain", "c.txt") }
func FuzzDebian(f *testing.F)         { fuzz(f, "debian", "changelog") }
func FuzzRDoc(f *testing.F)           { fuzz(f, "rdoc", "c.rdoc") }
func FuzzAsciiDoc(f *testing.F)       { fuzz(f, "asciidoc", "c.adoc") }
func FuzzTable(f *testing.F)          { fuzz(f, "table", "c.md") }
func FuzzPost(f *testing.F)           { fuzz(f, "post", "c.markdown") }
