package credit

import (
	"regexp"
	"slices"
	"strings"

	"relnotes/internal/core/model"
	"relnotes/internal/input/markdown"
)

// maxCited limits the refs that a note takes from its text. One that lists more is a summary of other notes.
const maxCited = 20

var (
	// countedWords come before a number that counts something, as in "argument #2".
	countedWords = strings.Fields(`argument arg parameter param step case option item line row column rule test example
		attempt take part round number no entry element index slot frame thread worker level page table chapter`)
	colourWords = regexp.MustCompile(`(?i)colou?r|background|\b(?:gr[ae]y|hex|css|rgba?)\b`)
)

// Citations is what a note's text says of PRs and issues outside its attribution.
type Citations struct {
	// Links holds those of the project itself: the first paragraph's if it has any, else the later ones.
	Links []model.Link
	// NotRefs holds the bare numbers that are something else, such as a colour.
	NotRefs []string
}

// Cited finds the PRs and issues that a text names in its sentences and links. Code is passed over.
func (r *Reader) Cited(text string) Citations {
	var cited Citations
	head, _ := SplitHead(text)
	aboutColours := strings.Contains(text, "#") && colourWords.MatchString(text)
	headCites := false
	for i := 0; i < len(text); i = skipSpan(text, i) {
		if !mayCite(text, i) {
			continue
		}
		links, isRef := r.citedAt(text, i, aboutColours)
		if !isRef {
			cited.NotRefs = append(cited.NotRefs, "#"+leadingDigits(text[i+1:]))
		}
		for _, link := range links {
			if link.Ref != "" && len(cited.Links) < maxCited && (i < len(head) || !headCites) {
				cited.Links = append(cited.Links, link)
				headCites = i < len(head)
			}
		}
	}
	return cited
}

// mayCite reports whether a link, an address or a word with a number starts at i.
func mayCite(text string, i int) bool {
	if text[i] == '[' {
		return true
	}
	if i > 0 && strings.IndexByte(" \n([<*_,", text[i-1]) < 0 && text[i-1] < 0x80 {
		return false
	}
	const longestWord = 300
	return strings.ContainsAny(firstWord(text[i:min(len(text), i+longestWord)]), decimalDigits)
}

// citedAt returns what is cited at i. It reports false for a bare number that is no PR or issue.
func (r *Reader) citedAt(text string, i int, aboutColours bool) ([]model.Link, bool) {
	const longestWord = 20
	previous := strings.ToLower(strings.Trim(lastWord(text[max(0, i-longestWord):i]), ":*_["))
	s := r.newScanner()
	s.previous = previous
	if filler := wideFillers[previous]; filler != "" {
		s.previous = filler
	}
	rest := text[i:]
	label, address, _, isLink := markdown.CutLink(rest)
	switch {
	case isLink:
		// Where the repository is unknown, a link in a sentence may well be to another project.
		if !s.link(label, address) && (r.Repository != "" || i == 0) {
			s.address(address)
		}
	case markdown.Web(rest):
		if r.Repository != "" {
			s.address(strings.TrimRight(firstWord(rest), ">"))
		}
	case rest[0] == '#' && leadingDigits(rest[1:]) != "":
		isRef := !s.isOtherNumber(leadingDigits(rest[1:]), aboutColours) && s.number(rest) > 0
		return s.Links, isRef
	case isDigit(rest[0]):
		if previous == "issue" || previous == "pr" {
			s.word(firstWord(rest))
		}
	case rest[0] != '!' || r.onGitLab:
		s.number(rest)
	}
	return s.Links, true
}

// isOtherNumber reports whether the words around a bare number in a sentence show that it is no PR or issue.
func (s *wideScanner) isOtherNumber(number string, aboutColours bool) bool {
	switch {
	case s.afterIssueWord(), s.previous == "pr", s.previous == "see":
		return false
	case slices.Contains(series, s.previous), s.reader.habits.isOrdinal(number):
		return true
	case slices.Contains(countedWords, s.previous):
		return len(number) <= 2
	}
	return aboutColours && isPatterned(number)
}
