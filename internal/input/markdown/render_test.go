package markdown

import (
	"strings"
	"testing"
)

func TestTextStaysAsTyped(t *testing.T) {
	for _, text := range []string{
		"kubectl logs <pod-name> <TAB>", "Return List<T> and <no name provided>", "Grow the <textarea> a <b> c",
		"{{< x >}} and {{ .Y }}",
		`Accept: */* and *.* under /livez/*`, "Class<*> and KClass<*>", `C:\Users\me\.gradle`,
		"copies < 1 & holds > 0", "~1.2 to ~1.3",
		"<script>alert(1)</script>", "costs $5 or $6", "an open <!-- marker",
	} {
		if plain := Plain(text); plain != text {
			t.Errorf("%q became %q", text, plain)
		}
	}
}

func TestHTML(t *testing.T) {
	for markdown, want := range map[string]string{
		"**Note:** use `a<b`":             "<strong>Note:</strong> use <code>a&lt;b</code>",
		`<code onclick="x()">job</code>`:  "<code>job</code>",
		"[x](javascript:alert(1))":        "x",
		"[x](JaVa&#83;cript:alert(1))":    "x",
		`<a href=" javascript:x()">y</a>`: "y",
		"see https://example.com/a_b.":    `see <a href="https://example.com/a_b">https://example.com/a_b</a>.`,
		"![chart](https://example.com/c.png)": `<a href="https://example.com/c.png">` +
			`<span data-label="prose_image">Image:</span> chart</a>`,
		"[old](CHANGELOG.md#v1)": LocalLink + `CHANGELOG.md#v1">old</a>`,
		"<li>stray</li> </div>":  "<div>stray</div> &lt;/div&gt;",
		"Parts:\n*     - first":  "<p>Parts:</p><ul><li>first</li></ul>",
		"a | b\n--|--\n1 | 2": "<table><tr><th>a</th><th>b</th></tr>" +
			"<tr><td>1</td><td>2</td></tr></table>",
		"<table><tr><td>old</td></tr></table>": "<table><tbody><tr><td>old</td></tr></tbody></table>",
		"&#27;[31m":                            "\ufffd[31m",
	} {
		if got, _ := Render(markdown); got != want {
			t.Errorf("%q\n got %s\nwant %s", markdown, got, want)
		}
	}
}

func TestALongTableIsStillATable(t *testing.T) {
	const rows = 3000
	html, _ := Render("| a | b |\n|--|--|" + strings.Repeat("\n| `c\\|d` | *e* |", rows))
	if got := strings.Count(html, "<tr><td><code>c|d</code></td><td><em>e</em></td></tr>"); got != rows {
		t.Errorf("it has %d rows", got)
	}
}

func TestAdvisoriesAreLinks(t *testing.T) {
	const cve = `<a href="https://www.cve.org/CVERecord?id=CVE-2099-0001">`
	const ghsa = `<a href="https://github.com/advisories/GHSA-2222-3333-cfgh">`
	for markdown, want := range map[string]string{
		"Mend CVE-2099-0001, GHSA-2222-3333-CFGH": "Mend " + cve + "CVE-2099-0001</a>, " + ghsa + "GHSA-2222-3333-CFGH</a>",
		"**cve-2099-0001**":                       "<strong>" + cve + "cve-2099-0001</a></strong>",
		"`CVE-2099-0001`":                         "<code>" + cve + "CVE-2099-0001</a></code>",
		"[CVE-2099-0001](https://example.com)":    `<a href="https://example.com">CVE-2099-0001</a>`,
		"https://example.com/CVE-2099-0001":       linkHTML("https://example.com/CVE-2099-0001"),
		"```\nCVE-2099-0001\n```":                 "<pre><code>CVE-2099-0001</code></pre>",
	} {
		if got, _ := Render(markdown); got != want {
			t.Errorf("%q\n got %s\nwant %s", markdown, got, want)
		}
	}
}

// The renderer writes none of these itself, so they are handed to the sanitiser directly.
func TestTheSanitiserHasTheLastWord(t *testing.T) {
	for fragment, want := range map[string]string{
		`<b onclick="x()">a</b><script>x()</script>`:              "<b>a</b>",
		`<a href="javascript:x()">a</a><iframe src="b"></iframe>`: "a",
		`<img src="a.png" onerror="x()" style="top:0">`:           `<img src="a.png"/>`,
	} {
		if got := sanitise(fragment); got != want {
			t.Errorf("%q\n got %s\nwant %s", fragment, got, want)
		}
	}
}

func TestLines(t *testing.T) {
	for markdown, want := range map[string]string{
		"One *wrapped*\nline":                          "",
		"Run:\n```\nif a {\n\n\tb\n}\n```\nThen rest.": "Run:\n  if a {\n  b\n  }\nThen rest.",
		"Parts:\n- a\n  - b\n\nc | d\n-|-\ne | f":      "Parts:\na\nb\nc d\ne f",
	} {
		if got := (Options{}).Render(markdown).Lines; got != want {
			t.Errorf("%q gave %q, want %q", markdown, got, want)
		}
	}
}
