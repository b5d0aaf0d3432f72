package export

import (
	"regexp"
	"strings"
	"testing"

	"relnotes/internal/harness"
	"relnotes/internal/harness/sample"
)

func TestAReleaseOfCommitsIsWrittenUnderItsKinds(t *testing.T) {
	r := harness.NewRepository(t, "kiln")
	r.Commit("Light the kiln", "v1.0.0")
	r.Commit("fix(shelf): keep the order")
	r.Commit("ci: cache the clay")
	r.Commit("feat: add a dial")
	r.Commit("feat!: measure in kelvin", "v2.0.0")
	var out strings.Builder
	if err := ReleaseMarkdown(&out, sample.Load(t, "kiln", "git:"+r.Dir).Releases[0]); err != nil {
		t.Fatal(err)
	}
	_, body, _ := strings.Cut(regexp.MustCompile(` \(.*`).ReplaceAllString(out.String(), ""), "\n\n")
	const want = "### Action required\n\n- measure in kelvin\n\n### Features\n\n- add a dial\n\n" +
		"### Bug fixes\n\n- **shelf:** keep the order\n\n### Chores\n\n- ci: cache the clay\n"
	if body != want {
		t.Errorf("got:\n%s", body)
	}
}
