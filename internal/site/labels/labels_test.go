package labels

import (
	"strings"
	"testing"
)

func themeWith(name, content string) Theme {
	return Theme{Dir: "theme", Files: map[string][]byte{"i18n/" + name: []byte(content)}}
}

func TestThemeAddsALanguage(t *testing.T) {
	set, err := Load("pl-PL", themeWith("pl.toml", `number_separator = " "
[count_notes]
one = "{{ .Count }} wpis"
few = "{{.Count}} wpisy"
other = "{{ .Count }} wpisów"
`))
	if err != nil {
		t.Fatal(err)
	}
	for count, want := range map[int]string{1: "1 wpis", 3: "3 wpisy", 5: "5 wpisów", 1005: "1 005 wpisów"} {
		if got := set.T("count_notes", Values{"Count": count}); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
	if got := set.T("kind_bug", nil); got != "Bug fixes" {
		t.Errorf("a missing label is %q, not the English one", got)
	}
}

func TestBadLabelsAreReported(t *testing.T) {
	for content, want := range map[string]string{
		"a = 'x'\nb = \n":               "en.toml:2",
		"a = 'x'\nb = 3\n":              "en.toml:2: error: the label b must be a text",
		"\n[b]\none = 'x'\n":            `en.toml:2: error: the label b lacks the form "other"`,
		"b = '{{ if .X }}x{{ end }}'\n": "en.toml:1: error: the label b may hold only placeholders",
	} {
		_, err := Load("", themeWith("en.toml", content))
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", content, err, want)
		}
	}
}
