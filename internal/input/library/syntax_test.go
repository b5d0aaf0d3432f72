package library

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"relnotes/internal/core/model"
)

// A dialect is how one syntax writes a release and its blocks. In a block, each W becomes a new word.
type dialect struct {
	name, file, release, closing string
	shapes                       []string
}

var dialects = []dialect{
	{
		"rst",
		"c.rst",
		"1.%d.0\n=======",
		"",
		[]string{
			"W W",
			"W\n--------------",
			"- W",
			"- W\n\n  - W\n    W",
			" * W\n * W\nW",
			"W::\n\n   W\n     W",
			"1. W\n2. W",
			".. note:: W\n   W\n\n   - W",
			".. code-block:: text\n\n   W",
			".. topic:: W\n\n   W",
			"W\n   W",
			":W: W",
			"| W\n| W",
			"- :func:`W` `W <https://example.com>`_ *W* ``W`` W_ |W|",
			">>> W\nW",
			".. [1] W",
			"**W**\n\n- W",
			"```\nW\n```",
			"=========  =========\nW  W\n=========  =========",
			".. list-table:: W\n\n   * - W\n     - W\n   * W",
			".. deprecated:: W\n   W",
			".. warning::\n   :func:`W` W",
			".. figure:: a.png\n\n   W",
		},
	},
	{"myst", "c.md", "(a)=\n## 1.%d.0", "", []string{
		"W {func}`W`", "- W {ref}`W\n  W <a>` {pr}`12`\n  W", "```{note} W\nW\n```", ":::{tip}\n- W\n:::", "### W",
		"```{code-block}\nW\n```", "````{topic} W\n```\nW\n```\nW\n````", "- W\n  - {class}`~W` W",
	}},
	{"mkdocs", "c.md", "## 1.%d.0\n\n!!! note", "", []string{
		"W", "- W", "!!! warning \"W\"\n    W\n\n    - W", "- W\n\n    ??? tip\n        W", "```\n!!! note\n    W\n```",
	}},
	{
		"table",
		"c.md",
		"## 1.%d.0",
		"",
		[]string{
			"W",
			"- W",
			"| PR | Change | Else |\n|--|--|--|\n| #1 | W | W |\n| W | | |",
			"Type | Title\n--|--\nW | W | W\nW",
			"| Scope | Notes | Author |\n|--|--|--|\n| W | `W \\| W` | W |",
		},
	},
	{
		"plain",
		"NEWS",
		"Version 1.%d.0 (2024-01-31)",
		"",
		[]string{
			"W W",
			"W:",
			"** W",
			"  W W\n  W",
			"o W\n  W",
			"* W:\n  - W\n  - W",
			"\t* W\n\tW",
			"#12: W\n W",
			"   #1 #2  W\n            W",
			"W\n--------",
			"[ W ]\n- W",
			"        W = W();",
			"a. W\n\n   W",
			"- `W' *W* <W> `W`",
			"```\nW\n```",
			"---------\nW",
		},
	},
	{
		"debian",
		"changelog",
		"seedbox (1.%d-1) unstable; urgency=low",
		" -- Ann <a@example.com>  Mon, 01 Jan 2024 10:00:00 +0000",
		[]string{"  * W\n    W", "  [ W ]\n  * W", "  * W:\n    - W (Closes: #1)\n    + W", "  W W", "      W --W"},
	},
	{
		"rdoc",
		"c.rdoc",
		"=== 1.%d.0",
		"",
		[]string{
			"W W",
			"==== W",
			"* W\n  W",
			"* W\n\n  * W\n\n      W",
			"W:\n* +W+ <tt>W</tt> {W}[https://example.com]",
			"    W",
			"1. W",
		},
	},
	{
		"asciidoc",
		"c.adoc",
		"== 1.%d.0",
		"",
		[]string{
			"W W",
			"=== W",
			"* W\n** W\nW",
			"* W\n+\nW",
			"W::\n  * W",
			".W\n. W",
			"----\nW\n----",
			"NOTE: W\nW",
			"====\nW\n====",
			"|===\n|W |W\n|W\n|===",
			"- `W` *W* https://example.com[W] <<a,W>> {W}",
			"[source]\nW",
			"W:: W",
		},
	},
}

// write returns a changelog of some releases, each with some blocks.
func (d dialect) write(g *generator, releases, blocks int) string {
	var parts []string
	for release := releases; release > 0; release-- {
		parts = append(parts, fmt.Sprintf(d.release, release))
		for range blocks {
			parts = append(parts, g.fill(d.shapes[g.IntN(len(d.shapes))]))
		}
		parts = append(parts, d.closing)
	}
	return strings.Join(parts, "\n\n")
}

func TestNoSyntaxLosesAWordOrARelease(t *testing.T) {
	const seeds, releases = 60, 3
	for _, d := range dialects {
		for seed := range uint64(seeds) {
			g := &generator{Rand: rand.New(rand.NewPCG(seed, 0))}
			text := d.write(g, releases, 1+g.IntN(8))
			project := readOne(t, d.file, text)
			checkAnchors(t, project)
			checkWords(t, g, project)
			if len(project.Releases) != releases || t.Failed() {
				t.Fatalf("%s, seed %d, gave %d releases:\n%s", d.name, seed, len(project.Releases), text)
			}
		}
	}
}

func checkWords(t *testing.T, g *generator, project *model.Project) {
	t.Helper()
	all := describe([]*model.Project{project})
	for _, release := range project.Releases {
		all += shown(release)
	}
	for _, word := range g.words {
		if !strings.Contains(all, word) {
			t.Errorf("%s is lost", word)
		}
	}
}

// BenchmarkGrowth reports how many times longer a text of four times the size takes to read. Linear time gives 4.
func BenchmarkGrowth(b *testing.B) {
	for _, d := range dialects {
		growth(b, d.name, d.file, func(size int) string {
			return d.write(&generator{Rand: rand.New(rand.NewPCG(1, 0))}, size/20, 10)
		})
	}
	for _, c := range []struct{ name, file, opening, repeated string }{
		{"paragraphs in a bullet", "c.md", "## 1.0\n- a\n  - b (#1)\n", "\n  more\n"},
		{"open folds", "c.md", "## 1.0\n", "<details>\n"},
		{"open tags", "c.md", "## 1.0\n- a\n", "  <b>a</b><div>\n"},
		{"footnotes", "c.md", "## 1.0\n", "- a[^a]\n\n[^a]: b\n\n"},
		{"attributions", "c.md", "## 1.0\n- a\n", "  (#1) by @a, [b](c) #2\n"},
		{"same note", "c.md", "## 1.0\n", "- a (#1)\n"},
		{"same heading", "c.md", "", "## 1.0\n- a\n"},
		{"rst paragraph", "c.rst", "1.0\n===\n- a\n", "  ``a *b `c :d:`e |f\n"},
		{"rst siblings", "c.rst", "1.0\n===\n", "- a\n - b\n"},
		{"rst open fences", "c.rst", "1.0\n===\n", "```a\n\n"},
		{"myst open fences", "c.md", "## 1.0\n{pr}`1`\n", "```{note}\n"},
		{"plain paragraph", "NEWS", "Version 1.0\n\n", "Fixed `a *b\n"},
		{"plain labels", "NEWS", "Version 1.0\n\n", "Fixes:\n\n\n"},
		{"plain announced", "NEWS", "Version 1.0\n\n", "It goes on and on and on and on:\n\n"},
		{"plain versions", "NEWS", "", "1.0\n"},
		{"debian entry", "changelog", "a (1) b; c\n", "  * a\n    - Closes: #1\n"},
		{"rdoc bullet", "c.rdoc", "=== 1.0\n* a\n", "\n  +a <tt>b\n"},
		{"asciidoc bullet", "c.adoc", "== 1.0\n* a\n", "+\n`a *b\n"},
		{"asciidoc attributes", "c.adoc", "== 1.0\n* a\n\n", ":a: b\n"},
		{"a table of prose", "c.md", "## 1.0\n| a | b |\n|--|--|\n", "| `a\\|b` | **c** |\n"},
		{"a tall cell", "c.rst", "1.0\n===\n\n+---+\n", "| a |\n"},
		{"open comments", "c.md", "## 1.0\n", "- a <!-- {/* {% comment %} <p hidden>\n"},
		{"comments", "c.md", "## 1.0\n- a\n", "  b <!-- c\n  d --> `\n"},
		{"asciidoc open blocks", "c.adoc", "== 1.0\n", "ifndef::a[]\n* a\n"},
		{"mdx wrappers", "c.mdx", "## 1.0\n</A>\n", "<A>\n- a\n"},
		{"table rows", "c.md", "## 1.0\nPR | Change\n--|--\n", "#1 | a\n"},
	} {
		growth(b, c.name, c.file, func(size int) string { return c.opening + strings.Repeat(c.repeated, size) })
	}
}

func growth(b *testing.B, name, file string, write func(size int) string) {
	const smallSize, factor = 5000, 4
	b.Run(name, func(b *testing.B) {
		texts := []string{write(smallSize), write(smallSize * factor)}
		spent := make([]time.Duration, len(texts))
		for b.Loop() {
			for i, text := range texts {
				start := time.Now()
				if _, _, err := readText(b, file, text); err != nil {
					b.Fatal(err)
				}
				spent[i] += time.Since(start)
			}
		}
		b.ReportMetric(float64(spent[1])/float64(spent[0]), "growth")
	})
}
