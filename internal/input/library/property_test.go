package library

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/unicode/norm"

	"relnotes/internal/config"
	"relnotes/internal/core/model"
)

func TestHoweverItWasSaved(t *testing.T) {
	encode := func(e encoding.Encoding) func(string) string {
		return func(text string) string {
			if encoded, err := e.NewEncoder().String(text); err == nil {
				return encoded
			}
			return text // it has characters that this encoding lacks
		}
	}
	replace := func(pattern, with string) func(string) string {
		return func(text string) string { return regexp.MustCompile(pattern).ReplaceAllString(text, with) }
	}
	const anyFile, markdownOnly = "", ".md"
	for _, way := range []struct {
		name, ending string
		save         func(string) string
	}{
		{"CRLF", anyFile, replace("\n", "\r\n")},
		{"CR", anyFile, replace("\n", "\r")},
		{"byte order mark", anyFile, replace(`\A`, "\ufeff")},
		{"UTF-16", anyFile, encode(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM))},
		{"big-endian UTF-16", anyFile, encode(unicode.UTF16(unicode.BigEndian, unicode.UseBOM))},
		{"decomposed accents", anyFile, norm.NFD.String},
		{"no-break spaces", anyFile, replace(" ", "\u00a0")},
		{"spaces at the ends of lines", anyFile, replace(`(\S)\n`, "$1 \n")},
		{"no final line break", anyFile, replace(`\n+\z`, "")},
		{"tabs", markdownOnly, replace(`(?m)^(#+|[-*]) `, "$1\t")},
		{"front matter", markdownOnly, replace(`\A`, "---\ntitle: 9.9.9\n---\n")},
		{"tight headings", markdownOnly, replace(`(?m)^(##+) `, "$1")},
		{"no blank lines around headings", markdownOnly, replace(`\n+(#.*\n)\n*`, "\n$1")},
	} {
		for name, archive := range cases(t) {
			clean, _, _ := read(t, config.Config{}, inputs(archive)...)
			var saved []txtar.File
			for _, file := range inputs(archive) {
				if strings.HasSuffix(file.Name, way.ending) {
					file.Data = []byte(way.save(string(file.Data)))
				}
				saved = append(saved, file)
			}
			if got, _, err := read(t, config.Config{}, saved...); err != nil || describe(got) != describe(clean) {
				t.Errorf("%s with %s: %v\n%s", name, way.name, err, describe(got))
			}
		}
	}
}

// generator writes random changelogs in which each word of text occurs once.
type generator struct {
	*rand.Rand
	words []string
}

var styles = []struct{ release, note string }{
	{"## [1.%d.0] - 2024-01-31", "- %s (#%d)"},
	{
		"# v1.%d.0\n\n## Changes by Kind",
		"- %s ([#%d](https://example.com/o/r/pull/%[2]d), [@a](https://example.com/a)) [SIG Node]",
	},
	{"## 1.%d", "- [`KT-%[2]d`](https://example.com/KT-%[2]d) %[1]s"},
}

// shapes are blocks; each W becomes a new word.
var shapes = []string{
	"W W",
	"### W",
	"#### W:",
	"- W",
	"- W\n  - W\n    - W",
	"- W\n\n  W",
	" - W\n\n  W",
	"```\nW\n# W\n```",
	"> W",
	"    W",
	"W | W\n--|--\nW | W",
	"**W**\n- W",
	"1. W\n2. W",
	"- <W> `W` *W*",
	"<div>W</div>",
	"- W\nW",
}

func (g *generator) fill(shape string) string {
	for strings.Contains(shape, "W") {
		g.words = append(g.words, fmt.Sprintf("word%dx", len(g.words)))
		shape = strings.Replace(shape, "W", g.words[len(g.words)-1], 1)
	}
	return shape
}

func (g *generator) changelog(style int) []string {
	var blocks []string
	for release := 4; release > 0; release-- {
		blocks = append(blocks, fmt.Sprintf(styles[style].release, release))
		for range 1 + g.IntN(8) {
			blocks = append(
				blocks,
				fmt.Sprintf(styles[style].note, g.fill("W"), 1+g.IntN(6)),
				g.fill(shapes[g.IntN(len(shapes))]),
			)
		}
	}
	return blocks
}

func eachRandomChangelog(t *testing.T, check func(g *generator, style int, blocks []string, project *model.Project)) {
	for seed := range uint64(300) {
		g, style := &generator{Rand: rand.New(rand.NewPCG(seed, 0))}, int(seed)%len(styles)
		blocks := g.changelog(style)
		projects, _, err := readText(t, "c.md", strings.Join(blocks, "\n\n"))
		if err != nil || len(projects) != 1 {
			t.Fatalf("seed %d: %v", seed, err)
		}
		check(g, style, blocks, projects[0])
		if t.Failed() {
			t.Fatalf("seed %d:\n%s", seed, strings.Join(blocks, "\n\n"))
		}
	}
}

func TestNoWordIsLost(t *testing.T) {
	eachRandomChangelog(t, func(g *generator, _ int, _ []string, project *model.Project) { checkWords(t, g, project) })
}

func checkAnchors(t *testing.T, project *model.Project) {
	t.Helper()
	for _, release := range project.Releases {
		var anchors []string
		for _, note := range release.Notes {
			anchors = append(append(anchors, note.ID), note.Aliases...)
		}
		for _, section := range release.Sections {
			if !section.Folded() {
				anchors = append(anchors, section.ID)
			}
		}
		slices.Sort(anchors)
		if len(slices.Compact(slices.Clone(anchors))) != len(anchors) || slices.Contains(anchors, "") {
			t.Errorf("the anchors of %s are %q", release.Version, anchors)
		}
		if strings.Count(release.URL, "/") != 3 || strings.Contains(release.URL, "..") {
			t.Errorf("the URL of %s is %s", release.Version, release.URL)
		}
	}
}

func TestAnchorsAreUniqueAndSurviveUnrelatedEdits(t *testing.T) {
	eachRandomChangelog(t, func(g *generator, style int, blocks []string, project *model.Project) {
		checkAnchors(t, project)
		blocks = slices.Insert(
			blocks,
			1,
			fmt.Sprintf(styles[style].note, g.fill("W"), 999),
			g.fill("- W"),
			g.fill("### W"),
		)
		edited, _, _ := readText(t, "c.md", fmt.Sprintf(styles[style].release, 5)+"\n\n"+strings.Join(blocks, "\n\n"))
		urls := map[string]string{}
		for note := range edited[0].Notes() {
			urls[note.Plain] = note.URL
		}
		for note := range project.Notes() {
			if urls[note.Plain] != note.URL {
				t.Errorf("%s moved to %q", note.URL, urls[note.Plain])
			}
		}
	})
}
