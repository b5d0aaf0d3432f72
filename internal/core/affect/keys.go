package affect

import (
	"slices"
	"strings"

	"relnotes/internal/core/spelling"
)

// pathKey is the key of a dotted name: its last two parts, as texts differ in how much of a path they give.
func pathKey(parts []string) string {
	return spelling.Flat(parts[len(parts)-2]) + "." + spelling.Flat(parts[len(parts)-1])
}

// memberKey is the key of a name in code under its owner. Only the owner may be spelt in another way.
func memberKey(owner, name string) string { return spelling.Flat(owner) + "." + name }

// dottedKey returns a dotted name's key in a form. In free text it may be code, where case tells names apart.
func dottedKey(parts []string, form Form) string {
	if form == Word {
		return memberKey(parts[len(parts)-2], parts[len(parts)-1])
	}
	return pathKey(parts)
}

// kindKey is equal for NetworkPolicy, NetworkPolicyList and networkpolicies.
func kindKey(kind string) string {
	key := strings.TrimSuffix(spelling.Flat(kind), "list")
	switch {
	case strings.HasSuffix(key, "ies"):
		return strings.TrimSuffix(key, "ies") + "y"
	case strings.HasSuffix(key, "sses"):
		return strings.TrimSuffix(key, "es")
	case strings.HasSuffix(key, "ss"):
		return key
	}
	return strings.TrimSuffix(key, "s")
}

// anyPart stands in a key for the kind or the API version that a file leaves out.
const anyPart = "*"

// pair is the key of an API version, or of its group or its version alone, with a kind.
func pair(api, kind string) string { return api + " " + kind }

// qualifiedKeys returns a label's or an image's host, and its host with its first name.
func qualifiedKeys(word string) []string {
	parts := strings.Split(strings.ToLower(word), "/")
	return slices.Compact([]string{parts[0], strings.Join(parts[:min(len(parts), 2)], "/")})
}
