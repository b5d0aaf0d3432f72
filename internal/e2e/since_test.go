package e2e

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"relnotes/internal/harness"
)

func TestCheckingAPullRequest(t *testing.T) {
	const released = "## 1.0.0 - 2024-01-01\n- Fire the first pot\n"
	r := harness.NewRepository(t, "kiln")
	r.Write("docs/CHANGELOG.md", released)
	r.Commit("Release", "v1.0.0")
	r.Git("switch", "--quiet", "--create", "work")
	r.Write("docs/CHANGELOG.md", "## Unreleased\n### Fxied\n- Remove the `--bell` flag (#31 by @ann)\n"+released)
	check := func(args ...string) (stdout string, status int) {
		command := exec.Command("relnotes", append([]string{"check", "--since", "main", "CHANGELOG.md"}, args...)...)
		command.Dir = filepath.Join(r.Dir, "docs")
		command.Env = append(os.Environ(), "GITHUB_ACTIONS=true", "GITHUB_WORKSPACE="+r.Dir)
		printed, _ := command.Output()
		return string(printed), command.ProcessState.ExitCode()
	}

	printed, status := check("--strict")
	for _, want := range []string{
		"CHANGELOG.md:3: kiln Unreleased, under Fxied\n  | Remove the --bell flag\n" +
			"  kind: removal (inferred); refs: pr-31; authors: ann; may break (inferred)\n",
		"\n::warning file=docs/CHANGELOG.md,line=2,title=relnotes misspelt-heading::the heading \"Fxied\"",
		"\n::notice file=docs/CHANGELOG.md,line=3,",
	} {
		if !strings.Contains(printed, want) || status != 1 {
			t.Errorf("with status %d, %q is not in:\n%s", status, want, printed)
		}
	}

	printed, status = check("--format", "json")
	var report struct {
		Entries []struct{ Note struct{ Refs []string } }
	}
	ok(t, json.Unmarshal([]byte(printed), &report))
	if status != 0 || len(report.Entries) != 1 || report.Entries[0].Note.Refs[0] != "pr-31" {
		t.Errorf("with status %d, the JSON is %s", status, printed)
	}
}
