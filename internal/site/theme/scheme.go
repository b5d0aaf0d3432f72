package theme

import (
	"bytes"
	"fmt"
)

// withoutLightDark rewrites each light-dark(A,B), which browsers have only had since 2024, with the two variables
// that base.css switches. A theme's own base.css may lack those, and its stylesheet then stays as it is.
func withoutLightDark(style []byte) []byte {
	if !bytes.Contains(style, []byte("--if-light:")) {
		return style
	}
	var out []byte
	for {
		before, rest, found := bytes.Cut(style, []byte("light-dark("))
		light, rest := argument(rest)
		dark, rest := argument(rest)
		if !found || dark == nil {
			return append(out, style...)
		}
		out = fmt.Appendf(out, "%svar(--if-light,%s) var(--if-dark,%s)", before, light, dark)
		style = rest
	}
}

// argument returns the first argument of a CSS function, and what follows the comma or bracket that ends it.
func argument(style []byte) (first, rest []byte) {
	depth := 0
	for i, sign := range style {
		switch {
		case depth == 0 && (sign == ',' || sign == ')'):
			return style[:i], style[i+1:]
		case sign == '(':
			depth++
		case sign == ')':
			depth--
		}
	}
	return nil, nil
}
