package analysis

import (
	"regexp"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
)

// deed is what a note says was done. Two notes that report different deeds are different changes,
// however many words they share.
type deed uint

const (
	removes deed = 1 << iota
	deprecates
	announces
	reverts
	disables
	enables
	adds
	raises
	lowers
	allows
	forbids
)

// weightyDeeds set a note apart even from one that reports no deed at all.
const weightyDeeds = removes | deprecates | announces | reverts | disables

var deedsByStem = stemTable(map[deed]string{
	removes:    "remove drop dropped delete",
	deprecates: "deprecate deprecation",
	reverts:    "revert restore reinstate undo rollback",
	disables:   "disable",
	enables:    "enable",
	adds:       "add introduce",
	raises:     "increase raise",
	lowers:     "decrease lower reduce",
	allows:     "allow accept permit",
	forbids:    "disallow reject forbid deny",
})

// synonyms holds words that an editor swaps for each other without changing what a note says.
var synonyms = stemTable(map[int]string{
	1: "fix resolve address correct solve",
	2: "bug issue regression problem",
	3: "update upgrade bump",
	4: "can could may might",
})

var negations = setOf([]string{"not", "no", "never", "t", "non", "without", "cannot", "only"})

func stemTable[K comparable](words map[K]string) map[string]K {
	table := map[string]K{}
	for value, list := range words {
		for word := range strings.FieldsSeq(list) {
			table[stem(word)] = value
		}
	}
	return table
}

var announcement = regexp.MustCompile(`(?i)\b(?:will|to) be (?:remov|dropp|delet|disabl|enabl)ed`)

func deedsOf(text string, stems []string) deed {
	var deeds deed
	for _, word := range stems {
		deeds |= deedsByStem[word]
	}
	if deeds != 0 && announcement.MatchString(text) {
		deeds |= announces
	}
	return deeds
}

// differInSubstance reports whether two wordings tell of different deeds, or differ in the one word that matters.
func differInSubstance(x, y *wording) bool {
	a, b := x.parts(), y.parts()
	deedsOfA, deedsOfB := a.deeds&^b.deeds, b.deeds&^a.deeds
	if (deedsOfA|deedsOfB)&weightyDeeds != 0 || deedsOfA != 0 && deedsOfB != 0 {
		return true
	}
	const wordsOfANegation = 3 // "does not", "no longer", "doesn't"
	if len(a.stems)+len(b.stems)-2*shared(a.stems, b.stems) > wordsOfANegation {
		return false
	}
	onlyA, onlyB := without(a.stems, b.stems), without(b.stems, a.stems)
	if len(onlyA) == 1 && len(onlyB) == 1 {
		return !interchangeable(onlyA[0], onlyB[0])
	}
	rest := slices.Concat(onlyA, onlyB)
	negated := slices.ContainsFunc(rest, func(word string) bool { return negations[word] })
	// "No longer crashes" is how an editor rewords "Fix a crash".
	return negated && !slices.Contains(rest, "fix")
}

// without returns the strings of a that the sorted list b lacks.
func without(a, b []string) []string {
	var rest []string
	for _, word := range a {
		if _, found := slices.BinarySearch(b, word); !found {
			rest = append(rest, word)
		}
	}
	return rest
}

// interchangeable reports whether two stems are synonyms, or one is the other misspelt or inflected.
func interchangeable(a, b string) bool {
	const shortestMisspelling = 5
	if synonyms[a] != 0 {
		return synonyms[a] == synonyms[b]
	}
	if strings.ContainsAny(a+b, "0123456789") || min(len(a), len(b)) < shortestMisspelling {
		return false
	}
	return a[0] == b[0] && levenshtein.ComputeDistance(a, b) == 1
}
