package affect

import (
	"slices"
	"testing"

	"relnotes/internal/core/meaning"
	"relnotes/internal/core/model"
	"relnotes/internal/core/version"
)

// mentionsIn returns those of a note of the project kiln.
func mentionsIn(markdown string, v *Vocabulary) []Mention {
	note := &model.Note{Text: model.Text{Markdown: markdown}}
	release := &model.Release{Notes: []*model.Note{note}}
	release.Version, _ = version.Parse("1.3.0", version.Semantic)
	meaning.Judge(&model.Project{Releases: []*model.Release{release}}, nil)
	return v.Mentions([]*model.Note{note})
}

func TestSourceCodeIsMatchedByItsIdentifiers(t *testing.T) {
	for _, c := range []struct {
		note         string
		hits, misses []string
	}{
		{
			"The `log_writer` and `log_reader` attributes on `app` are removed.",
			[]string{"site.log_writer = X", "f(f\"at {site.log_reader} now\")", "$site->log_reader();"},
			[]string{"f() # log_writer", "/* a\nlog_writer */ f()", "print('a log_writer is gone')", "app.run()",
				"site.logWriter(1)"},
		},
		{
			"Removed the `kiln.contrib.woodfire` module.",
			[]string{"from kiln.contrib.woodfire import Stoker", "from kiln.contrib import (\n  gas,\n  woodfire,\n)",
				"require('kiln/contrib/woodfire')"},
			[]string{"from kiln.contrib import gas", "print(woodfire)"},
		},
		{
			"Removed `DEFAULT_GLAZES` from `kiln.util`.",
			[]string{"kiln.util.glazes_.DEFAULT_GLAZES", "static int a = DEFAULT_GLAZES;"},
			[]string{"from kiln.util import fire"},
		},
		{
			"The `push` and `pop` methods of `_shelf_stack` are removed.",
			[]string{"_shelf_stack.push(ctx)"}, []string{"shelves.push(ctx)", "top(_shelf_stack.top)"},
		},
		{
			"remove:\n- `res.sendlog` - use `res.sendLog` instead\n- `req.param()`\n- `app.get`",
			[]string{"reply.sendlog(p)", "reply\n  .sendlog(p)", "request.param('a')", "app.get('/')"},
			[]string{"res.sendLog(p)", "res.sendLog", "config.get('heat')", "query.param('a')"},
		},
		{"Removed the `strict` parameter from `Pool`.", []string{"kiln.Pool(host,\n  strict=True)"}, []string{"Pool(host)", "load(f, strict=True)"}},
		{
			"Breaking: `Kiln::fire()` throws `ColdException` instead of `RuntimeException`, and `hasattr` is removed",
			nil, []string{"throw new RuntimeException('a');", "if hasattr(pot, 'lid'): f()"},
		},
		{"Removed `res.sendlog`.", []string{"res.sendlog"}, []string{"res.sendLog"}},
		{
			"Rename `Oven` to `Kiln`, and `Pot::takes_glaze` to `Pot::glazes`",
			[]string{"use kiln::{Oven, Pot};"}, []string{"use kiln::{Kiln, Pot};", "fn f<'a>(p: &'a Pot) { p.glazes(2); }"},
		},
		{"`Pot::takes_glaze` is deprecated", []string{"fn f<'a>(p: &'a Pot) { p.takes_glaze(&'a'); }"}, nil},
		{
			"Importing `Markup` from `kiln` is deprecated.",
			[]string{"from kiln import Kiln, Markup", "import { Markup } from 'kiln';"}, []string{"from glaze import Markup"},
		},
		{"Remove `Kiln::Request#[]`.", nil, []string{"Kiln::Request.new(env)"}},
		{"Remove `a.old_name` in favor of `b.old_name`", []string{"a.old_name()"}, []string{"b.old_name()"}},
		{"`fire_pot()` now raises `PotError` when `is_wet` is set.", []string{"fire_pot(1)"}, []string{"is_wet(1)"}},
		{"Fix a crash in `fire_pot()` when a shelf is removed.", nil, []string{"fire_pot(1)"}},
		{"Warnings about `fire_pot` are removed.", nil, []string{"fire_pot(1)"}},
		{"`fire_pot` is no longer deprecated.", nil, []string{"fire_pot(1)"}},
		{"Importing `Pot` from `kiln` is deprecated.", nil, []string{"kiln==2.0"}},
		{"Remove `Pot::value_of` and `Pot::to_string`", []string{"p.value_of(1)"}, []string{"n.to_string()"}},
		{"Add `fire_pot()`.", nil, []string{"fire_pot(1)"}},
		{"Remove the `--wood-fired` flag.", []string{`run("kiln --wood-fired now")`}, []string{"f(x) // --wood-fired"}},
	} {
		mentions := mentionsIn(c.note, &Vocabulary{name: "kiln"})
		for _, code := range slices.Concat(c.hits, c.misses) {
			for _, name := range []string{"app.py", ""} {
				match := Take([]File{{name, code}}, nil).Match(mentions)
				if (match != nil) != slices.Contains(c.hits, code) {
					t.Errorf("%q in the file %q gives %+v for %q", code, name, match, c.note)
				}
			}
		}
	}
}

func TestAKeyMatchesTheFieldThatHoldsIt(t *testing.T) {
	config := Take([]File{{"config.yaml", "heatRampFactor: 0.8\nfiringPlan: {}"}}, nil)
	cluster := &Vocabulary{servesManifests: true}
	if config.Match(mentionsIn("Changed `HeatRampFactor` default value to 0.9", cluster)) == nil {
		t.Error("the key is not found")
	}
	if match := config.Match(mentionsIn("Fixed a race between FiringPlan objects", cluster)); match != nil {
		t.Errorf("a kind matches %v", match.Names)
	}
}

func TestAFlagThatWorksTodayIsNotOneThatWasRemoved(t *testing.T) {
	programs := []string{"dockd", "dockctl"}
	flags := Take([]File{{"unit", "dockd --config=a.yaml --tide-table=b"}}, programs)
	for note, want := range map[string]bool{
		"The deprecated flags --config and --tide-table were removed.": false,
		"The --tide-table flag is deprecated.":                         true,
	} {
		if match := flags.Match(Lasting(mentionsIn(note, &Vocabulary{Programs: programs}))); (match != nil) != want {
			t.Errorf("%q gives %+v", note, match)
		}
	}
}
