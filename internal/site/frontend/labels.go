package frontend

import (
	"encoding/json"
	"fmt"
	"regexp"
	"strings"

	"relnotes/internal/site/labels"
)

// labelsName is the free variable through which labels.ts gets its labels.
const labelsName = "RELNOTES_LABELS"

// literalStart matches the start of a string in a script, as far as it could be a label's key.
var literalStart = regexp.MustCompile("[\"'`]([\\w-]+)")

// withLabels gives a script the labels that it names. It leaves out the others, which every page would have to load.
func withLabels(script []byte, set *labels.Set) ([]byte, error) {
	if !strings.Contains(string(script), labelsName) {
		return script, nil
	}
	literals := map[string]bool{}
	for _, match := range literalStart.FindAllSubmatch(script, -1) {
		literals[string(match[1])] = true
	}
	used := map[string]any{}
	for key, label := range set.Labels {
		switch {
		case !isNamed(key, literals):
		case len(label) == 1:
			used[key] = label["other"]
		default:
			used[key] = label
		}
	}
	data, err := json.Marshal(map[string]any{"language": set.Language, "labels": used})
	return fmt.Appendf(nil, "{const %s=%s;%s}\n", labelsName, data, script), err
}

// isNamed reports whether one of the literals is the key, or its start up to an underscore.
func isNamed(key string, literals map[string]bool) bool {
	for i, letter := range key {
		if letter == '_' && literals[key[:i+1]] {
			return true
		}
	}
	return literals[key]
}
