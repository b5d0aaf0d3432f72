package history

import (
	"strings"
	"testing"
	"unicode"

	"relnotes/internal/input/git"
	"relnotes/internal/input/markdown"
)

var mergeMessages = map[string]string{
	"Merge pull request #12 from fern/lid\n\nAdd a lid":                          "#12 fern Add a lid",
	"Merge pull request 'Add a lid' (#12) from fern/lid into main":               "#12  Add a lid",
	"Merge branch 'lid' into 'main'\n\nAdd a lid\n\nSee merge request a/b!12":    "!12  Add a lid",
	"Merged in lid (pull request #12)\n\nAdd a lid":                              "#12  Add a lid",
	"Merged PR 12: Add a lid":                                                    "#12  Add a lid",
	"Auto merge of #12 - fern:lid, r=moss\n\nAdd a lid":                          "#12 fern Add a lid",
	"Merge #12\n\n12: Add a lid r=moss a=fern\n\nIt keeps the rain out.":         "#12 fern Add a lid",
	"Add a lid (#12)\n\n* first try\n* second try":                               "#12  Add a lid",
	"Merge remote-tracking branch 'origin/main'\n\n# Conflicts:\n#\tlid.go (#3)": "  Merge remote-tracking branch 'origin/main'",
}

func TestMergeMessages(t *testing.T) {
	for written, want := range mergeMessages {
		m := parse(written, false)
		if got := m.request + " " + m.author + " " + m.title; got != want {
			t.Errorf("%q gives %q, want %q", written, got, want)
		}
	}
}

// FuzzMessage checks that a message keeps no address, and that escaping it loses no word.
func FuzzMessage(f *testing.F) {
	for written := range mergeMessages {
		f.Add(written)
	}
	f.Add("# Keep <b>, __init__, ![a](b) &amp; ~~this~~ for a@example.org")
	f.Add("```go fences nothing")
	f.Add("[core]: tidy")
	f.Add("1. > - nest nothing")
	f.Fuzz(func(t *testing.T, written string) {
		c := change{commit: &git.Commit{ID: "0123456789", Message: written}, message: parse(written, false)}
		if text := c.text(); address.MatchString(clean(written)) {
			t.Errorf("an address is left in %q", text)
		}
		if markdown.Emojis(c.title) != c.title {
			return // An emoji's code is meant to be replaced.
		}
		_, plain := markdown.Render(asMarkdown(c.title))
		for _, word := range strings.FieldsFunc(c.title, func(r rune) bool { return !unicode.IsLetter(r) }) {
			if !strings.Contains(plain, word) {
				t.Errorf("%q of %q is not in %q", word, c.title, plain)
			}
		}
	})
}

func TestWhatMavenWritesIntoATagIsNoIntroduction(t *testing.T) {
	if got := publishable("[maven-release-plugin] copy for tag kiln-1.2.0"); got != "" {
		t.Errorf("got %q", got)
	}
}
