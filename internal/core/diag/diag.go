// Package diag holds what the other stages have to say about their input.
package diag

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/agnivade/levenshtein"
)

// Severity says whether a diagnostic stops the run.
type Severity string

// An Error stops the run, a Warning stops it under --strict, and a Notice is
// advice that only `check` prints.
const (
	Error   Severity = "error"
	Warning Severity = "warning"
	Notice  Severity = "notice"
)

// Diagnostic is one finding. Line is 0 when it concerns the whole file.
type Diagnostic struct {
	File     string   `json:"file"`
	Line     int      `json:"line"`
	Severity Severity `json:"severity"`
	Code     string   `json:"code"`
	Message  string   `json:"message"`
}

// Error formats the finding as file:line: severity: cause.
func (d Diagnostic) Error() string {
	place := d.File
	if d.Line > 0 {
		place += ":" + strconv.Itoa(d.Line)
	}
	if place != "" {
		place += ": "
	}
	return place + string(d.Severity) + ": " + d.Message
}

// Errorf returns a finding that stops the run.
func Errorf(file string, line int, format string, args ...any) error {
	return Diagnostic{file, line, Error, "bad-input", fmt.Sprintf(format, args...)}
}

// List collects findings.
type List []Diagnostic

// Warn adds a warning.
func (l *List) Warn(file string, line int, code, format string, args ...any) {
	*l = append(*l, Diagnostic{file, line, Warning, code, fmt.Sprintf(format, args...)})
}

// Note adds a notice.
func (l *List) Note(file string, line int, code, format string, args ...any) {
	*l = append(*l, Diagnostic{file, line, Notice, code, fmt.Sprintf(format, args...)})
}

// Count returns the number of findings of one severity.
func (l List) Count(severity Severity) int {
	count := 0
	for _, d := range l {
		if d.Severity == severity {
			count++
		}
	}
	return count
}

// Sort orders the findings by file and line.
func (l List) Sort() {
	slices.SortStableFunc(l, func(a, b Diagnostic) int {
		return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line))
	})
}

// Suggest returns ` (did you mean "x"?)` for the known word nearest to a
// mistyped one, or nothing when none is near.
func Suggest(typed string, known []string) string {
	typed = strings.ToLower(typed)
	best, bestDistance := "", max(3, len(typed)/3+1)
	for _, word := range known {
		distance := levenshtein.ComputeDistance(typed, word)
		if len(typed) > 2 && (strings.HasPrefix(word, typed) || strings.HasPrefix(typed, word)) {
			distance = min(distance, 2)
		}
		if distance < bestDistance {
			best, bestDistance = word, distance
		}
	}
	if best == "" {
		return ""
	}
	return fmt.Sprintf(" (did you mean %q?)", best)
}

// Excerpt shortens text to a length that fits in a one-line message.
func Excerpt(text string) string {
	const (
		excerptRunes  = 60
		bytesLookedAt = 480 // enough for that many runes of any script, with white space between them
	)
	runes := []rune(strings.Join(strings.Fields(text[:min(len(text), bytesLookedAt)]), " "))
	if len(runes) > excerptRunes {
		return string(runes[:excerptRunes]) + "…"
	}
	return string(runes)
}
