package search

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	shortestCorrection = 3
	// A word is taken for a misspelling if it is long, few notes have it, and
	// many times as many have a word that is one edit away.
	shortestMisspelling    = 5
	mostMisspeltDocuments  = 3
	misspellingsAreRarerBy = 8
)

// isCorrection reports whether a typo may be corrected to the term.
func (t *term) isCorrection() bool {
	// The browser counts a letter beyond the basic plane as two.
	isOther := func(r rune) bool { return !unicode.IsLetter(r) || r > 0xffff }
	return t.isWord && utf8.RuneCountInString(t.text) >= shortestCorrection && !strings.ContainsFunc(t.text, isOther)
}

// addMisspellings adds a term such as "kubctl>kubectl" for each typo in the sources. A reader who
// makes the same typo finds that term beside the word, and need not load the lists of words.
func (x *inverter) addMisspellings() {
	// Two words are one edit apart only if they are equal with at most one letter taken from each.
	common := map[string][]*term{}
	var rare []*term
	for _, t := range x.terms {
		switch {
		case !t.isCorrection() || len(t.text) < shortestMisspelling:
		case len(t.postings) <= mostMisspeltDocuments:
			rare = append(rare, t)
		case len(t.postings) >= misspellingsAreRarerBy:
			for _, short := range shortenings(t.text) {
				common[short] = append(common[short], t)
			}
		}
	}
	for _, t := range rare {
		for _, short := range shortenings(t.text) {
			for _, meant := range common[short] {
				if len(meant.postings) >= misspellingsAreRarerBy*len(t.postings) && isSlip(t.text, meant.text) {
					x.find(t.text, ">", meant.text)
				}
			}
		}
	}
}

// shortenings returns a word, and the word less each of its letters but the first.
func shortenings(word string) []string {
	all := []string{word}
	for i, letter := range word {
		if i > 0 {
			all = append(all, word[:i]+word[i+utf8.RuneLen(letter):])
		}
	}
	return all
}

// shortestWithWrongLetter is the length below which one other letter mostly makes another word: stall, shall.
const shortestWithWrongLetter = 8

// isSlip reports whether a word is another with a letter dropped, added, replaced or swapped with
// its neighbour. A difference in the last letter alone is no slip, but grammar: parser, parsed.
func isSlip(word, meant string) bool {
	a, b := []rune(word), []rune(meant)
	length := len(a)
	for len(a) > 0 && len(b) > 0 && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	switch {
	case len(a) <= 1 && len(b) <= 1:
		return false
	case len(a) > len(b):
		return slices.Equal(a[1:], b)
	case len(a) < len(b):
		return slices.Equal(a, b[1:])
	case a[0] == b[1] && a[1] == b[0]:
		return slices.Equal(a[2:], b[2:])
	}
	return length >= shortestWithWrongLetter && slices.Equal(a[1:], b[1:])
}
