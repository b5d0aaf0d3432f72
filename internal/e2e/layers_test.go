package e2e

import (
	"strings"
	"testing"
)

func TestNoLayerImportsTheOneAboveIt(t *testing.T) {
	for lower, upper := range map[string]string{"core": "input", "output": "site", "input/syntax": "input/reader"} {
		const format = `{{ range .Imports }}{{ $.ImportPath }} imports {{ . }}{{ "\n" }}{{ end }}`
		listed := run(t, repository, "go", "list", "-f", format, "./internal/"+lower+"/...")
		for line := range strings.Lines(string(listed)) {
			if strings.Contains(line, " imports relnotes/internal/"+upper) {
				t.Error(line)
			}
		}
	}
}
