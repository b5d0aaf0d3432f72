package version

import (
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
)

func parseAll(t *testing.T, list string, scheme Scheme) []Version {
	t.Helper()
	var versions []Version
	for text := range strings.FieldsSeq(list) {
		versions = append(versions, mustParse(t, text, scheme))
	}
	return versions
}

func checkPairs(t *testing.T, versions []Version, want int) {
	t.Helper()
	for i, a := range versions {
		for _, b := range versions[i+1:] {
			if Compare(a, b) != want || Compare(b, a) != -want || (a.Key() == b.Key()) != (want == 0) {
				t.Errorf("%s and %s: order %d, want %d; keys %q and %q", a, b, Compare(a, b), want, a.Key(), b.Key())
			}
		}
	}
}

// The browser's versions.test.ts runs the same file.
func TestSharedCases(t *testing.T) {
	var cases struct {
		Ascending, Equal    []string
		Prereleases, Finals string
		Lines               map[string]string
	}
	data, err := os.ReadFile("testdata/cases.json")
	if err != nil {
		t.Fatal(err)
	}
	if err := json.Unmarshal(data, &cases); err != nil {
		t.Fatal(err)
	}
	for _, list := range cases.Ascending {
		checkPairs(t, parseAll(t, list, Semantic), -1)
	}
	for _, list := range cases.Equal {
		checkPairs(t, parseAll(t, list, Semantic), 0)
	}
	for list, want := range map[string]bool{cases.Prereleases: true, cases.Finals: false} {
		for _, v := range parseAll(t, list, Semantic) {
			if v.Prerelease() != want {
				t.Errorf("%s: pre-release %v", v, !want)
			}
		}
	}
	for text, line := range cases.Lines {
		if got := mustParse(t, text, Semantic).Line(); got != line {
			t.Errorf("%s is in line %s, want %s", text, got, line)
		}
	}
}

func TestDebianOrder(t *testing.T) {
	checkPairs(
		t,
		parseAll(t, "1.0~~ 1.0~rc1-1 1.0 1.0-1~bpo1 1.0-1 1.0-1+b1 1.0-1.1 1.0a-1 1.0+dfsg-1 1.0.0-1 9 1:0.1", Debian),
		-1,
	)
	checkPairs(t, parseAll(t, "1.0 0:1.0 1.00-0", Debian), 0)
	for text, want := range map[string]bool{"1.0~rc1-1": true, "1:2.3-1~bpo12+1": false, "1.0~dfsg-1": false,
		"1.0-1": false} {
		if v := mustParse(t, text, Debian); v.Prerelease() != want || v.String() != text {
			t.Errorf("%s gave %s, pre-release %v", text, v, v.Prerelease())
		}
	}
}

func TestTheWholeListSettlesADoubtfulSuffix(t *testing.T) {
	for _, newestFirst := range []string{
		"1.1.1w 1.1.1c 1.1.1b 1.1.1", "3.4 3.3a 3.3 3.2a 3.2", "2.0 2.0b 2.0a 1.0",
		"1.0.3 1.0.2-2 1.0.2-1 1.0.2", "1.0.2 1.0.2-2 1.0.2-1 1.0.1",
		"2.0.1 2.0.0-fix.1 2.0.0 1.0.0", "2.0.0 2.0.0-fix.1 2.0.0-fix.0 1.0.0",
		"1.0 1.0pre2 1.0rc1 0.9", "1.0 1.0rc1 1.0pre2 1.0pre1 0.9",
	} {
		listed := parseAll(t, newestFirst, Semantic)
		settled := Settle(listed)
		slices.Reverse(settled)
		checkPairs(t, settled, -1)
		slices.Reverse(listed)
		checkPairs(t, Settle(listed), -1)
		for i := range listed {
			if listed[i].Key() != settled[i].Key() {
				t.Errorf("the key of %s changed", listed[i])
			}
		}
	}
}

func TestATypedVersionIsReadAsTheProjectsOwnWere(t *testing.T) {
	renumbered := parseAll(t, "0.9 2024.03.1 2024.06.1 1.0.0 1.1.0", Semantic)
	renumbered[3], renumbered[4] = renumbered[3].AsRenumbered(), renumbered[4].AsRenumbered()
	for _, c := range []struct {
		known []Version
		typed string
		below int
	}{
		{Settle(parseAll(t, "1.1.0 1.1.1 1.1.1a 1.1.1w", Semantic)), "v1.1.1b", 2},
		{Settle(parseAll(t, "1.0.0 2.0.0-fix.1 2.0.0", Semantic)), "2.0.0-fix.2", 1},
		{parseAll(t, "1:2.3-1~bpo 1:2.3-2", Debian), "1:2.3-1", 0},
		{renumbered, "0.9.1", 0},
		{renumbered, "2024.04.0", 1},
		{renumbered, "1.0.7", 3},
	} {
		v, ok := NewNumbering(Semantic, c.known).Parse(c.typed)
		if !ok || Compare(c.known[c.below], v) >= 0 || Compare(v, c.known[c.below+1]) >= 0 {
			t.Errorf("%s is not just after %s", c.typed, c.known[c.below])
		}
	}
}

func TestSeriesAndSuccessors(t *testing.T) {
	for text, want := range map[string]string{
		"2.3.4": "2: [2.3.5 2.4]", "0.27.2": "0.27: [0.27.3 0.28]", "2.0-rc.1": "2: [2.0.0 2.1]",
		"1.2.3.4": "1: [1.2.3.5 1.3]", "2024.03": ": [2024.3.1 2024.4]", "Unreleased": ": []",
	} {
		v := mustParse(t, text, Semantic)
		if got := fmt.Sprintf("%s: %v", v.Series(), v.Successors()); got != want {
			t.Errorf("%s gave %q, want %q", text, got, want)
		}
	}
}

func TestAFlagChangesOnlyPrerelease(t *testing.T) {
	plain := mustParse(t, "2.0.0", Semantic)
	flagged := plain.AsPrerelease()
	if !flagged.Prerelease() || plain.Prerelease() || Compare(plain, flagged) != 0 || plain.Key() != flagged.Key() {
		t.Error("the flag is lost, or changes more")
	}
}
