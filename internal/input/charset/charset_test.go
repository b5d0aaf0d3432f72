package charset

import "testing"

func TestEveryByteIsJudgedAtAnyPlace(t *testing.T) {
	for c := range 128 {
		for _, before := range []string{"", "seven b", "a line\nand more than eight"} {
			text := before + string(rune(c)) + "."
			harmless := c >= ' ' && c <= '~' || c == '\n' || c == '\t'
			if kept := Clean(text) == text; kept != harmless {
				t.Errorf("%q became %q", text, Clean(text))
			}
		}
	}
}
