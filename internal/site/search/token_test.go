package search

import (
	"reflect"
	"slices"
	"testing"

	"relnotes/internal/harness"
)

func TestTokenCasesSharedWithTheBrowser(t *testing.T) {
	for _, c := range harness.Cases[struct {
		Text    string
		Words   [][]string
		Humps   []string
		Symbols []string
	}](t, "testdata/tokens.json") {
		var got [][]string
		for _, chunk := range chunks(fold(c.Text)) {
			got = append(got, words(nil, chunk))
		}
		if c.Words != nil && !reflect.DeepEqual(got, c.Words) {
			t.Errorf("words of %q: %q", c.Text, got)
		}
		if c.Symbols != nil && !slices.Equal(symbols(c.Text), c.Symbols) {
			t.Errorf("symbols of %q: %q", c.Text, symbols(c.Text))
		}
		parts := humps(nil, c.Text)
		if c.Humps != nil && !slices.Equal(parts, c.Humps) {
			t.Errorf("humps of %q: %q", c.Text, parts)
		}
	}
}
