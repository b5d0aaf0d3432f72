package analysis

import (
	"regexp"
	"slices"
	"strings"
	"time"

	"relnotes/internal/core/model"
	"relnotes/internal/core/version"
)

// signs decides whether equal texts are one change in a project whose format does not promise cherry-picks.
// People write "Update translations" again and again, so equal text alone shows nothing there.
type signs struct {
	// lineStarts holds the date of each release line's first release.
	lineStarts map[string]string
	// shared counts the texts that two releases have in common, the lower release first.
	shared map[[2]*model.Release]int
}

var routineStems = stemTable(map[bool]string{true: `
	update upgrade bump improve improvement fix fixes bugfix bug sync refresh cleanup clean up tidy change add
	minor small various several some many all other more misc miscellaneous general internal latest new their
	dependency dependencies dep deps dev package packages npm library libraries lockfile version release
	translation translations locale language documentation doc docs readme changelog typo typos link example
	test ci build chore code refactor performance stability security maintenance see detail no notable`})

// isRoutine reports whether a text is one that is written anew each time: it has only the words of upkeep,
// or it recurs within a release line.
func isRoutine(key string, group []*unit) bool {
	const leastOwnWords = 2
	own := 0
	for word := range strings.FieldsSeq(key) {
		if !routineStems[word] {
			own++
		}
	}
	if own < leastOwnWords {
		return true
	}
	lines := map[string]*model.Release{}
	for _, u := range group {
		release := u.first()
		known := lines[release.Version.Line()]
		if known != nil && version.CompareNumbers(known.Version, release.Version) != 0 {
			return true
		}
		lines[release.Version.Line()] = release
	}
	return false
}

func newSigns(project *model.Project, groups []sameText) *signs {
	s := &signs{lineStarts: map[string]string{}, shared: map[[2]*model.Release]int{}}
	for _, release := range project.Releases {
		s.lineStarts[release.Version.Line()] = release.Date
	}
	for _, group := range groups {
		for a, b := range group.pairs() {
			older, newer := byAge(a, b)
			s.shared[[2]*model.Release{older.first(), newer.first()}]++
		}
	}
	return s
}

// showOneChange reports whether more than their text shows that two units are one change.
func (s *signs) showOneChange(a, b *unit, stems int) bool {
	const leastSharedTexts = 3
	older, newer := byAge(a, b)
	low, high := older.first(), newer.first()
	shared := s.shared[[2]*model.Release{low, high}]
	if low.Version.Line() == high.Version.Line() {
		repeatsMost := 2*shared >= len(low.Notes)
		return low.Version.Prerelease() && repeatsMost && (a.pr == 0 || b.pr == 0)
	}
	if shareAdvisory(older.notes[0], newer.notes[0]) || s.inParallel(low, high) {
		return true
	}
	if !low.Version.Patch() || stems < telling || daysBetween(low.Date, high.Date) > maxBackportDays {
		return false
	}
	// A backport's PR is opened after the PR that it copies.
	pickedLater := newer.pr > 0 && older.pr > newer.pr && older.pr-newer.pr <= closePRs
	undated := low.Date == "" || high.Date == ""
	return pickedLater || saysBackport(low) || shared >= leastSharedTexts || undated && high.Version.Patch()
}

// inParallel reports whether the dates show that both releases' lines were maintained side by side.
func (s *signs) inParallel(low, high *model.Release) bool {
	start := s.lineStarts[high.Version.Line()]
	if low.Date == "" || high.Date == "" || start == "" || low.Date < start {
		return false
	}
	apart := daysBetween(low.Date, high.Date)
	return -maxLateBackportDays <= apart && apart <= maxBackportDays
}

// daysBetween returns how many days after the first date the second is, or 0 if either is unknown.
func daysBetween(first, second string) int {
	const day = 24 * time.Hour
	start, startErr := time.Parse(time.DateOnly, first)
	end, endErr := time.Parse(time.DateOnly, second)
	if startErr != nil || endErr != nil {
		return 0
	}
	return int(end.Sub(start) / day)
}

func shareAdvisory(a, b *model.Note) bool {
	return len(vulnerabilities(a)) > 0 && slices.Equal(vulnerabilities(a), vulnerabilities(b))
}

var backportWord = regexp.MustCompile(`(?i)back-?port|cherry.?pick`)

// saysBackport reports whether a release's title, headings or prose call it one of backports.
func saysBackport(release *model.Release) bool {
	for _, section := range release.Sections {
		says := func(item model.Item) bool { return item.Prose != nil && backportWord.MatchString(item.Prose.Plain) }
		if backportWord.MatchString(section.Title) || slices.ContainsFunc(section.Items, says) {
			return true
		}
	}
	return backportWord.MatchString(release.Title)
}
