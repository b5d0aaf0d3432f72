package tagged_test

import (
	"fmt"
	"path/filepath"
	"testing"

	"relnotes/internal/harness"
	"relnotes/internal/input/library"
	"relnotes/internal/input/source"
)

func TestACloneThatLacksTheTagsFilesSaysSo(t *testing.T) {
	origin := harness.NewRepository(t, "seedbox")
	origin.Git("config", "uploadpack.allowFilter", "true")
	origin.Write("CHANGELOG.md", "## 1.0.0\n\n- Sow.\n\n## 1.0.0\n\n- Water.\n")
	origin.Commit("Sow", "v1.0.0")
	origin.Write("CHANGELOG.md", "## 2.0.0\n\n- Add a lid.\n")
	origin.Commit("Add a lid", "v2.0.0")
	for option, want := range map[string]string{
		"--no-local": "2 []", "--filter=blob:none": "1 [partial-clone]", "--depth=1": "1 [shallow-clone]",
	} {
		clone := filepath.Join(t.TempDir(), "seedbox")
		origin.Git("clone", "--quiet", option, "file://"+filepath.ToSlash(origin.Dir), clone)
		name := filepath.Join(clone, "CHANGELOG.md")
		locations := []source.Location{{Source: name}, {Source: source.GitPrefix + name}}
		projects, findings, err := library.Load(t.Context(), library.Request{Locations: locations})
		if err != nil {
			t.Fatal(option, err)
		}
		var codes []string
		for _, finding := range findings {
			codes = append(codes, finding.Code)
		}
		if got := fmt.Sprint(len(projects[0].Releases), codes); got != want {
			t.Errorf("%s: got %s, want %s: %v", option, got, want, findings)
		}
	}
}
