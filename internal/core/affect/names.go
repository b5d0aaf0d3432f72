package affect

import (
	"regexp"
	"slices"
	"strings"
)

// shape is what a word's spelling says that it is.
type shape int

const (
	plainWord   shape = iota // flocker
	capitalised              // Ingress
	upperCamel               // PodSecurityPolicy
	lowerCamel               // maxPods
	snake                    // max_pods, MAX_PODS
	kebab                    // max-pods
	dotted                   // spec.backend, ioutil.ReadAll
	flag                     // --max-pods, -Xstrict, -log.level
	apiVersion               // batch/v1beta1
	qualified                // k8s.gcr.io, node-role.kubernetes.io/master
	noName                   // a number, a file or a path
)

var (
	apiPattern  = regexp.MustCompile(`(?i)(?:^|/)([a-z][a-z0-9.-]*/v\d+(?:(?:alpha|beta)\d+)?)(?:$|[/.])`)
	hostPattern = regexp.MustCompile(`(?i)^(?:[a-z0-9-]+\.)+(?:io|com|org|net|dev|sh|ai|co|cloud|aws)(?:$|/)`)
	dottedName  = regexp.MustCompile(`^[A-Za-z][\w-]+(?:\.[A-Za-z][\w-]*)+$`)
	fileEnding  = regexp.MustCompile(`\.(?:ya?ml|json|toml|conf|md|txt|go|js|ts|py|sh|exe|crt|pem|sock|html)$`)
	unstable    = regexp.MustCompile(`v\d+(?:alpha|beta)\d+$`)
)

func isLower(c byte) bool { return c >= 'a' && c <= 'z' }
func isUpper(c byte) bool { return c >= 'A' && c <= 'Z' }
func isDigit(c byte) bool { return c >= '0' && c <= '9' }

func inName(c byte) bool {
	return isLower(c) || isUpper(c) || isDigit(c) || c == '_' || c == '-' || c == '.' || c == '/'
}

// isUnstable reports whether a word ends in an alpha or a beta version. Its first test spares most words the pattern.
func isUnstable(word string) bool {
	return word != "" && isDigit(word[len(word)-1]) && unstable.MatchString(word)
}

func hasUpper(word string) bool { return strings.ToLower(word) != word }

// shapeOf classifies a run of name characters that has no punctuation at its end.
func shapeOf(word string) shape {
	const shortestName, longestName = 3, 400
	switch {
	case len(word) < shortestName, len(word) > longestName:
		return noName
	case word[0] == '-':
		return flagShape(word)
	case strings.Contains(word, "/v") && apiPattern.MatchString(word):
		return apiVersion
	case strings.ContainsAny(word, "./"):
		return pathShape(word)
	case !isLower(word[0]) && !isUpper(word[0]):
		return noName
	case strings.Contains(word, "-"):
		return kebab
	case strings.Contains(word, "_"):
		return snake
	case isLower(word[0]) && hasUpper(word):
		return lowerCamel
	case isLower(word[0]):
		return plainWord
	case hasUpper(word[1:]) && strings.ToUpper(word) != word:
		return upperCamel
	}
	return capitalised
}

// flagShape takes a word with one dash for a flag only if it is too long to be letters in a row, as in ls -la.
func flagShape(word string) shape {
	const shortestWithOneDash = 6
	name := strings.TrimPrefix(word[1:], "-")
	startsWithLetter := isLower(name[0]) || isUpper(name[0])
	if startsWithLetter && (word[1] == '-' || word[1] == 'X' || len(word) >= shortestWithOneDash) {
		return flag
	}
	return noName
}

func pathShape(word string) shape {
	switch {
	case hostPattern.MatchString(word):
		return qualified
	case dottedName.MatchString(word) && !fileEnding.MatchString(word):
		return dotted
	}
	return noName
}

// flat is equal for the spellings of one name, such as --max-pods, maxPods and MAX_PODS.
func flat(name string) string {
	var kept []byte
	for _, c := range []byte(strings.ToLower(name)) {
		if isLower(c) || isDigit(c) {
			kept = append(kept, c)
		}
	}
	return string(kept)
}

// pathKey is the key of a dotted name: its last two parts, as texts differ in how much of a path they give.
func pathKey(parts []string) string {
	return flat(parts[len(parts)-2]) + "." + flat(parts[len(parts)-1])
}

// kindKey is equal for NetworkPolicy, NetworkPolicyList and networkpolicies.
func kindKey(kind string) string {
	key := strings.TrimSuffix(flat(kind), "list")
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

func setOf(words string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		set[word] = true
	}
	return set
}
