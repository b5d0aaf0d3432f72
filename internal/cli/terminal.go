package cli

import (
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"sync"
	"time"

	"golang.org/x/term"

	"relnotes/internal/core/diag"
	"relnotes/internal/core/model"
	"relnotes/internal/input/charset"
)

// terminal writes progress and diagnostics. When it is not a terminal, it writes no progress and no colour.
type terminal struct {
	mu                  sync.Mutex
	w                   io.Writer
	interactive, colour bool
	progressWidth       int
}

func newTerminal(file *os.File) *terminal {
	interactive := term.IsTerminal(int(file.Fd())) && os.Getenv("TERM") != "dumb"
	return &terminal{w: file, interactive: interactive, colour: interactive && os.Getenv("NO_COLOR") == ""}
}

// write replaces the progress line, if there is one, with text.
func (t *terminal) write(text string, progressWidth int) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.progressWidth > 0 {
		text = "\r" + strings.Repeat(" ", t.progressWidth) + "\r" + text
	}
	t.progressWidth = progressWidth
	_, _ = io.WriteString(t.w, text) // there is nowhere else to complain
}

func (t *terminal) progress(stage string) {
	if t.interactive {
		t.write(stage, len(stage))
	}
}

// line cleans its text, which may quote a file's name or content, of escape codes.
func (t *terminal) line(text string) { t.write(charset.Clean(text)+"\n", 0) }

var colours = map[diag.Severity]string{diag.Error: "1;31", diag.Warning: "1;33", diag.Notice: "2"}

func (t *terminal) diagnostic(d diag.Diagnostic) {
	const longest = 400
	if runes := []rune(d.Message); len(runes) > longest && d.Severity != diag.Error {
		d.Message = string(runes[:longest]) + "…"
	}
	text := strings.ReplaceAll(charset.Clean(d.Error()), "\n", " ")
	if label := string(d.Severity) + ":"; t.colour {
		text = strings.Replace(text, label, "\x1b["+colours[d.Severity]+"m"+label+"\x1b[0m", 1)
	}
	t.write(text+"\n", 0)
}

func asDiagnostic(err error) diag.Diagnostic {
	if d, ok := errors.AsType[diag.Diagnostic](err); ok {
		return d
	}
	oneLine := strings.Join(strings.Fields(err.Error()), " ")
	return diag.Diagnostic{Severity: diag.Error, Code: "bad-input", Message: oneLine}
}

func (t *terminal) error(err error) { t.diagnostic(asDiagnostic(err)) }

// report prints the first few findings of each sort, and counts the rest.
func (t *terminal) report(findings diag.List, each int) {
	findings.Sort()
	var codes []string
	byCode := map[string]diag.List{}
	for _, d := range findings {
		if byCode[d.Code] == nil {
			codes = append(codes, d.Code)
		}
		byCode[d.Code] = append(byCode[d.Code], d)
	}
	for _, code := range codes {
		list := byCode[code]
		shown := len(list)
		if shown > each+1 {
			shown = each
		}
		for _, d := range list[:shown] {
			t.diagnostic(d)
		}
		if rest := len(list) - shown; rest > 0 {
			t.line(fmt.Sprintf("  and %d more like this (%s); 'relnotes check --all' lists them", rest, code))
		}
	}
}

func plural(number int, noun string) string {
	if number == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", number, noun)
}

func (t *terminal) summary(verb string, in *input) {
	releases, notes := tally(in.projects)
	counts := []string{
		plural(len(in.projects), "project"), plural(releases, "release"), plural(notes, "note"),
		plural(in.findings.Count(diag.Warning), "warning"),
	}
	t.line(fmt.Sprintf("%s: %s in %s", verb, strings.Join(counts, ", "), time.Since(in.started).Round(time.Millisecond)))
}

func tally(projects []*model.Project) (releases, notes int) {
	for _, project := range projects {
		releases += len(project.Releases)
		for _, release := range project.Releases {
			notes += len(release.Notes)
		}
	}
	return releases, notes
}
