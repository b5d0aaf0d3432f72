package syntax_test

import (
	"strings"
	"testing"

	"relnotes/internal/input/markdown"
	"relnotes/internal/input/syntax"
	"relnotes/internal/input/syntax/asciidoc"
	"relnotes/internal/input/syntax/myst"
	"relnotes/internal/input/syntax/plain"
	"relnotes/internal/input/syntax/rdoc"
	"relnotes/internal/input/syntax/rst"
)

// checkHTML holds what each text's blocks show against the HTML that is wanted.
func checkHTML(t *testing.T, s syntax.Syntax, cases [][2]string) {
	t.Helper()
	for _, c := range cases {
		blocks, _ := s.Cut(syntax.Document{Text: c[0]})
		var shown []string
		for _, block := range blocks {
			html, _ := markdown.Render(block.Text)
			shown = append(shown, strings.ReplaceAll(html, "\n", " "))
		}
		if got := strings.Join(shown, "¶"); got != c[1] {
			t.Errorf("%q\n got %s\nwant %s", c[0], got, c[1])
		}
	}
}

func TestReStructuredText(t *testing.T) {
	const link = `<a href="https://example.com/a">`
	checkHTML(t, rst.Syntax, [][2]string{
		{"``a`b`` *c* **d** `e`", "<code>a`b</code> <em>c</em> <strong>d</strong> <code>e</code>"},
		{"``Tray``\\ s and ``Pot``s", "<code>Tray</code>s and <code>Pot</code>s"},
		{"*args, **kwargs, __init__ and <b>x</b>", "*args, **kwargs, __init__ and &lt;b&gt;x&lt;/b&gt;"},
		{"`the\nguide <https://example.com/a>`__", link + "the guide</a>"},
		{"`<https://example.com/a>`_", link + "https://example.com/a</a>"},
		{"`One`__\n\n__ https://example.com/a", link + "One</a>"},
		{"`Two <one_>`_\n\n.. _One: https://example.com/a", link + "Two</a>"},
		{"|x|_\n\n.. |x| replace:: ``y``\n.. _x: https://example.com/a", link + "y</a>"},
		{"|x|\n\n.. |x| replace:: a |x| b", "a |x| b"},
		{"See `Above`_.", "See Above."},
		{
			":py:meth:`~a.B.c` :func:`!d` :attr:`e <f.e>` `g`:class:",
			"<code>c</code> <code>d</code> <code>e</code> <code>g</code>",
		},
		{":issue:`soon`, :issue:`o/r#1` and :user:`Ann Lee <ann>`", "<code>soon</code>, o/r#1 and Ann Lee (@ann)"},
		{"Run::\n\n    a *b*\n      c", "Run:¶<pre><code>a *b*   c</code></pre>"},
		{"Run ::\n\n  a", "Run¶<pre><code>a</code></pre>"},
		{".. code-block:: text\n   :linenos:\n\n   ```", `<pre><code class="language-text">` + "```</code></pre>"},
		{">>> 1\n1", `<pre><code class="language-pycon">&gt;&gt;&gt; 1 1</code></pre>`},
		{"- a\n\n  #. b\n  #. c", `<p>a</p><ol start="1"><li>b</li><li>c</li></ol>`},
		{"From 1\n2. is no list\n# nor a heading", "From 1 2. is no list # nor a heading"},
		{"+---+---+\n| a | b |\n+===+===+\n| c | d |\n| e |   |\n+---+---+",
			"<table><tr><th>a</th><th>b</th></tr><tr><td>c e</td><td>d</td></tr></table>"},
		{".. only:: html\n\n   Shown.", "Shown."},
	})
}

func TestMyST(t *testing.T) {
	checkHTML(t, myst.Syntax, [][2]string{
		{"{py:class}`~a.B` and {x}y", "<code>B</code> and {x}y"},
		{
			"```{code-block} text\n:caption: A\n{pr}`1`\n```",
			`<pre><code class="language-text">` + "{pr}`1`</code></pre>",
		},
		{"```{mermaid}\n*a*\n```", `<pre><code class="language-mermaid">*a*</code></pre>`},
		{"```{versionadded} 2.0\nRows.\n```", "<em>versionadded:</em> 2.0 Rows."},
	})
}

func TestPlainTextStaysAsTyped(t *testing.T) {
	for _, text := range []string{
		"Use __all__, *.c and a*b*c", "Keep `this' and `that'", `Open C:\trays\_new and \*`,
		"Write <b>x</b> &amp; ~~y~~",
		"# Not a heading", "> Not a quote",
	} {
		checkHTML(t, plain.Syntax, [][2]string{{text, markdown.Escape(text)}})
	}
	checkHTML(t, plain.Syntax, [][2]string{
		{"Use `sow`", "Use <code>sow</code>"},
		{
			"Thus it is.\n\n      Indented words are still a sentence.",
			"Thus it is.¶Indented words are still a sentence.",
		},
		{"Thus it is.\n\n      $ sow --all", "Thus it is.¶<pre><code>$ sow --all</code></pre>"},
	})
}

func TestRDoc(t *testing.T) {
	checkHTML(t, rdoc.Syntax, [][2]string{
		{
			"+a+ <tt>b c</tt> *d* _e_ 1+2+3 f_g_h",
			"<code>a</code> <code>b c</code> <strong>d</strong> <em>e</em> 1+2+3 f_g_h",
		},
		{"guide[https://example.com/a]", `<a href="https://example.com/a">guide</a>`},
		{"Run:\n\n  a +b+", "Run:¶<pre><code>a +b+</code></pre>"},
	})
}

func TestAsciiDoc(t *testing.T) {
	checkHTML(t, asciidoc.Syntax, [][2]string{
		{"*a `b`* _c_ +*d*+ C++ {none}", "<strong>a <code>b</code></strong> <em>c</em> *d* C++ {none}"},
		{":at: https://example.com\n\n{at}/a[The guide^]", `<a href="https://example.com/a">The guide</a>`},
		{"a [small]#*[by Ann]*# [b]#12", "a <strong>[by Ann]</strong> [b]#12"},
		{"* a\n** b\n* c", "<p>a</p><ul><li>b</li></ul>¶c"},
		{"....\n*a*\n....", "<pre><code>*a*</code></pre>"},
	})
}
