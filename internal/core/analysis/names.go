package analysis

import (
	"iter"
	"regexp"
	"strings"

	"relnotes/internal/core/spelling"
)

// NameKind is what sort of thing a Name is.
type NameKind int

// An Identifier is any UpperCamelCase word; Gates tells which of them are feature gates.
const (
	Flag NameKind = iota + 1
	Identifier
	Metric
	APIVersion
)

// Name is a flag, gate, metric or API version in a text.
type Name struct {
	Kind  NameKind
	Text  string
	Start int
}

// Key is equal for the spellings of one name, such as --max-pods and the config key maxPods.
func (n Name) Key() string {
	if n.Kind == Flag {
		return flagKey(n.Text)
	}
	return strings.ToLower(n.Text)
}

func flagKey(text string) string {
	return "--" + strings.ReplaceAll(strings.ReplaceAll(strings.ToLower(text), "-", ""), "_", "")
}

// tokens yields each run of name characters with its offset, less any
// closing punctuation. It passes over plain words, which are never names.
func tokens(text string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		for end := 0; end < len(text); end++ {
			start := end
			if end < len(text) && spelling.InName(text[end]) && text[end] != '-' {
				for end++; end < len(text) && spelling.IsLower(text[end]); {
					end++
				}
			}
			word := end
			for end < len(text) && spelling.InName(text[end]) {
				end++
			}
			if end > word && end-start > 2 && !yield(start, strings.TrimRight(text[start:end], "./-")) {
				return
			}
		}
	}
}

var apiVersion = regexp.MustCompile(`(?:^|/)([a-z][a-z0-9.]*/v\d+(?:(?:alpha|beta)\d+)?)(?:$|[/.])`)

// Names yields the names in a text.
func Names(text string) iter.Seq[Name] {
	return func(yield func(Name) bool) {
		for start, token := range tokens(text) {
			if strings.Contains(token, "/v") {
				span := apiVersion.FindStringSubmatchIndex(token)
				if span != nil && !yield(Name{APIVersion, token[span[2]:span[3]], start + span[2]}) {
					return
				}
			}
			if strings.HasPrefix(token, "//") || token == "" { // a URL
				continue
			}
			if token[0] != '-' && strings.Contains(token, ".") {
				continue // a file or a field
			}
			for part := range strings.SplitSeq(token, "/") {
				name, _, _ := strings.Cut(part, ".")
				kind := kindOfName(name)
				if kind != 0 && !yield(Name{kind, name, start}) {
					return
				}
				start += len(part) + 1
			}
		}
	}
}

func kindOfName(word string) NameKind {
	if len(word) < 3 {
		return 0
	}
	if word[0] == '-' {
		if word[1] == '-' && (spelling.IsLower(word[2]) || spelling.IsUpper(word[2])) || word[1] == 'X' && spelling.IsLower(word[2]) {
			return Flag
		}
		return 0
	}
	upper, lower := 0, 0
	for i := range len(word) {
		switch c := word[i]; {
		case c == '-':
			return 0
		case spelling.IsUpper(c):
			upper++
		case spelling.IsLower(c):
			lower++
		}
	}
	switch snake := strings.Contains(word, "_"); {
	case snake && upper == 0 && spelling.IsLower(word[0]):
		return Metric
	case !snake && spelling.IsUpper(word[0]) && upper >= 2 && lower >= 3:
		return Identifier
	}
	return 0
}
