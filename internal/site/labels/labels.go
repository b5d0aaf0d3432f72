// Package labels reads the words of the site's interface from files in Hugo's i18n format.
package labels

import (
	"fmt"
	"regexp"
	"strconv"

	"golang.org/x/text/feature/plural"
	"golang.org/x/text/language"

	"relnotes/internal/core/model"
	"relnotes/internal/core/version"
)

// Label maps plural forms to texts. It always has the form "other".
type Label map[string]string

// Set holds every label in one language. English stands in for those that the language lacks.
type Set struct {
	// Language is a BCP 47 tag, such as "de" or "zh-Hans".
	Language string
	Labels   map[string]Label
}

// Values fills a label's placeholders. An int named Count also chooses the plural form.
type Values map[string]any

var placeholder = regexp.MustCompile(`\{\{\s*\.(\w+)\s*\}\}`)

var formNames = map[plural.Form]string{
	plural.Zero: "zero", plural.One: "one", plural.Two: "two",
	plural.Few: "few", plural.Many: "many", plural.Other: "other",
}

// T returns a label as plain text, for files that no layout renders. An unknown key is returned as it is.
func (s *Set) T(key string, values Values) string {
	label, known := s.Labels[key]
	if !known {
		return key
	}
	text := label["other"]
	if count, counted := values["Count"].(int); counted {
		form := plural.Cardinal.MatchPlural(language.Make(s.Language), count, 0, 0, 0, 0)
		if chosen, ok := label[formNames[form]]; ok {
			text = chosen
		}
	}
	return placeholder.ReplaceAllStringFunc(text, func(match string) string {
		value := values[placeholder.FindStringSubmatch(match)[1]]
		if number, ok := value.(int); ok {
			return s.grouped(number)
		}
		return fmt.Sprint(value)
	})
}

// grouped writes 1204 as "1,204".
func (s *Set) grouped(number int) string {
	if number < 1000 {
		return strconv.Itoa(number)
	}
	return fmt.Sprintf("%s%s%03d", s.grouped(number/1000), s.Labels["number_separator"]["other"], number%1000)
}

// Version returns a version as readers see it. "Unreleased" and "Unversioned" are our own words.
func (s *Set) Version(v version.Version) string {
	switch {
	case v.Numbered():
		return v.String()
	case v.IsUnversioned():
		return s.T("unversioned", nil)
	}
	return s.T("unreleased", nil)
}

// Heading returns a section's title as readers see it.
func (s *Set) Heading(section *model.Section) string {
	if section.Label == "" {
		return section.Title
	}
	return s.T(section.Label, nil)
}
