package frontend

import (
	"strings"
	"testing"

	"relnotes/internal/site/labels"
)

func TestScriptCarriesOnlyItsLabels(t *testing.T) {
	set := &labels.Set{Language: "de", Labels: map[string]labels.Label{
		"copied":       {"other": "kopiert"},
		"copied_twice": {"other": "zweimal"},
		"kind_bug":     {"other": "Fehler"},
		"count_notes":  {"one": "Eintrag", "other": "Einträge"},
		"unused":       {"other": "ungenutzt"},
	}}
	script, err := withLabels([]byte("RELNOTES_LABELS;t(\"copied\");t(`kind_${k}`);t('count_notes')"), set)
	if err != nil {
		t.Fatal(err)
	}
	want := `{"labels":{"copied":"kopiert","count_notes":{"one":"Eintrag","other":"Einträge"},` +
		`"kind_bug":"Fehler"},"language":"de"}`
	if !strings.Contains(string(script), want) {
		t.Errorf("got %s\nwant it to hold %s", script, want)
	}
}
