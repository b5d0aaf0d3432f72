package prose

import (
	"html"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/alecthomas/chroma/v2"

	"relnotes/internal/input/markdown"
	"relnotes/internal/site/labels"
)

func finished(text string, words *labels.Set) string {
	rendered, _ := markdown.Render(text)
	return Finish(rendered, words)
}

func english(t *testing.T) *labels.Set {
	set, err := labels.English()
	if err != nil {
		t.Fatal(err)
	}
	return set
}

func TestCodeIsHighlightedWithClasses(t *testing.T) {
	for text, want := range map[string]string{
		"```js\nconst a = \"<b>\" // c\n```": `<pre><code class="chroma language-js">` +
			`<span class="k">const</span> a = ` +
			`<span class="s">&quot;&lt;b&gt;&quot;</span> <span class="c">// c</span></code></pre>`,
		"```diff\n-a\n+b\n```": "<pre><code class=\"chroma language-diff\">" +
			"<span class=\"gd\">-a\n</span><span class=\"gi\">+b</span></code></pre>",
		"```seedlang\nconst a\n```": `<pre><code class="language-seedlang">const a</code></pre>`,
		"```\nconst a\n```":         `<pre><code>const a</code></pre>`,
	} {
		if got := finished(text, english(t)); got != want {
			t.Errorf("%q\n got %s\nwant %s", text, got, want)
		}
	}
}

func TestHighlightingKeepsTheCode(t *testing.T) {
	const code = "$ sow --deep 'a <b> & \"c\n\t/* é {{ x }} `\n\n# 1.5e3 </code></pre>"
	tags := regexp.MustCompile(`<[^>]*>`)
	for _, language := range strings.Fields("js ts go python console sh yaml toml json html css rust php") {
		got := finished("```"+language+"\n"+code+"\n```", english(t))
		if html.UnescapeString(tags.ReplaceAllString(got, "")) != code || !strings.Contains(got, "chroma") {
			t.Errorf("%s gave %s", language, got)
		}
	}
}

func TestEveryClassHasAColour(t *testing.T) {
	css, err := os.ReadFile("../../../static/css/prose.css")
	if err != nil {
		t.Fatal(err)
	}
	for token := range colouredTypes {
		class := chroma.StandardTypes[token]
		if !regexp.MustCompile(`\.` + class + `\b|\[class\^="` + class + `"\]`).Match(css) {
			t.Errorf("prose.css has no colour for .%s", class)
		}
	}
}

func TestOurOwnWordsAreTranslated(t *testing.T) {
	file := []byte("alert_warning = 'Pas <op>'\nprose_done = 'Klaar'")
	dutch, err := labels.Load("nl", labels.Theme{Files: map[string][]byte{"i18n/nl.toml": file}})
	if err != nil {
		t.Fatal(err)
	}
	got := finished("> [!WARNING]\n> - [x] <b>Set</b> ` aria-label=\"prose_done\"`", dutch)
	for _, want := range []string{`"alert-title">Pas &lt;op&gt;</p>`, `aria-label="Klaar"`, "prose_done&#34;</code>"} {
		if !strings.Contains(got, want) {
			t.Errorf("%s lacks %s", got, want)
		}
	}
}
