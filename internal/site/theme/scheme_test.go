package theme

import "testing"

func TestLightDarkBecomesVariables(t *testing.T) {
	const switches = ":root{--if-light:initial}"
	for style, want := range map[string]string{
		switches + "a{color:light-dark(#fff,rgb(0,0,0));top:0}": switches +
			"a{color:var(--if-light,#fff) var(--if-dark,rgb(0,0,0));top:0}",
		switches + "a{color:light-dark(#fff": switches + "a{color:light-dark(#fff",
		"a{color:light-dark(#fff,#000)}":     "a{color:light-dark(#fff,#000)}",
	} {
		if got := string(withoutLightDark([]byte(style))); got != want {
			t.Errorf("\n got %s\nwant %s", got, want)
		}
	}
}
