// Package config reads and validates relnotes.toml.
package config

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"relnotes/internal/core/diag"
	"relnotes/internal/input/charset"
)

// FileName is the config that is read when none is named.
const FileName = "relnotes.toml"

// Config is the site's settings. Logo and Theme are resolved against Dir.
type Config struct {
	Title        string    `toml:"title"`
	Description  string    `toml:"description"`
	BaseURL      string    `toml:"base_url"`
	Logo         string    `toml:"logo"`
	Accent       string    `toml:"accent"`
	Theme        string    `toml:"theme"`
	GitHubAPI    string    `toml:"github_api"`
	Language     string    `toml:"language"`
	Hide         []string  `toml:"hide"`
	EmbedOrigins []string  `toml:"embed_origins"`
	ImageHosts   []string  `toml:"image_hosts"`
	Links        []Link    `toml:"link"`
	Projects     []Project `toml:"project"`

	// Path is the file that the settings came from, if any.
	Path string `toml:"-"`
}

// Link is one link in the footer of every page, or in its header.
type Link struct {
	Name   string `toml:"name"`
	URL    string `toml:"url"`
	Header bool   `toml:"header"`
}

// Project is one [[project]] table.
type Project struct {
	ID            string            `toml:"id"`
	Name          string            `toml:"name"`
	Sources       []string          `toml:"sources"`
	Repository    string            `toml:"repository"`
	History       string            `toml:"history"`
	DateOrder     string            `toml:"date_order"`
	Dates         string            `toml:"dates"`
	Package       string            `toml:"package"`
	Lifecycle     []string          `toml:"lifecycle"`
	Unreleased    bool              `toml:"unreleased"`
	Advisories    []string          `toml:"advisories"`
	Headings      map[string]string `toml:"headings"`
	DocsInventory string            `toml:"docs_inventory"`
	DocsURL       string            `toml:"docs_url"`
	Edits         []Edit            `toml:"edit"`
}

// The values of a project's dates that name no source.
const (
	DatesFromGit = "git"
	NoDates      = "none"
)

// DatesSource returns the source that the project takes its dates from, if it names one.
func (p Project) DatesSource() string {
	if p.Dates == DatesFromGit || p.Dates == NoDates {
		return ""
	}
	return p.Dates
}

// Dir returns the folder that the config's paths are relative to.
func (c Config) Dir() string { return filepath.Dir(c.Path) }

// Project returns the settings for id, which are empty if there are none.
func (c Config) Project(id string) Project {
	for _, project := range c.Projects {
		if project.ID == id {
			return project
		}
	}
	return Project{}
}

// Load reads the config at path.
func Load(path string) (Config, error) {
	data, err := os.ReadFile(path)
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return Config{}, diag.Errorf(path, 0, "cannot read the config: %v", pathErr.Err)
	}
	return Parse(path, data)
}

// Parse reads a config that was loaded from path.
func Parse(path string, data []byte) (Config, error) {
	text, badLine, err := charset.Decode(data)
	if err != nil {
		return Config{}, diag.Errorf(path, 0, "%v", err)
	}
	if badLine > 0 {
		return Config{}, diag.Errorf(path, badLine, charset.NotUTF8)
	}
	var config Config
	err = toml.NewDecoder(strings.NewReader(text)).DisallowUnknownFields().Decode(&config)
	if err != nil {
		return Config{}, explain(path, err)
	}
	cleanStrings(reflect.ValueOf(&config).Elem())
	config.Path = path
	config.placeEdits(text)
	bad := config.validate()
	if bad != nil {
		return Config{}, diag.Errorf(path, bad.lineIn(text), "%s", bad.message)
	}
	return config, config.validateEdits()
}

// cleanStrings cleans each string in a value as the file's text was: TOML's escapes can spell any control character.
func cleanStrings(value reflect.Value) {
	switch value.Kind() {
	case reflect.String:
		value.SetString(charset.Clean(value.String()))
	case reflect.Pointer:
		cleanStrings(value.Elem())
	case reflect.Slice:
		for i := range value.Len() {
			cleanStrings(value.Index(i))
		}
	case reflect.Struct:
		for i := range value.NumField() {
			cleanStrings(value.Field(i))
		}
	}
}

func explain(path string, err error) error {
	if unknown, ok := errors.AsType[*toml.StrictMissingError](err); ok {
		first := unknown.Errors[0]
		line, _ := first.Position()
		key := first.Key()
		name := key[len(key)-1]
		known := keys(Config{})
		for _, outer := range key[:len(key)-1] {
			if table, ok := map[string]any{"project": Project{}, "link": Link{}, "edit": Edit{}}[outer]; ok {
				known = keys(table)
			}
		}
		hint := diag.Suggest(name, known)
		if name == "edit" {
			hint = "; write [[project.edit]], after its [[project]]"
		}
		if hint == "" {
			hint = "; the keys here are " + strings.Join(known, ", ")
		}
		return diag.Errorf(path, line, "unknown key %q%s", name, hint)
	}
	message := strings.TrimPrefix(err.Error(), "toml: ")
	decode, ok := errors.AsType[*toml.DecodeError](err)
	if !ok {
		return diag.Errorf(path, 0, "%s", message)
	}
	if key := decode.Key(); len(key) > 0 && strings.HasPrefix(message, "cannot ") {
		message = fmt.Sprintf("%s must be %s", key[len(key)-1], expected(key))
	}
	line, _ := decode.Position()
	return diag.Errorf(path, line, "%s", message)
}

func expected(path []string) string {
	key := path[len(path)-1]
	if key == "hide" && len(path) > 1 { // an edit's, and not the site's list of tabs
		return "true or false"
	}
	switch key {
	case "sources":
		return `a list of strings, such as ["CHANGELOG.md"]`
	case "lifecycle", "advisories", "hide", "embed_origins", "image_hosts", "groups":
		return `a list of strings, written as ["a", "b"]`
	case "header", "unreleased", "action_required", "yanked":
		return "true or false"
	case "headings":
		return `a table, such as { "Mind the gap" = "breaking" }`
	case "date":
		return "a day, such as 2024-03-04"
	case "edit":
		return "written as [[project.edit]] tables"
	case "project", "link":
		return "written as [[" + key + "]] tables"
	}
	return "a string in quotes"
}

func keys(table any) []string {
	var names []string
	for field := range reflect.TypeOf(table).Fields() {
		if name := field.Tag.Get("toml"); name != "-" {
			names = append(names, name)
		}
	}
	return names
}
