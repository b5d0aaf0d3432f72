package config

import (
	"fmt"
	"strings"
	"testing"
)

func TestErrorsNameLineAndCause(t *testing.T) {
	const project = "[[project]]\nid = \"a\"\nsources = [\"x\"]\n"
	for text, want := range map[string]string{
		"titel = \"x\"":                                  `c.toml:1: error: unknown key "titel" (did you mean "title"?)`,
		project + "source = 1":                           `c.toml:4: error: unknown key "source" (did you mean "sources"?)`,
		"zzz = 1":                                        "the keys here are title,",
		"title = 5":                                      "c.toml:1: error: title must be a string",
		"title = ":                                       "c.toml:1: error:",
		"\naccent = \"red;}\"":                           "c.toml:2: error: accent",
		"base_url = \"example.org\"":                     "c.toml:1: error: base_url",
		project + "history = \"tree\"":                   `c.toml:4: error: history is "tree"`,
		project + project:                                `c.toml:5: error: two projects have the id "a"`,
		"[[project]]\nid = \"../x\"":                     "c.toml:2: error: the project id",
		"[[project]]\nid = \"search\"":                   "is taken",
		"[[project]]\nid = \"a\"":                        "needs sources",
		"[[project]]\nid = \"a\"\nsources = \"x\"":       "c.toml:3: error: sources must be a list",
		"[[link]]\nname = \"x\"\nurl = \"javascript:x\"": "c.toml:3: error: url",
	} {
		if _, err := Parse("c.toml", []byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}

func TestSavedOnWindows(t *testing.T) {
	config, err := Parse("c.toml", []byte("\xef\xbb\xbftitle =\xc2\xa0\"Cafe\xcc\x81\"\r\nbase_url = \"https://example.org/n\"\r\n"))
	if err != nil || config.Title != "Café" || config.BaseURL != "https://example.org/n/" {
		t.Errorf("got %+v, %v", config, err)
	}
}

func TestEveryCommentedKeyOfTheStarterWorks(t *testing.T) {
	text, err := Starter([]Project{{ID: "a", Sources: []string{`odd "name".md`}}})
	if err != nil {
		t.Fatal(err)
	}
	lines := strings.Split(string(text), "\n")
	for i, line := range lines {
		if strings.Contains(line, " = ") || strings.Contains(line, "[[") {
			lines[i] = strings.TrimPrefix(line, "# ")
		}
	}
	config, err := Parse("c.toml", []byte(strings.Join(lines, "\n")))
	if err != nil || config.Projects[0].DateOrder != "dmy" || config.Projects[0].Sources[0] != `odd "name".md` || len(config.Links) != 1 {
		t.Errorf("got %+v, %v", config, err)
	}
}

func TestSiteKeysAreChecked(t *testing.T) {
	for text, want := range map[string]string{
		`language = "not a language"`:                  "c.toml:1: error: language",
		"\nhide = [\n\"upgrad\"]":                      `c.toml:2: error: hide names "upgrad", but the tabs are groups,`,
		`hide = "upgrade"`:                             "hide must be a list",
		`embed_origins = ["https://example.org/docs"]`: "an origin with no path",
		`embed_origins = ["https://example.org;x"]`:    "an origin with no path",
		`image_hosts = ["example.org; script-src *"]`:  "a host's name",
		"[[link]]\nname = \"a\"\nheader = \"yes\"":     "header must be true or false",
	} {
		if _, err := Parse("c.toml", []byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
	config, err := Parse("c.toml", []byte(`language = "pt_br"
hide = ["SIG", "Upgrade"]
embed_origins = ["https://Docs.example.org/"]
image_hosts = ["https://images.example.org"]`))
	got := fmt.Sprint(config.Language, config.Hide, config.EmbedOrigins, config.ImageHosts, err)
	if want := "pt-BR[groups upgrade] [https://docs.example.org] [images.example.org] <nil>"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestEscapesCannotSpellControlCharacters(t *testing.T) {
	config, err := Parse("c.toml", []byte(`title = "a\u001b[31mb\u0002"
[[link]]
name = "\u202ec"
url = "/about/"
[[project]]
id = "p"
name = "d\u0007"
sources = ["e\u009b.md"]`))
	if err != nil {
		t.Fatal(err)
	}
	got := strings.Join([]string{config.Title, config.Links[0].Name, config.Projects[0].Name, config.Projects[0].Sources[0]}, " ")
	if want := "ab\ufffd c d\ufffd e\ufffd.md"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestCredentialsInAddressesAreDropped(t *testing.T) {
	const text = "[[link]]\nname = 'CI'\nurl = 'https://ci:secret@ci.example.org/@kiln?page=2'\n" +
		"[[project]]\nid = 'kiln'\nsources = ['a.md']\nrepository = '%s'\n" +
		"docs_url = 'https://ci:secret@docs.example.org/'\n"
	for _, address := range []string{
		"https://ci:secret@git.example.org/a/kiln.git", "https://secret@git.example.org/a/kiln/",
		"https://ci:12/se#cr@et@git.example.org/a/kiln", "https://git.example.org/a/kiln?private_token=secret",
	} {
		config, err := Parse(FileName, fmt.Appendf(nil, text, address))
		if err != nil {
			t.Fatal(err)
		}
		if got := config.Projects[0].Repository; got != "https://git.example.org/a/kiln" {
			t.Errorf("%s becomes %s", address, got)
		}
		if got := config.Projects[0].DocsURL; got != "https://docs.example.org/" {
			t.Errorf("the docs are at %s", got)
		}
		if got := config.Links[0].URL; got != "https://ci.example.org/@kiln?page=2" {
			t.Errorf("the link is %s", got)
		}
	}
}
