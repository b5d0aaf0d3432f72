package ghreleases

import (
	"testing"
	"time"
)

func TestADateIsReadWithOrWithoutItsTime(t *testing.T) {
	for written, want := range map[string]string{
		"2024-02-03T04:05:06Z":      "2024-02-03 04:05:06",
		"2024-02-03T04:05:06.789Z":  "2024-02-03 04:05:06",
		"2024-02-03 04:05:06+00:00": "2024-02-03 04:05:06",
		"2024-02-03T01:05:06+0200":  "2024-02-02 23:05:06",
		"2024-02-03 04:05":          "2024-02-03 04:05:00",
		"2024-02-03 04:05 CST":      "2024-02-03",
		"2024-02-03":                "2024-02-03",
		"4:05PM":                    "",
	} {
		got, instant := record{Published: written}.date()
		if !instant.IsZero() {
			got += " " + instant.Format(time.TimeOnly)
		}
		if got != want {
			t.Errorf("%s gives %q, want %q", written, got, want)
		}
	}
}
