package version

import (
	"math/rand/v2"
	"strings"
	"testing"
)

func mustParse(t *testing.T, text string, scheme Scheme) Version {
	t.Helper()
	v, ok := Parse(text, scheme)
	if !ok {
		t.Fatalf("%q did not parse", text)
	}
	return v
}

func TestOrder(t *testing.T) {
	for scheme, ascending := range map[Scheme]string{
		Semantic: "Unversioned 0.9 1.0.0-1 1.0.0-alpha.2 1.0.0-alpha.10 1.0.0.pre.beta 1.0.0-next.0 " +
			"1.0.0rc1 v1.0.0 1.0.0.post1 go1.9 1.10 2024.1.5 2024-02-01 Unreleased",
		Kotlin: "1.0.2 1.0.2-1 1.0.3 1.1-M01 1.1-M04 1.1.0-Beta 1.1-Beta2 1.1-RC 1.1-RC2 1.1 1.1.1-RC 1.1.4-3 1.1.50",
	} {
		texts := strings.Fields(ascending)
		for i := 1; i < len(texts); i++ {
			if Compare(mustParse(t, texts[i-1], scheme), mustParse(t, texts[i], scheme)) >= 0 {
				t.Errorf("%s is not before %s", texts[i-1], texts[i])
			}
		}
	}
}

func TestParts(t *testing.T) {
	v := mustParse(t, "v1.27.3-rc.1", Semantic)
	if v.String() != "1.27.3-rc.1" || v.Line() != "1.27" || !v.Prerelease() || !v.Patch() {
		t.Errorf("got %s in line %s, pre-release %v, patch %v", v, v.Line(), v.Prerelease(), v.Patch())
	}
	if mustParse(t, "1.1", Kotlin).Key() != mustParse(t, "1.1.0", Kotlin).Key() {
		t.Error("1.1 and 1.1.0 differ")
	}
	for _, text := range []string{"", "list", "1.2.x", "1..2", "../1.0", "1.0/../..", "1.0 beta"} {
		if _, ok := Parse(text, Semantic); ok {
			t.Errorf("%q parsed", text)
		}
	}
}

func checkOrder(t *testing.T, a, b, c Version) {
	t.Helper()
	if Compare(a, b) != -Compare(b, a) || (Compare(a, b) == 0) != (a.Key() == b.Key()) {
		t.Fatalf(
			"%s and %s: order %d and back %d, keys %s and %s",
			a,
			b,
			Compare(a, b),
			Compare(b, a),
			a.Key(),
			b.Key(),
		)
	}
	if Compare(a, b) <= 0 && Compare(b, c) <= 0 && Compare(a, c) > 0 {
		t.Fatalf("%s <= %s <= %s, but not the first <= the last", a, b, c)
	}
}

func TestOrderIsTotal(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	pick := func(options ...string) string { return options[random.IntN(len(options))] }
	next := func() Version {
		numbers := pick("0", "1", "10") + pick("", ".0", ".1", ".01") + pick("", ".0", ".2")
		word := pick("", "", "-rc", "RC", "-M", "+b", "-1", ".post", "-odd", "pre", "-pre", "-fix", "-fix-it")
		return mustParse(t, numbers+word+pick("", "", "1", ".2", "02", "0.dev")+pick("", "", "+x", "+3"), Semantic)
	}
	for range 20_000 {
		checkOrder(t, next(), next(), next())
	}
}

func FuzzParse(f *testing.F) {
	f.Add("1.2.3", "v1.2.3-rc.1", "2024-01-31")
	f.Fuzz(func(t *testing.T, x, y, z string) {
		var parsed []Version
		for _, text := range []string{x, y, z} {
			v, ok := Parse(text, Semantic)
			if !ok {
				return
			}
			if strings.ContainsAny(v.String(), `/\ ,#`) || strings.Contains(v.String(), "..") ||
				Compare(v, mustParse(t, v.String(), Semantic)) != 0 {
				t.Fatalf("%q gave %q", text, v)
			}
			parsed = append(parsed, v)
		}
		checkOrder(t, parsed[0], parsed[1], parsed[2])
	})
}
