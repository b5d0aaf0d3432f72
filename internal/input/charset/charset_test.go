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

func TestDecode(t *testing.T) {
	for _, c := range []struct {
		name, data, text string
		badLine          int
	}{
		{"UTF-8", "é\r\n\ufffd", "é\n\ufffd", 0},
		{"UTF-8 with a mark", "\xef\xbb\xbfé", "é", 0},
		{"little-endian UTF-16", "\xff\xfe\xe9\x00\n\x00", "é\n", 0},
		{"big-endian UTF-16", "\xfe\xff\x00\xe9", "é", 0},
		{"Windows-1251", "a\r\nb\r\n\xcf\xe5\xf7\r\n\xcf", "a\nb\n\ufffd\ufffd\ufffd\n\ufffd", 3},
		{"a mark over other bytes", "\xef\xbb\xbfa\r\xe9", "a\n\ufffd", 2},
		{"cut in a character", "a\n修\xe5", "a\n修\ufffd", 2},
	} {
		text, badLine, err := Decode([]byte(c.data))
		if text != c.text || badLine != c.badLine || err != nil {
			t.Errorf("%s gave %q, line %d and %v", c.name, text, badLine, err)
		}
	}
	if _, _, err := Decode([]byte("#\x00 \x001\x00")); err == nil {
		t.Error("UTF-16 with no mark was taken for text")
	}
}
