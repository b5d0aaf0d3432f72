package theme

import (
	"fmt"
	"math"
	"strconv"
)

const defaultAccent = "#2457d6"

type colour [3]float64

// accentRule returns the CSS that sets --accent. The colour is darkened for the
// light theme and lightened for the dark one, as far as readable links need.
func accentRule(hex string) string {
	if len(hex) == len("#rgb") {
		hex = string([]byte{'#', hex[1], hex[1], hex[2], hex[2], hex[3], hex[3]})
	}
	var accent colour
	for i := range accent {
		value, _ := strconv.ParseUint(hex[1+2*i:3+2*i], 16, 8) // the config has checked it
		accent[i] = float64(value)
	}
	// These luminances give a contrast above 4.5 on the tinted backgrounds too.
	light := accent.toward(0, func(luminance float64) bool { return luminance <= 0.14 })
	dark := accent.toward(255, func(luminance float64) bool { return luminance >= 0.38 })
	return fmt.Sprintf(":root{--brand:%s;--accent:light-dark(%s,%s)}", hex, light, dark)
}

func (c colour) toward(end float64, enough func(luminance float64) bool) colour {
	for !enough(c.luminance()) {
		for i := range c {
			c[i] += (end - c[i]) * 0.03
		}
	}
	return c
}

// luminance is WCAG's relative luminance.
func (c colour) luminance() float64 {
	sum := 0.0
	for i, weight := range [3]float64{0.2126, 0.7152, 0.0722} {
		sum += weight * math.Pow((c[i]/255+0.055)/1.055, 2.4)
	}
	return sum
}

func (c colour) String() string { return fmt.Sprintf("#%02x%02x%02x", int(c[0]), int(c[1]), int(c[2])) }
