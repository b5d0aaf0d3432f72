package goapi_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"relnotes/internal/core/model"
	"relnotes/internal/harness/sample"
)

// notesOf returns the notes of some lists, which are those of Go 1.1, 1.2 and so on.
func notesOf(t *testing.T, lists ...string) []*model.Note {
	t.Helper()
	dir := t.TempDir()
	for i, list := range lists {
		name := filepath.Join(dir, "go1."+string(rune('1'+i))+".txt")
		if err := os.WriteFile(name, []byte(list), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	var notes []*model.Note
	for note := range sample.Load(t, "go", dir).Notes() {
		notes = append(notes, note)
	}
	return notes
}

func TestDeclarationsAreWrittenAsInGo(t *testing.T) {
	for lines, want := range map[string]string{
		"func Level() int":                          "func Level() int",
		"method (*Table[$0]) At($0) error #41":      "func (*Table[$0]) At($0) error",
		"type Gauge struct, Depth <-chan int":       "Gauge.Depth <-chan int",
		"type Reader interface, Read([]uint8) int":  "Reader.Read([]uint8) int",
		"type Gauge struct, embedded *sea.Base":     "type Gauge struct { *sea.Base }",
		"const High = 3|const High ideal-int":       "const High = 3",
		"const Low = 1|const Low Level":             "const Low Level = 1",
		"type Gauge struct, Depth //deprecated #42": "Gauge.Depth",
	} {
		notes := notesOf(t, "pkg tide, "+strings.ReplaceAll(lines, "|", "\npkg tide, ")+"\n")
		if got := notes[0].Symbol.Declaration; got != want {
			t.Errorf("%s is shown as %q, want %q", lines, got, want)
		}
	}
}

func TestAnArchitectureIsAPlatformOnEverySystem(t *testing.T) {
	notes := notesOf(t,
		"pkg wave (GOARCH=amd64), func Crest() #7\npkg wave (GOARCH=arm64), func Crest() #7\n",
		"pkg wave (linux-amd64), func Crest()\npkg wave (plan9-mips), func Crest()\n")
	ported, added := notes[0], notes[1]
	if got := strings.Join(added.Symbol.Platforms, " "); got != "amd64 arm64" {
		t.Errorf("it is added on %s", got)
	}
	if got := added.Links[0].URL; got != "https://pkg.go.dev/wave#Crest" {
		t.Errorf("its documentation is at %s", got)
	}
	if got := strings.Join(ported.Symbol.Platforms, " "); got != "plan9-mips" {
		t.Errorf("it is new on %s", got)
	}
}
