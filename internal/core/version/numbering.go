package version

import (
	"cmp"
	"slices"
	"strings"
)

// Numbering reads versions as one project's own were read, so that they can be compared with those.
type Numbering struct {
	scheme Scheme
	known  []Version
	byText map[string]Version
	byKey  map[string]Version
}

// NewNumbering returns the numbering of a project whose versions are given, oldest first.
func NewNumbering(scheme Scheme, known []Version) *Numbering {
	n := &Numbering{scheme: scheme, known: known, byText: map[string]Version{}, byKey: map[string]Version{}}
	for _, v := range known {
		n.byText[strings.ToLower(v.text)], n.byKey[v.Key()] = v, v
		if v.class == packaged {
			n.scheme = Debian
		}
	}
	return n
}

// Parse reads a version that a person typed, or that another source names. One of the project's is returned as it is.
func (n *Numbering) Parse(text string) (Version, bool) {
	if own, isOwn := n.byText[strings.ToLower(text)]; isOwn {
		return own, true
	}
	typed, ok := Parse(text, n.scheme)
	if !ok || !typed.Numbered() {
		return typed, ok
	}
	if own, isOwn := n.byKey[typed.Key()]; isOwn {
		return own, true
	}
	if i := slices.IndexFunc(n.known, typed.isSpelledLike); i >= 0 {
		typed.stage = n.known[i].stage
	}
	typed.renumbered = n.nearest(typed).renumbered
	return typed, true
}

// isSpelledLike reports whether a known version shows what Settle made of the sort of suffix that v has.
func (v Version) isSpelledLike(known Version) bool {
	both := func(test func(Version) bool) bool { return test(v) && test(known) }
	if known.stage == followUp {
		return both(isLettered) || both(isRevision)
	}
	return both(isAlias) || both(isWordedFix) && !known.isNamed()
}

// nearest returns the known version whose major number, and then whose minor number, is closest to v's.
func (n *Numbering) nearest(v Version) Version {
	known := slices.DeleteFunc(slices.Clone(n.known), func(k Version) bool { return !k.Numbered() })
	if len(known) == 0 {
		return v
	}
	distance := func(k Version, index int) int {
		return max(k.Number(index)-v.Number(index), v.Number(index)-k.Number(index))
	}
	return slices.MinFunc(known, func(a, b Version) int {
		return cmp.Or(distance(a, 0)-distance(b, 0), distance(a, 1)-distance(b, 1))
	})
}
