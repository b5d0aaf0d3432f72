package library

import (
	"fmt"
	"strings"
	"testing"
)

func TestHiddenTextIsInNoPartOfAProject(t *testing.T) {
	const link = "https://github.com/secret/kiln/pull/3"
	const post = "---\ntitle: Winter <!-- secret -->\nversion: 1.0.0\ndate: 2024-03-02\n---\n"
	for _, c := range [][2]string{
		{"c.md", "## 1.0 <!-- secret -->\n- Mend the door <!-- " + link + " --> (#4)"},
		{"c.rst", "1.0\n===\n\n- Mend the door (#4)\n\n.. only:: internal\n\n   " + link},
		{"c.adoc", "== 1.0\n\n* Mend the door (#4)\n// " + link},
		{"CHANGES.txt", "1.0\n===\n\n- Mend the door\n\n.. secret"},
		{"NEWS", "Version 1.0\n\n* Mend the door <!-- secret -->\n"},
		{"post.md", post + "- Mend the door\n\n```{todo}\nsecret\n```"},
		{"post.mdx", post + "export const secret = 1\n\n- Mend the door {/* secret */}"},
		{"post.rst", post + "- Mend the door\n\n.. todo:: secret"},
		{"r.json", `[{"tag_name": "v1.0", "name": "Winter <!-- secret -->", "body": "- Mend the door <!-- secret -->"}]`},
	} {
		projects, _, err := readText(t, c[0], c[1])
		if err != nil {
			t.Fatal(c[0], err)
		}
		all := describe(projects) + projects[0].Repository
		for _, note := range projects[0].Releases[0].Notes {
			all += fmt.Sprint(note.Text, note.Links)
		}
		if strings.Contains(all, "secret") || !strings.Contains(all, "Mend the door") {
			t.Errorf("%s gave:\n%s", c[0], all)
		}
	}
}
