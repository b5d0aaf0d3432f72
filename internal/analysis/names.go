package analysis

import (
	"iter"
	"regexp"
	"slices"
	"strings"

	"relnotes/internal/model"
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

func isLower(c byte) bool { return c >= 'a' && c <= 'z' }
func isUpper(c byte) bool { return c >= 'A' && c <= 'Z' }

// inName tells the characters of names. It is a table because every note is scanned with it several times.
var inName = func() (table [256]bool) {
	for c := range byte(0x80) {
		table[c] = isLower(c) || isUpper(c) || strings.IndexByte("0123456789_-./", c) >= 0
	}
	return table
}()

// tokens yields each run of name characters with its offset, less any
// closing punctuation. It passes over plain words, which are never names.
func tokens(text string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		for end := 0; end < len(text); end++ {
			start := end
			if end < len(text) && inName[text[end]] && text[end] != '-' {
				for end++; end < len(text) && isLower(text[end]); {
					end++
				}
			}
			word := end
			for end < len(text) && inName[text[end]] {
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
				if span := apiVersion.FindStringSubmatchIndex(token); span != nil && !yield(Name{APIVersion, token[span[2]:span[3]], start + span[2]}) {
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
				if kind := kindOfName(name); kind != 0 && !yield(Name{kind, name, start}) {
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
		if word[1] == '-' && (isLower(word[2]) || isUpper(word[2])) || word[1] == 'X' && isLower(word[2]) {
			return Flag
		}
		return 0
	}
	upper, lower := 0, 0
	for i := range len(word) {
		switch c := word[i]; {
		case c == '-':
			return 0
		case isUpper(c):
			upper++
		case isLower(c):
			lower++
		}
	}
	switch snake := strings.Contains(word, "_"); {
	case snake && upper == 0 && isLower(word[0]):
		return Metric
	case !snake && isUpper(word[0]) && upper >= 2 && lower >= 3:
		return Identifier
	}
	return 0
}

var gateWords = regexp.MustCompile(`(?i)feature[- ]?(?:gate|flag)|\bgates?\b`)

// Gates returns the identifiers that a project's notes treat as feature gates:
// those that are called one, or set to true or false, in a fair share of the notes that name them.
func Gates(project *model.Project) map[string]bool {
	named, asGate := map[string]int{}, map[string]int{}
	seen := map[string]bool{}
	for note := range project.Notes() {
		if note.Symbol != nil || seen[note.Plain] {
			continue
		}
		seen[note.Plain] = true
		aboutGates := (strings.Contains(note.Plain, "ate") || strings.Contains(note.Plain, "lag")) && strings.Contains(note.Plain, "eature") && gateWords.MatchString(note.Plain)
		for name := range Names(note.Plain) {
			if name.Kind != Identifier {
				continue
			}
			named[name.Text]++
			after := strings.TrimLeft(note.Plain[name.Start+len(name.Text):], `"' `)
			if strings.HasPrefix(after, "feature") || strings.HasPrefix(after, "gate") || strings.HasPrefix(after, "=true") || strings.HasPrefix(after, "=false") {
				asGate[name.Text] += 3
			} else if aboutGates {
				asGate[name.Text]++
			}
		}
	}
	gates := map[string]bool{}
	for name, votes := range asGate {
		if votes*3 >= named[name] {
			gates[name] = true
		}
	}
	return gates
}

// NameKeys returns the sorted keys of the names in all the wordings of a change.
func NameKeys(change *model.Change) []string {
	var keys []string
	previous := ""
	for _, note := range change.Notes {
		if note.Symbol != nil {
			keys = append(keys, strings.ToLower(note.Refs[0][strings.LastIndexByte(note.Refs[0], '/')+1:]))
		} else if note.Plain != previous {
			for name := range Names(note.Plain) {
				keys = append(keys, name.Key())
			}
		}
		previous = note.Plain
	}
	slices.Sort(keys)
	return slices.Compact(keys)
}

var (
	configKey = regexp.MustCompile(`^[a-z][a-z0-9]*(?:[-_A-Z][A-Za-z0-9]*)+$`)
	goSymbol  = regexp.MustCompile(`^[a-z][a-z0-9]*\.[A-Z]\w*(?:\.[A-Z]\w*)?$`)
	yamlValue = regexp.MustCompile(`:[ \t]+["']?$`)
	argName   = regexp.MustCompile(`name["']?:[ \t]*["']?$`)
)

// PastedKeys returns the keys of the names in flags, a config file or
// manifests. The browser has its twin; both run testdata/pasted.json.
func PastedKeys(text string) map[string]string {
	keys := map[string]string{}
	add := func(key, written string) {
		if keys[key] == "" {
			keys[key] = written
		}
	}
	for start, token := range tokens(text) {
		before := text[max(0, start-12):start]
		after := strings.TrimLeft(text[start+len(token):], `"' `)
		assigned := strings.HasPrefix(after, ":") || strings.HasPrefix(after, "=")
		for name := range Names(token) {
			// "kind: ConfigMap" would match half of all notes.
			if name.Kind != Identifier || assigned || !yamlValue.MatchString(before) {
				add(name.Key(), name.Text)
			}
		}
		if configKey.MatchString(token) && token != "apiVersion" && (assigned || argName.MatchString(before) || strings.Contains(token, "-") && !yamlValue.MatchString(before)) {
			add(flagKey(token), token)
		}
		if goSymbol.MatchString(token) {
			add(strings.ToLower(token), token)
		}
	}
	return keys
}
