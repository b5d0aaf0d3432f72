package analysis

import (
	"slices"
	"strings"
	"sync"
	"unicode"

	"relnotes/internal/core/memo"
)

// wording is a note's text, reduced to what two tellings of one change share.
type wording struct {
	key string // the stems in order
	// parts is worked out when it is first needed, as most wordings are never compared.
	parts func() *parts
}

// parts is what wordings that differ are compared by. Each list is sorted, and has no repeats.
type parts struct {
	stems    []string
	numbers  []string // the versions, CVEs and other words that start with a digit
	versions []string // those of numbers that have three parts
	names    []string // the flags, gates and metrics
	deeds    deed
}

var stopWords = setOf(strings.Fields(`a an the is are was were be been being to of in on for and or that which this
	it its now will would has have had with by at as from when where`))

func setOf[T comparable](items []T) map[T]bool {
	set := make(map[T]bool, len(items))
	for _, item := range items {
		set[item] = true
	}
	return set
}

func partsWords(r rune) bool { return r != '.' && !unicode.IsLetter(r) && !unicode.IsDigit(r) }

func isDigit(r rune) bool { return '0' <= r && r <= '9' }

func startsWithDigit(word string) bool { return isDigit(rune(word[0])) }

var keptWordings = memo.New[string, *wording]()

func wordingOf(text string) *wording {
	return keptWordings.Get(text, func() *wording { return newWording(text) })
}

func newWording(text string) *wording {
	var buffer [48]string
	stems := buffer[:0]
	for word := range strings.FieldsFuncSeq(strings.ToLower(text), partsWords) {
		word = strings.Trim(word, ".")
		if digit := strings.IndexFunc(word, isDigit); digit >= 0 {
			if digit == 1 && word[0] == 'v' || digit == 2 && word[:2] == "go" {
				word = word[digit:]
			}
			stems = append(stems, word)
		} else if word != "" && !stopWords[word] {
			stems = append(stems, stem(word))
		}
	}
	key := strings.Join(stems, " ")
	return &wording{key, sync.OnceValue(func() *parts { return partsOf(text, key) })}
}

func partsOf(text, key string) *parts {
	p := &parts{stems: sortedSet(strings.Fields(key))}
	for _, word := range p.stems {
		if startsWithDigit(word) {
			p.numbers = append(p.numbers, word)
			if strings.Count(word, ".") >= 2 {
				p.versions = append(p.versions, word)
			}
		}
	}
	for name := range Names(text) {
		p.names = append(p.names, name.Key())
	}
	p.deeds = deedsOf(text, p.stems)
	p.names = sortedSet(p.names)
	return p
}

func sortedSet(list []string) []string {
	slices.Sort(list)
	return slices.Compact(list)
}

// stem makes "Fix", "Fixes" and "Fixed" one word. It need not be a real stem.
func stem(word string) string {
	for _, ending := range []string{"ing", "ed", "es", "s", "e"} {
		if base, ok := strings.CutSuffix(word, ending); ok && len(base) >= 3 {
			return base
		}
	}
	return word
}

// shared counts the strings that two sorted lists have in common.
func shared(a, b []string) int {
	count := 0
	for len(a) > 0 && len(b) > 0 {
		switch order := strings.Compare(a[0], b[0]); {
		case order < 0:
			a = a[1:]
		case order > 0:
			b = b[1:]
		default:
			a, b, count = a[1:], b[1:], count+1
		}
	}
	return count
}

// conflict reports whether each list has something that the other lacks.
func conflict(a, b []string) bool { return shared(a, b) < min(len(a), len(b)) }

// versionsDiffer reports whether two wordings give different numbers. One may
// give none, or add a line as in "a 1.32 regression", but whole versions must match.
func versionsDiffer(x, y *wording) bool {
	a, b := x.parts(), y.parts()
	bothGiveVersions := len(a.versions) > 0 && len(b.versions) > 0
	return conflict(a.numbers, b.numbers) || bothGiveVersions && !slices.Equal(a.versions, b.versions)
}

// similarity returns the Dice coefficient of two wordings' stems, or 0 if
// they differ in substance, or name different versions, flags, gates or metrics.
func similarity(x, y *wording) float64 {
	a, b := x.parts(), y.parts()
	if len(a.stems)+len(b.stems) == 0 || versionsDiffer(x, y) || conflict(a.names, b.names) || differInSubstance(x, y) {
		return 0
	}
	return 2 * float64(shared(a.stems, b.stems)) / float64(len(a.stems)+len(b.stems))
}
