package charset

import (
	"strings"
	"testing"
)

// Every byte is tried at every place of a text that has whole words and a tail.
func TestLookingAtEightBytesAgreesWithLookingAtEach(t *testing.T) {
	for _, filler := range []string{" ", "a", "~"} {
		for place := range 19 {
			for c := range 256 {
				text := []byte(strings.Repeat(filler, 19))
				text[place] = byte(c)
				if want := c < 0x80; IsASCII(text) != want || IsASCII(string(text)) != want {
					t.Fatalf("IsASCII(%q) is not %v", text, want)
				}
				if want := c >= ' ' && c <= '~'; isPrintable(string(text)) != want {
					t.Fatalf("isPrintable(%q) is not %v", text, want)
				}
			}
		}
	}
}

func TestSet(t *testing.T) {
	set := SetOf("ab")
	for text, want := range map[string][2]int{"": {-1, 0}, "xyz": {-1, 0}, "abba": {0, 4}, "bax": {0, 2}, "éa": {2, 0}} {
		if got := [2]int{set.Index(text), set.Span(text)}; got != want {
			t.Errorf("%q has the index and span %v, want %v", text, got, want)
		}
	}
}
