package config

import (
	"fmt"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"

	"relnotes/internal/core/diag"
	"relnotes/internal/core/model"
)

// Edit is one [[project.edit]] table: a maintainer's last word on a note or, if it names none, on a release.
// What it leaves nil stays as it was read.
type Edit struct {
	Note    string `toml:"note"`
	Version string `toml:"version"`
	Hide    bool   `toml:"hide"`

	Text           *string   `toml:"text"`
	Kind           *string   `toml:"kind"`
	ActionRequired *bool     `toml:"action_required"`
	Groups         *[]string `toml:"groups"`

	Title  *string         `toml:"title"`
	Date   *toml.LocalDate `toml:"date"`
	Intro  *string         `toml:"intro"`
	Yanked *bool           `toml:"yanked"`

	// Line is where its table starts.
	Line int `toml:"-"`
}

// placeEdits gives each edit its line. The decoder keeps none, so the text, which it has accepted, is parsed again.
func (c *Config) placeEdits(text string) {
	var lines []int
	var parser unstable.Parser
	parser.Reset([]byte(text))
	for parser.NextExpression() {
		expression := parser.Expression()
		keys := expression.Key()
		var last *unstable.Node
		for keys.Next() {
			last = keys.Node()
		}
		if !strings.EqualFold(string(last.Data), "edit") {
			continue
		}
		if expression.Kind != unstable.KeyValue {
			lines = append(lines, parser.Shape(last.Raw).Start.Line)
			continue
		}
		for tables := expression.Value().Children(); tables.Next(); {
			lines = append(lines, parser.Shape(tables.Node().Raw).Start.Line)
		}
	}
	for _, project := range c.Projects {
		for i := range min(len(project.Edits), len(lines)) {
			project.Edits[i].Line, lines = lines[0], lines[1:]
		}
	}
}

// validateEdits returns the first fault in an edit, with the line of its table.
func (c *Config) validateEdits() error {
	for _, project := range c.Projects {
		for i := range project.Edits {
			edit := &project.Edits[i]
			edit.tidy()
			if why := edit.whyInvalid(); why != "" {
				return diag.Errorf(c.Path, edit.Line, "%s", why)
			}
		}
	}
	return nil
}

func (e *Edit) tidy() {
	e.Note, e.Version = strings.TrimSpace(e.Note), strings.TrimSpace(e.Version)
	if e.Kind != nil {
		*e.Kind = strings.ToLower(strings.TrimSpace(*e.Kind))
	}
}

func (e *Edit) whyInvalid() string {
	changesNote := e.Text != nil || e.Kind != nil || e.ActionRequired != nil || e.Groups != nil
	changesRelease := e.Title != nil || e.Date != nil || e.Intro != nil || e.Yanked != nil
	switch {
	case e.Note == "" && e.Version == "":
		return `this edit names nothing; add a note, such as note = "pr-20", or a version, such as version = "2.0.0"`
	case e.Note == "" && changesNote:
		return `text, kind, action_required and groups edit a note; name one, such as note = "pr-20"`
	case e.Note != "" && changesRelease:
		return "title, date, intro and yanked edit a release; put them in an edit that names no note"
	case e.Text != nil && strings.TrimSpace(*e.Text) == "":
		return "this edit's text is empty; to leave the note out, write hide = true"
	case e.Groups != nil && slices.ContainsFunc(*e.Groups, func(name string) bool { return model.GroupSlug(name) == "" }):
		return "each of this edit's groups needs a letter or a digit"
	case e.Kind != nil && model.Kind(*e.Kind).Index() < 0:
		var kinds []string
		for _, kind := range model.Kinds {
			kinds = append(kinds, string(kind))
		}
		return fmt.Sprintf("this edit's kind is %q%s but must be one of %s",
			*e.Kind, diag.Suggest(*e.Kind, kinds), strings.Join(kinds, ", "))
	}
	return ""
}
