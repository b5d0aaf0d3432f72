package version

import (
	"cmp"
	"regexp"
	"strings"
)

// A run is the unit that dpkg compares: some characters that are not digits, and the number after them.
type run struct {
	signs  string
	number string // without leading zeros, so empty for 0
}

var (
	debianShape = regexp.MustCompile(`^(?:(\d{1,4}):)?((\d{1,14}(?:\.\d{1,14}){0,5})[0-9A-Za-z.+~-]*)$`)
	runPattern  = regexp.MustCompile(`(\D*)0*(\d*)`)
)

func parseDebian(text string) (Version, bool) {
	match := debianShape.FindStringSubmatch(text)
	if match == nil || strings.Contains(text, "..") {
		return Version{}, false
	}
	upstream, revision := match[2], ""
	if hyphen := strings.LastIndexByte(upstream, '-'); hyphen >= 0 {
		upstream, revision = upstream[:hyphen], upstream[hyphen+1:]
	}
	v := Version{text: text, class: packaged, stage: final, upstream: runsOf(upstream), revision: runsOf(revision)}
	v.setNumbers(match[1], ":", match[3])
	// A tilde after the numbers is upstream's pre-release. One in the revision is only a backport.
	if strings.HasPrefix(upstream[len(match[3]):], "~") && !repackaged.MatchString(upstream[len(match[3]):]) {
		v.stage = preview
	}
	return v, true
}

// repackaged matches the suffixes that take a tilde and are no pre-release: a repacked source, or a stable update.
var repackaged = regexp.MustCompile(`^~(?:dfsg|ds|repack|deb|bpo|ubuntu)`)

// runsOf cuts a text into runs, less those at its end that compare as if they were not there.
func runsOf(text string) []run {
	var runs []run
	for _, match := range runPattern.FindAllStringSubmatch(text, -1) {
		runs = append(runs, run{match[1], match[2]})
	}
	for len(runs) > 0 && runs[len(runs)-1] == (run{}) {
		runs = runs[:len(runs)-1]
	}
	return runs
}

func joinRuns(runs []run) string {
	var joined strings.Builder
	for _, r := range runs {
		joined.WriteString(r.signs + cmp.Or(r.number, "0"))
	}
	return joined.String()
}

func compareRuns(a, b []run) int {
	for i := range max(len(a), len(b)) {
		x, y := runAt(a, i), runAt(b, i)
		if order := cmp.Or(compareSigns(x.signs, y.signs), compareDigits(x.number, y.number)); order != 0 {
			return order
		}
	}
	return 0
}

func runAt(runs []run, index int) run {
	if index < len(runs) {
		return runs[index]
	}
	return run{}
}

func compareSigns(a, b string) int {
	for i := range max(len(a), len(b)) {
		if order := cmp.Compare(signRank(a, i), signRank(b, i)); order != 0 {
			return order
		}
	}
	return 0
}

// signRank follows Debian Policy 5.6.12: a tilde is first, then the end of the text, then letters, then the rest.
func signRank(signs string, index int) int {
	const afterLetters = 256
	switch {
	case index >= len(signs):
		return 0
	case signs[index] == '~':
		return -1
	case strings.ContainsRune(".+-", rune(signs[index])):
		return afterLetters + int(signs[index])
	}
	return int(signs[index])
}
