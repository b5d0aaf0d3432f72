package syntax_test

import (
	"strings"
	"testing"

	"relnotes/internal/input/syntax"
	"relnotes/internal/input/syntax/asciidoc"
	"relnotes/internal/input/syntax/mdx"
	"relnotes/internal/input/syntax/myst"
	"relnotes/internal/input/syntax/rdoc"
	"relnotes/internal/input/syntax/rst"
)

// checkHidden wants every "shown" of each text in its blocks, and no "secret".
func checkHidden(t *testing.T, s syntax.Syntax, texts ...string) {
	t.Helper()
	for _, text := range texts {
		blocks, _ := s.Cut(syntax.Document{Text: text})
		all := ""
		for _, block := range blocks {
			all += block.Text + "\n"
		}
		if strings.Contains(all, "secret") || strings.Count(all, "shown") != strings.Count(text, "shown") {
			t.Errorf("%q gave %q", text, all)
		}
	}
}

func TestWhatReStructuredTextHides(t *testing.T) {
	checkHidden(t, rst.Syntax,
		".. secret\n\n   secret\n\nshown", "..\n   secret\n\nshown", "- shown\n  .. secret\n- shown",
		".. only:: internal\n\n   secret\n\n.. only:: html\n\n   shown",
		".. only:: not html\n\n   secret\n\n.. only:: not (latex or draft)\n\n   shown",
		".. only:: html and draft\n\n   secret\n\n.. only:: epub or builder_html\n\n   shown",
		".. only:: html and\n\n   secret", ".. ifconfig:: stage in ('beta',)\n\n   secret",
		"- shown\n\n  .. todo:: secret\n     secret", ".. note::\n\n   shown\n\n   .. TODO::\n\n      secret",
		".. raw:: latex\n\n   secret\n\n.. raw:: html\n\n   <b>shown</b> <!-- secret -->",
		".. doctest::\n   :hide:\n\n   secret", ":orphan:\n:owner: secret\n\nshown",
		"+-----------+-------+\n| shown     | shown |\n|           |       |\n| .. secret |       |\n+-----------+-------+",
		"Write::\n\n   .. todo:: shown\n\nand ``.. shown``", ".. code-block:: rst\n\n   .. only:: shown",
	)
}

func TestWhatMySTHides(t *testing.T) {
	checkHidden(t, myst.Syntax,
		"% secret\nshown\n\n- shown\n  % secret", "```{todo} secret\nsecret\n```\nshown",
		":::{only} internal\nsecret\n:::\n:::{only} html\nshown\n:::",
		"````{ifconfig} a\n```\nsecret\n```\nsecret\n````\nshown", "```{note}\nshown <!-- secret -->\n```",
		"```{eval-rst}\nshown\n\n.. todo:: secret\n```", "```\n% shown\n```", "```{doctest}\n:hide:\nsecret\n```",
	)
}

func TestWhatAsciiDocHides(t *testing.T) {
	checkHidden(t, asciidoc.Syntax,
		"shown\n// secret\nshown", "////\n== 2.0\n* secret\n////\n== 1.0\nshown", "////\nsecret\n\n== 1.0\nshown",
		"[comment]\nsecret\n* secret\n\nshown", "[comment]\n--\nsecret\n\n== 2.0\nsecret\n--\nshown",
		"* shown\n+\n[comment]\nsecret", "* shown\n[comment]\nsecret", "|===\n|shown |shown\n// |secret |secret\n|===",
		"ifdef::internal[]\n* secret\nifndef::a[]\nsecret\nendif::[]\nsecret\nendif::internal[]\n* shown",
		"ifndef::internal[]\nshown\nendif::[]", "ifdef::a[secret]\nifndef::a[shown]", "ifdef::backend-html5[shown]",
		":a:\n\nifdef::a,b[shown]\nifdef::a+b[secret]\n\n:!a:\nifdef::a[secret]",
		"ifdef::a[]\n:b:\nendif::[]\nifdef::b[secret]", "1.0\n----\nifdef::a[secret]\n\n0.9\n----\nshown",
		":n: 10\nifeval::[{n} > 9]\nshown\nendif::[]\nifeval::[{m} < 9]\nsecret\nendif::[]",
		"ifeval::[\"{backend}\" != \"html5\"]\nsecret\nendif::[]", "++++\n<b>shown</b><!-- secret -->\n++++",
		"shown (((secret)))", "----\n// shown\nifdef::shown[]\n----\nshown",
	)
}

func TestWhatRDocHides(t *testing.T) {
	checkHidden(t, rdoc.Syntax,
		"shown\n--\n== 2.0\nsecret\n++\nshown", "* shown\n  #--\n  secret\n  #++", "--\nsecret\n== 1.0\nshown\n---\nshown",
	)
}

func TestMDX(t *testing.T) {
	checkHTML(t, mdx.Syntax, [][2]string{
		{"import {A} from './a'\n\nexport const b = {\n  c: 1,\n}\n\nSow {/* d */}", "Sow"},
		{"<Update label=\"1.2\" description=\"May\" tags={[\"a>\"]}>\n    - Sow\n</Update>", "1.2 - May¶Sow"},
		{"## v1.2\n\n<Update\n  label=\"v1.2\"\n>\n  Sow\n</Update>", "v1.2¶Sow"},
		{"<Tabs>\n  <Tab title=\"Go\">\n\n    Sow\n    ```\n    </Tab>\n    ```\n  </Tab>\n</Tabs>",
			"<strong>Go</strong>¶Sow¶<pre><code>&lt;/Tab&gt;</code></pre>"},
		{"A <Tag>new</Tag> `<Tag>` for List<T><Icon />", "A new <code>&lt;Tag&gt;</code> for List&lt;T&gt;"},
	})
	blocks, _ := mdx.Syntax.Cut(syntax.Document{Text: "<Callout type=\"warning\">\n  Back up.\n</Callout>"})
	if len(blocks) != 1 || blocks[0].Text != ":::warning \nBack up.\n:::" {
		t.Errorf("got %+v", blocks)
	}
}
