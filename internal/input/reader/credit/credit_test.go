package credit

import (
	"math/rand/v2"
	"strings"
	"testing"

	"relnotes/internal/core/model"
)

const repository = "https://github.com/acme/kiln"

func TestCut(t *testing.T) {
	const asTyped = "="
	expand := strings.NewReplacer("REPO", repository, "ESCAPED", `https\://github\.com/acme/kiln`,
		"Cy", "[Cy Marsh](https://github.com/cy)", "Di", "[Di](https://github.com/di)").Replace
	for _, c := range []struct{ text, left, refs, authors string }{
		// Some tools escape every sign.
		{`Fire \([ESCAPED/issues/28](ESCAPED/issues/28)\, \#31\)\.`, "Fire", "issue-28 pr-31", ""},
		{`Fire \(ESCAPED/pull/31\, @ann\_b\)`, "Fire", "pr-31", "ann_b"},
		{`Fire \[\#31\]`, "Fire", "pr-31", ""},

		// A list of people is taken or left whole.
		{"Fire (props @ann, @bo via #31).", "Fire", "pr-31", "ann bo"},
		{"Fire (thanks to Cy, Di & @bo, #31)", "Fire", "pr-31", "cy Di bo"},
		{"Fire (#31 by @ann/@bo)", "Fire", "pr-31", "ann bo"},
		{"Fire (an idea from @ann, @bo, #31)", "Fire (an idea from @ann, @bo)", "pr-31", ""},
		{"Support @media, @layer", asTyped, "", ""},

		// A sentence keeps its last words.
		{"Fire. Begun by Cy and finished by Di", asTyped, "", ""},
		{"Fire. Thanks to the draft from Cy and its completion by Di", asTyped, "", ""},
		{"Fire. Begun by @ann and finished by @bo (#31)", "Fire. Begun by @ann and finished by @bo", "pr-31", ""},
		{"Fire. Reported by\n@ann (#31)", "Fire. Reported by\n@ann", "pr-31", ""},
		{"Fire. This was contributed by @ann.", asTyped, "", "ann"},
		{"Fire by @ann", "Fire", "", "ann"},
		{"Fire once the door is closed by @ann in #31", "Fire once the door is closed", "pr-31", "ann"},
		{"Small fixes (#31)", "Small fixes", "pr-31", ""},
		{"Small fixes [#31](REPO/pull/31)", "Small fixes", "pr-31", ""},
		{"Call fire() (#31)", "Call fire()", "pr-31", ""},
		{"Join with | and & (#31)", "Join with | and &", "pr-31", ""},
		{"Fix the door of issue [31](REPO/issues/31)", asTyped, "", ""},
		{"Undo other/clay[#31](REPO/pull/31)", asTyped, "", ""},
		{"#31 .fire() is quicker", ".fire() is quicker", "pr-31", ""},
		{"0a1b2c3 Merge pull request #31 from ann/door", "Merge pull request #31 from ann/door", "", ""},

		// A word speaks for its own list of numbers, and for no other.
		{"Fire (fixes #28 and #29) (#31)", "Fire", "issue-28 issue-29 pr-31", ""},
		{"Fire (LP: #28, #29)", "Fire", "lp-28 lp-29", ""},
		{"Fire (issue28, PR31)", "Fire", "issue-28 pr-31", ""},
		{"Fire for request2", asTyped, "", ""},
		{"KILN-5: Fire as in the issue KILN-4 #31", "Fire as in the issue KILN-4", "kiln-5 pr-31", ""},
		{"点火#31", "点火", "pr-31", ""},
	} {
		if c.left == asTyped {
			c.left = c.text
		}
		left, found := NewReader(repository, Survey(c.text)).Cut(expand(c.text))
		var note model.Note
		found.Give(&note)
		refs, authors := strings.Join(note.Refs, " "), strings.Join(note.AuthorNames(), " ")
		if left != expand(c.left) || refs != c.refs || authors != c.authors {
			t.Errorf("%q gave %q, refs %q and authors %q", c.text, left, refs, authors)
		}
	}
}

func TestCuttingLosesNoOrdinaryWord(t *testing.T) {
	pieces := strings.Fields(`( ) [ ] \( \ , . : - * ! < > # #12 @ @ann by fixes and 0a1b2c3 🔥 （ 点 [#3](x)`)
	pieces = append(pieces, " clay ", " clay ", " ", " ", " ", "\n", "\n\n", "\n- ", "`", "```", repository+"/pull/7 ")
	random := rand.New(rand.NewPCG(1, 2))
	reader := NewReader(repository, Survey(""))
	for range 20_000 {
		text := ""
		for range random.IntN(12) {
			text += pieces[random.IntN(len(pieces))]
		}
		left, _ := reader.Cut(text)
		reader.Cited(text)
		reader.Bracket("(" + text)
		if strings.Count(left, "clay") != strings.Count(text, "clay") {
			t.Fatalf("%q became %q", text, left)
		}
	}
}

func TestABareNumberLeadsWhereItsForgeShowsIt(t *testing.T) {
	for _, c := range []struct {
		host        string
		forge       model.Forge
		label, want string
	}{
		{"github.com", "", "#12", "/pull/12"},
		{"code.example.org", model.GitHub, "#12", "/pull/12"},
		{"git.example.org", model.Forgejo, "#12", "/issues/12"},
		{"git.example.org", model.Forgejo, "!12", "/issues/12"},
		{"git.example.org", model.GitLab, "PR#12", "/-/merge_requests/12"},
		{"git.example.org", "", "#12", "/issues/12"},
		{"git.example.org", "", "!12", "/-/merge_requests/12"},
	} {
		home := "https://" + c.host + "/acme/kiln"
		note := &model.Note{Links: []model.Link{{Label: c.label, Ref: "pr-12"}}}
		Complete(note, home, c.forge)
		if note.Links[0].URL != home+c.want {
			t.Errorf("%s on %s (%s) leads to %s", c.label, c.host, c.forge, note.Links[0].URL)
		}
	}
}

func TestEscapedAddressesNameTheRepository(t *testing.T) {
	if got := Repository(strings.Repeat(`- Fire \(https\://github\.com/acme/kiln/pull/31\)`+"\n", 3)); got != repository {
		t.Errorf("the repository is %q", got)
	}
}

func BenchmarkANote(b *testing.B) {
	reader := NewReader(repository, Survey(""))
	for b.Loop() {
		text, _ := reader.Cut("Keep the order of the shelves when the door opens during a firing (#31 by @ann)")
		reader.Cited(text)
	}
}
