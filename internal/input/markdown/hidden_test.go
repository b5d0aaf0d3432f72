package markdown

import (
	"math/rand/v2"
	"strings"
	"testing"
)

func TestCommentsAreTakenOut(t *testing.T) {
	for _, c := range [][2]string{
		{"- Fix the door <!-- ask --> today <!-- x -->, too <!-- y -->", "- Fix the door today, too"},
		{"- Thank @<!---->ann for #<!-->12", "- Thank @ann for #12"},
		{"### <!-- 0 -->Features", "### Features"},
		{"- a <!-- x\n  y --> b\n  c\n- d", "- a b\n  c\n\n- d"},
		{"- a <!--\n\n  - y -->\n- b", "- a\n\n\n- b"},
		{"- a\n  <!--\n- x\n-->\n- b", "- a\n\n\n\n- b"},
		{"<!--\n## 2.0\n```\n-->\n## 1.0 <!-- x -->", "\n\n\n\n## 1.0"},
		{"| a <!-- x --> | ` |\n<!-- | y | z | -->\n| <!-- x --> | ` |", "| a | ` |\n| | ` |\n"},
		{"<details>\n    <summary>a<!-- x --></summary>", "<details>\n    <summary>a</summary>"},
		{"- a\n  ```\n  <!-- x -->\n- b", "- a\n  ```\n\n- b"},
		{"> a\n> <!-- x -->", "> a\n>"},
		{"- a\n\n    <!-- x -->\n    b", "- a\n\n\n    b"},
		{"!!! note\n\n    a <!-- x -->", "!!! note\n\n    a"},
		{"A lone ` tick <!-- x -->\n\nand ` another", "A lone ` tick\n\nand ` another"},
		{"a\n\n{\n  /* x */\n}", "a\n\n\n\n"},
		{"a {/* x */} b\n\n{/*\n- y\n*/}", "a b\n\n\n\n"},
		{"- a {% comment %} x\n- y {%- endcomment -%} b {% # z %}", "- a b\n"},
		{"a {::comment}x{:/comment} b", "a b"},
		{"[//]: # (x\nz)\n[note]: <> \"x\"\na", "\n\n\na"},
		{"<style>\n.a {}\n</style>\na", "\n\n\na"},
		{`a <span hidden>x <span>y</span> z</span> b <p style="display: none">x</p>`, "a b"},
	} {
		got, problems := uncomment(c[0])
		if strings.TrimSpace(got) != strings.TrimSpace(c[1]) || problems != nil {
			t.Errorf("%q\n got %q, %v\nwant %q", c[0], got, problems, c[1])
		}
	}
}

func TestCodeAndMentionsOfCommentsStay(t *testing.T) {
	for _, text := range []string{
		"Use `<!-- a -->` and ``{/* ` */}``", "Use `a\n<!-- b -->`", `Write \<!-- a -->`,
		"```html\n<!-- a -->\n```", "- ```\n  <!-- a -->\n  ```", "> ~~~\n> <!-- a -->\n> ~~~",
		"Write:\n\n    <!-- a -->\n    <!-- b -->", "- Write:\n\n      {% comment %}a{% endcomment %}",
		"- Parse <!-- in a shelf\n- Parse --> too", "- Parse <!--\n- Fix `<!-- a -->`",
		"1.1\n  - Parse <!-- in a shelf\n\n1.0\n  - Move a --> b",
		"Know {% comment %} and {% if a %}", "- Drop <script>\n  and </script>", "Allow <input hidden> and <div hidden>",
	} {
		if got, problems := uncomment(text); got != text || problems != nil {
			t.Errorf("%q became %q, %v", text, got, problems)
		}
	}
}

func TestAnOpenCommentEndsWithItsBulletOrSection(t *testing.T) {
	for text, want := range map[string]string{
		"## 2.0\n<!-- x\n- y\n## 1.0\n- a":    "## 2.0\n\n\n## 1.0\n- a",
		"- a\n  <!-- x\n  y\n- b <!-- z -->":  "- a\n\n\n- b",
		"2.0\n---\n<!-- x\n\n1.0\n---\n\n- a": "2.0\n---\n\n\n1.0\n---\n\n- a",
	} {
		got, problems := uncomment(text)
		before, _, _ := strings.Cut(text, "<!--")
		line := 1 + strings.Count(before, "\n")
		if got != want || len(problems) != 1 || problems[0].Line != line {
			t.Errorf("%q\n got %q, %v\nwant %q", text, got, problems, want)
		}
	}
}

func TestNoCommentIsInAnyBlock(t *testing.T) {
	places := []string{
		"@", "a @ b", "- a @", "- a\n  - b @\n    c", "## 1.0 @", "> a @", "a | b\n--|--\n@ | c", "1. `a` @ `b`",
		"<details>\n<summary>a @</summary>\n\n@\n\n</details>", ":::tip\na @\n:::", "[^1]: a\n\n    b @", "[a @](b)",
		"```\na\n```\n@",
	}
	forms := []string{
		"<!-- secret -->", "<!-- `secret\n      secret -->", "{/* secret */}", "{% comment %}secret{% endcomment %}",
	}
	random := rand.New(rand.NewPCG(3, 4))
	for range 2000 {
		var parts []string
		for range 1 + random.IntN(5) {
			parts = append(parts, strings.ReplaceAll(places[random.IntN(len(places))], "@", forms[random.IntN(len(forms))]))
		}
		document := strings.Join(parts, "\n\n") + "\n\n## last"
		blocks, _ := Outline(document)
		for _, block := range blocks {
			if strings.Contains(block.Raw, "secret") {
				t.Fatalf("%q gave %q", document, block.Raw)
			}
		}
		if last := blocks[len(blocks)-1]; last.Text != "last" || last.Line != 1+strings.Count(document, "\n") {
			t.Fatalf("%q ends in %+v", document, last)
		}
	}
}
