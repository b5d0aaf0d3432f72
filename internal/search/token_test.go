package search

import (
	"encoding/json"
	"os"
	"reflect"
	"slices"
	"testing"
)

func TestTokenCasesSharedWithTheBrowser(t *testing.T) {
	data, err := os.ReadFile("testdata/tokens.json")
	var cases []struct {
		Text  string
		Words [][]string
		Humps []string
	}
	if err != nil || json.Unmarshal(data, &cases) != nil || len(cases) == 0 {
		t.Fatal("cannot read the cases", err)
	}
	for _, c := range cases {
		var got [][]string
		for _, chunk := range chunks(fold(c.Text)) {
			got = append(got, words(nil, chunk))
		}
		if c.Words != nil && !reflect.DeepEqual(got, c.Words) {
			t.Errorf("words of %q: %q", c.Text, got)
		}
		if parts := humps(nil, c.Text); c.Humps != nil && !slices.Equal(parts, c.Humps) {
			t.Errorf("humps of %q: %q", c.Text, parts)
		}
	}
}
