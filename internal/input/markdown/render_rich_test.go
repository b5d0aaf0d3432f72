package markdown

import (
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/net/html"

	"relnotes/internal/core/model"
)

// withMedia knows every local file whose name starts with "own".
var withMedia = Options{ID: "t", Media: func(address string) *model.Media {
	if !strings.HasPrefix(address, "own") {
		return nil
	}
	return &model.Media{URL: "/assets/" + address, Width: 320, Height: 160}
}}

func alertHTML(name, title, body string) string {
	english := strings.ToUpper(name[:1]) + name[1:]
	return `<div class="alert alert-` + name + `" role="note"><p class="alert-title">` + label(
		"alert_"+name,
		english,
	) + title + "</p>" + body + "</div>"
}

func linkHTML(address string) string { return `<a href="` + address + `">` + address + "</a>" }

func TestRichText(t *testing.T) {
	const done = `<input type="checkbox" disabled checked aria-label="prose_done"> `
	const todo = `<input type="checkbox" disabled aria-label="prose_todo"> `
	const picture = `<img src="/assets/own.png" width="320" height="160" alt="Trays" loading="lazy">`
	const video = `<video src="/assets/own.mp4" width="320" height="160" ` +
		`controls playsinline preload="metadata"></video>`
	for _, c := range [][2]string{
		{"> [!WARNING]\n> Back up *first*.", alertHTML("warning", "", "<p>Back up <em>first</em>.</p>")},
		{"> [!note] Old `files`\n>\n> - stay", alertHTML("note", " · Old <code>files</code>",
			"<ul><li>stay</li></ul>")},
		{"> [!BANANA]\n> Peel.", "<blockquote><p>[!BANANA] Peel.</p></blockquote>"},
		{":::tip\nWater daily.\n:::\nAfter.", alertHTML("tip", "", "<p>Water daily.</p>") + "<p>After.</p>"},
		{":::danger[Frost]\n```\n:::\n```\n:::", alertHTML("caution", " · Frost", "<pre><code>:::</code></pre>")},
		{"::: info A\n:::tip\nb\n:::\nc\n:::", alertHTML("note", " · A", alertHTML("tip", "", "<p>b</p>")+"<p>c</p>")},
		{"::: details More\nText.\n:::", "<details><summary>More</summary><p>Text.</p></details>"},
		{"<details open onclick=x>\n<summary>More</summary>\n\nText.\n\n</details>",
			`<details open=""> <summary>More</summary><p>Text.</p></details>`},
		{"Support <details> in notes", "Support &lt;details&gt; in notes"},
		{"Add frost :tada::fire: to `:fire:` (:+1:)", "Add frost 🎉🔥 to <code>:fire:</code> (👍)"},
		{"Use std::thread::spawn, system:key:admin, 1:100:2, :legacy: and :shipit:",
			"Use std::thread::spawn, system:key:admin, 1:100:2, :legacy: and :shipit:"},
		{"[x] Sow", done + "Sow"},
		{"- [ ] Water\n- [x](https://example.com)",
			"<ul><li>" + todo + `Water</li><li><a href="https://example.com">x</a></li></ul>`},
		{"Index a[x] and b[ ] too", "Index a[x] and b[ ] too"},
		{"Deep[^7].\n\n[^7]: Two cm.", `<p>Deep<sup id="fn-t-1-mark"><a href="#fn-t-1">[7]</a></sup>.</p>` +
			`<ol class="footnotes"><li id="fn-t-1" value="7"><p>Two cm.</p> ` +
			`<a href="#fn-t-1-mark" aria-label="prose_back">` + "↩\ufe0e</a></li></ol>"},
		{"Match [^a-z] too", "Match [^a-z] too"},
		{"[^spare]: Unused.", "<p>[^spare]: </p><p>Unused.</p>"},
		{"(See https://example.com/Tray_(garden)).", "(See " + linkHTML("https://example.com/Tray_(garden)") + ")."},
		{"At https://example.com/Käse, too",
			`At <a href="https://example.com/K%C3%A4se">https://example.com/Käse</a>, too`},
		{"In https://example.com/__init__.py now", "In " + linkHTML("https://example.com/__init__.py") + " now"},
		{"**https://example.com/a**", "<strong>" + linkHTML("https://example.com/a") + "</strong>"},
		{"见https://example.com/a。好", "见" + linkHTML("https://example.com/a") + "。好"},
		{"At www.example.com/a.", `At <a href="http://www.example.com/a">www.example.com/a</a>.`},
		{"Mail sow@example.org.", `Mail <a href="mailto:sow@example.org">sow@example.org</a>.`},
		{"Pin tray@5.0.0, tray@v2.x and tray@1.0.0-rc.beta", "Pin tray@5.0.0, tray@v2.x and tray@1.0.0-rc.beta"},
		{"a | b\n--|--:\n`x|y` | z | w", `<table><tr><th>a</th><th class="right">b</th></tr>` +
			`<tr><td><code>x|y</code></td><td class="right">z | w</td></tr></table>`},
		{"```JS title=a.js\n1 < 2\n```", `<pre><code class="language-js">1 &lt; 2</code></pre>`},
		{"![*Trays*](own.png)", picture},
		{`<img src="own.png" alt="Trays" onerror="x()">`, picture},
		{`<img src="own.png" width="100">`,
			`<img src="/assets/own.png" width="100" height="50" alt="" loading="lazy">`},
		{"![](own.mp4)", video},
		{`<video autoplay><source src="own.mp4"><source src="own.webm"></video>`, strings.Replace(video,
			"controls playsinline", `controls="" playsinline=""`, 1)},
		{"[large](own.png)", `<a href="/assets/own.png">large</a>`},
		{"![gone](gone.png)", LocalLink + `gone.png">` + label("prose_image", "Image:") + " gone</a>"},
	} {
		if got := withMedia.Render(c[0]).HTML; got != c[1] {
			t.Errorf("%q\n got %s\nwant %s", c[0], got, c[1])
		}
	}
}

// Anchors are hashes of these, as the first release gave them.
func TestPlainKnowsNoExtension(t *testing.T) {
	for markdown, want := range map[string]string{
		":tada: Add frost":                      ":tada: Add frost",
		"Sow\n> [!NOTE]\n> Deep.":               "Sow [!NOTE] Deep.",
		"[X] Sow[^1] ![a](own.png)":             "[X] Sow[^1] a",
		`Sow <img src="own.png"> <a@b.org>`:     `Sow <img src="own.png"> <a@b.org>`,
		"See https://example.com/__a__/b":       "See https://example.com/a/b",
		"Sow\n<details>\n\nDeep.\n\n</details>": "Sow Deep.",
	} {
		if got := Plain(markdown); got != want {
			t.Errorf("%q gave %q, want %q", markdown, got, want)
		}
	}
}

func TestEmojis(t *testing.T) {
	const title = ":lady_beetle: *Fixes* in std::thread::x <b> :legacy:"
	if got, want := Emojis(title), "🐞 *Fixes* in std::thread::x <b> :legacy:"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestIsWarning(t *testing.T) {
	for markdown, want := range map[string]bool{
		"> [!WARNING]\n> a": true, "> [!important] a": true, ":::danger[a]\nb\n:::": true, "::: caution\na": true,
		"> **Warning**: a": true,
		"> [!NOTE]\n> a":   false, ":::tip\nwarning\n:::": false, "> Warning signs": false,
		"> **Error handling** is new": false, "a\n> [!WARNING]": false,
	} {
		if IsWarning(markdown) != want {
			t.Errorf("IsWarning(%q) is %v", markdown, !want)
		}
	}
}

func TestContainersOfProseStayWhole(t *testing.T) {
	for document, want := range map[string][]string{
		"- a\n:::warning\nb\n\n- c\n:::\n- d": {"a", ":::warning\nb\n\n- c\n:::", "d"},
		"<details>\n<summary>a</summary>\n\nb\n\n</details>": {
			"<details>\n<summary>a</summary>\n\nb\n\n</details>",
		},
		"<details>\n<summary>a</summary>\n\n- b\n\n</details>": {"a", "b"},
		"::: details a\n\n- b\n\n:::":                          {"a", "b"},
		"- a\n  <details><summary>b</summary>\n\n  - c\n  </details>": {
			"a\n<details><summary>b</summary>\n\n- c\n</details>",
		},
		":::tip\na\n\n## 1.0.0\n- b\n:::": {"**Tip**\na", "1.0.0", "b"},
		"```\n<details>\n```":             {"```\n<details>\n```"},
	} {
		var got []string
		for _, block := range outlineContainers(strings.Split(document, "\n")) {
			got = append(got, block.Text)
		}
		if !slices.Equal(got, want) {
			t.Errorf("%q\n got %q\nwant %q", document, got, want)
		}
	}
}

// Each @ becomes a word that occurs once.
var richLines = []string{
	"",
	"",
	"@",
	"- @",
	"  - @",
	"1. @",
	"- [ ] @",
	"> @",
	"> [!NOTE]",
	"> [!TIP] @",
	":::",
	":::tip",
	":::danger[@]",
	"::: details @",
	"<details>",
	"</details>",
	"<summary>@</summary>",
	"```",
	"    @",
	"[^1]: @",
	"[^b]: [^1]: @",
	"@[^1]",
	"@[^b]",
	"| @ | @ |",
	"|-|-|",
	"| `@|@` | @ | @ |",
	"![@](own.png)",
	"![@](gone.png)",
	"https://example.com/@",
	":tada: @",
	"<video>@</video>",
	"## @",
}

func TestNoWordIsLost(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 5000 {
		var lines, words []string
		for range 1 + random.IntN(8) {
			line := richLines[random.IntN(len(richLines))]
			for strings.Contains(line, "@") {
				words = append(words, "w"+strconv.Itoa(len(words))+"x")
				line = strings.Replace(line, "@", words[len(words)-1], 1)
			}
			lines = append(lines, line)
		}
		document := strings.Join(lines, "\n")
		text := withMedia.Render(document)
		rendered, plain := text.HTML, text.Plain
		if text.Lines != "" && collapse(text.Lines) != plain {
			t.Fatalf("%q has the lines %q", document, text.Lines)
		}
		var outlined string
		for _, block := range outlineContainers(lines) {
			outlined += block.Text
		}
		for _, word := range words {
			if !strings.Contains(rendered, word) || !strings.Contains(plain, word) ||
				!strings.Contains(outlined, word) {
				t.Fatalf("%q lost %s:\n%s\n%s\n%s", document, word, rendered, plain, outlined)
			}
		}
	}
}

var (
	safeElements = slices.Concat(inlineTags, blockTags, foldTags, strings.Fields("br hr img video input"))
	// safeValues holds the attributes that may occur, and what each may be.
	safeValues = map[string]*regexp.Regexp{
		"href": regexp.MustCompile(
			`^(?i:https?://|mailto|#fn-|/assets/own)`,
		),
		"src": regexp.MustCompile(`^/assets/own`),
		"class": regexp.MustCompile(
			`^(?:alert|language-|footnotes$|center$|right$)`,
		),
		"id": regexp.MustCompile(`^fn-t-`),
		"aria-label": regexp.MustCompile(
			`^prose_`,
		),
		"data-label": regexp.MustCompile(`^(?:prose|alert)_`),
		"type":       regexp.MustCompile(`^checkbox$`),
	}
	freeValues = strings.Fields(
		"data-local start value width height alt title loading controls playsinline preload disabled checked open role",
	)
)

func FuzzRender(f *testing.F) {
	f.Add("- a [b](https://c) `d` <b>e</b>\n\n> f <img src=x alt=y onerror=z>")
	f.Add(strings.Join(richLines, "\n"))
	f.Add(`<video src="own.mp4"><source src=x></video> <picture><img src=own.svg width=3></picture> a@b.org www.a.org`)
	f.Fuzz(func(t *testing.T, markdown string) {
		outlineContainers(strings.Split(markdown, "\n"))
		var passages []string
		for _, passage := range Passages(markdown) {
			passages = append(passages, passage.Text)
		}
		if strings.Join(passages, "\n") != markdown {
			t.Fatalf("%q was cut into %q", markdown, passages)
		}
		rendered := withMedia.Render(markdown).HTML
		for tokens := html.NewTokenizer(strings.NewReader(rendered)); tokens.Next() != html.ErrorToken; {
			token := tokens.Token()
			if token.Type != html.TextToken && !slices.Contains(safeElements, token.Data) {
				t.Fatalf("%q gave a <%s>", markdown, token.Data)
			}
			for _, attr := range token.Attr {
				if safe := safeValues[attr.Key]; !slices.Contains(freeValues, attr.Key) &&
					(safe == nil || !safe.MatchString(attr.Val)) {
					t.Fatalf("%q gave %s=%q", markdown, attr.Key, attr.Val)
				}
			}
		}
	})
}
