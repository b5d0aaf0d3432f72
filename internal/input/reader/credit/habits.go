package credit

import (
	"iter"
	"slices"
	"strconv"
	"strings"

	"relnotes/internal/core/model"
	"relnotes/internal/input/markdown"
)

// Habits is what a whole file shows of its author's forge and trackers. One
// note alone cannot tell the issue #333333 from the colour, or SEED-7 from UTF-8.
type Habits struct {
	surveyed bool
	// largest is the highest number that is surely a PR's or an issue's, or 0.
	largest int
	// trackers holds each tracker's key, and the address that its ids are appended to, if one is linked.
	trackers map[string]string
	// signs is set when its bullets often end in a handle with no word before it, which is then an author's.
	signs bool
	// Forge is the kind that the file came from or writes for, if known. On GitLab #31 is an issue, and !31 a PR.
	Forge model.Forge
}

// standards are the names that look like a tracker's key, as in SHA-256.
var standards = strings.Fields(`aes ansi ascii base bcp blake cp crc curve cve cwe des dsa ecma es euc fips gb ghsa
	gpl agpl lgpl apache bsd mpl cc hmac http ibm iec ieee ipv iso itu jdk jep jsr koi latin md ml nist oid pep pkcs
	psr rfc ripemd rs rsa sha sha2 sha3 shake sse ssl tls tr uax ucs usb utc gmt utf utr uts wcag win windows x86`)

func isStandard(name string) bool { return slices.Contains(standards, strings.ToLower(name)) }

var gitLabPaths = []string{"/-/merge_requests/", "/-/releases/", "/-/compare/"}

func writesAsGitLab(text string) bool {
	if strings.Contains(text, "/pull/") {
		return false
	}
	linksThere := slices.ContainsFunc(gitLabPaths, func(path string) bool { return strings.Contains(text, path) })
	bracketed := 0
	for at, number := range numbersAfter(text, "!") {
		if rest := text[at+len(number):]; strings.HasPrefix(rest, ")") || strings.HasPrefix(rest, "]") {
			bracketed++
		}
	}
	return linksThere || bracketed > 1
}

// Survey finds the habits of a file.
func Survey(text string) *Habits {
	text = unescape(text)
	h := &Habits{surveyed: true, trackers: map[string]string{}}
	if writesAsGitLab(text) {
		h.Forge = model.GitLab
	}
	h.surveyNumbers(text)
	h.surveyTrackers(text)
	h.signs = signsBullets(text)
	return h
}

// signsBullets reports whether many bullets end as "- Add a lid @ann" and "- Add a lid @ann (#12)" do.
func signsBullets(text string) bool {
	const fewest, oneIn, sample = 5, 3, 100
	bullets, signed := 0, 0
	for line := range strings.Lines(text) {
		if !isBullet(line) {
			continue
		}
		if bullets++; bullets > sample {
			break
		}
		if at := strings.LastIndex(line, " @"); at >= 0 {
			before := strings.ToLower(line[strings.LastIndexByte(line[:at], ' ')+1 : at])
			after := strings.TrimSpace(strings.TrimPrefix(line[at+1:], handle.FindString(line[at+1:])))
			if rolesOf[before]&joins == 0 && (after == "" || strings.HasPrefix(strings.TrimLeft(after, "(["), "#")) {
				signed++
			}
		}
	}
	return signed >= fewest && signed*oneIn >= bullets
}

// numbersAfter yields the offset and the digits of each number that follows sign and ends a word.
func numbersAfter(text, sign string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		for at := 0; ; {
			next := strings.Index(text[at:], sign)
			if next < 0 {
				return
			}
			at += next + len(sign)
			number := leadingDigits(text[at:])
			end := at + len(number)
			endsWord := end == len(text) || !isAlphanumeric(text[end])
			if isNumber(number) && endsWord && !yield(at, number) {
				return
			}
		}
	}
}

func valueOf(number string) int {
	value, _ := strconv.Atoi(number) // The callers pass only what isNumber accepts.
	return value
}

func (h *Habits) surveyNumbers(text string) {
	for _, sign := range []string{"/pull/", "/issues/"} {
		for _, number := range numbersAfter(text, sign) {
			h.largest = max(h.largest, valueOf(number))
		}
	}
	// Several long numbers without a colour's pattern show a tracker that has come that far.
	const enoughLong = 3
	long := map[int]bool{}
	for _, number := range numbersAfter(text, "#") {
		switch {
		case isPatterned(number):
		case isLongHex(number):
			long[valueOf(number)] = true
		default:
			h.largest = max(h.largest, valueOf(number))
		}
	}
	if len(long) >= enoughLong {
		for value := range long {
			h.largest = max(h.largest, value)
		}
	}
}

func isLongHex(number string) bool {
	return len(number) == len("rrggbb") || len(number) == len("rrggbbaa")
}

// isPatterned reports whether digits repeat as those of a grey or a web-safe colour do: 333, 212121, 336699.
func isPatterned(n string) bool {
	if len(n) == len("rgb") {
		return n[0] == n[1] && n[1] == n[2]
	}
	if !isLongHex(n) {
		return false
	}
	grey := n[0:2] == n[2:4] && n[2:4] == n[4:6]
	return grey || n[0] == n[1] && n[2] == n[3] && n[4] == n[5]
}

// isColour reports whether a bare number has a colour's form and is far beyond the file's other numbers.
func (h *Habits) isColour(number string) bool {
	const farBeyond = 5
	if h.largest == 0 {
		return h.surveyed && isLongHex(number) && isPatterned(number)
	}
	return (isLongHex(number) || isPatterned(number)) && valueOf(number) > farBeyond*h.largest
}

// isOrdinal reports whether a number in a sentence is too small for this file, as in "argument #2".
func (h *Habits) isOrdinal(number string) bool {
	const manyIssues = 100
	return len(number) == 1 && h.largest >= manyIssues
}

// surveyTrackers takes a key for a tracker's if it is in an address, or is used with two different numbers.
func (h *Habits) surveyTrackers(text string) {
	first := map[string]string{}
	for at, number := range numbersAfter(text, "-") {
		start := at - 1
		for start > 0 && at-start < maxTrackerID && isAlphanumeric(text[start-1]) {
			start--
		}
		key := text[start : at-1]
		if key == "" || !isUpper(key[0]) || !IsTrackerID(key+"-"+number) || isStandard(key) {
			continue
		}
		if first[key] == "" {
			first[key] = number
		}
		if h.trackers[key] != "" {
			continue
		}
		address := trackerAddress(text[:start])
		if address != "" || first[key] != number {
			h.trackers[key] = address
		}
	}
}

// trackerPaths are where Jira, YouTrack and Linear show an issue.
var trackerPaths = []string{"/browse/", "/issue/", "/issues/"}

// trackerAddress returns the address that text ends with, if it is a tracker's up to the id.
func trackerAddress(text string) string {
	const maxAddress = 200
	if !slices.ContainsFunc(trackerPaths, func(path string) bool { return strings.HasSuffix(text, path) }) {
		return ""
	}
	text = text[max(0, len(text)-maxAddress):]
	address := text[strings.LastIndexAny(text, " \n(<\"")+1:]
	if !markdown.Web(address) {
		return ""
	}
	return address
}
