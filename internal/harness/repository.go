package harness

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// Repository is a Git repository that a test makes. Its clock starts on 1 January 2024, and each commit takes a day.
type Repository struct {
	t   testing.TB
	Dir string
	now time.Time
}

// NewRepository makes an empty repository in a folder with a name, on the branch main.
func NewRepository(t testing.TB, name string) *Repository {
	t.Helper()
	NeedProgram(t, "git")
	r := &Repository{t: t, Dir: filepath.Join(t.TempDir(), name), now: time.Date(2023, 12, 31, 12, 0, 0, 0, time.UTC)}
	err := os.Mkdir(r.Dir, 0o755)
	if err != nil {
		t.Fatal(err)
	}
	r.Git("init", "--quiet", "--initial-branch=main")
	return r
}

// Git runs Git in the repository, without this machine's settings, and returns what it prints.
func (r *Repository) Git(args ...string) string {
	r.t.Helper()
	return r.Feed("", args...)
}

// Feed is Git with a text on standard input.
func (r *Repository) Feed(input string, args ...string) string {
	r.t.Helper()
	if args[0] == "commit" || args[0] == "merge" {
		r.now = r.now.AddDate(0, 0, 1)
	}
	command := exec.Command("git", args...)
	command.Dir, command.Stdin = r.Dir, strings.NewReader(input)
	command.Env = append(os.Environ(), "GIT_CONFIG_GLOBAL="+os.DevNull, "GIT_CONFIG_NOSYSTEM=1")
	for _, role := range []string{"GIT_AUTHOR_", "GIT_COMMITTER_"} {
		date := role + "DATE=" + r.now.Format(time.RFC3339)
		command.Env = append(command.Env, role+"NAME=Tester", role+"EMAIL=tester@example.org", date)
	}
	output, err := command.CombinedOutput()
	if err != nil {
		r.t.Fatalf("git %q: %v\n%s", args, err, output)
	}
	return strings.TrimSpace(string(output))
}

// Write writes a file in the work tree.
func (r *Repository) Write(name, content string) {
	r.t.Helper()
	WriteFile(r.t, filepath.Join(r.Dir, name), content)
}

// Commit commits all of the work tree, and gives the commit some tags.
func (r *Repository) Commit(message string, tags ...string) {
	r.t.Helper()
	r.Git("add", "--all")
	r.Git("commit", "--quiet", "--allow-empty", "--message", message)
	for _, tag := range tags {
		r.Git("tag", tag)
	}
}

// WriteFile writes a file, and the folders that lead to it.
func WriteFile(t testing.TB, name, content string) {
	t.Helper()
	err := os.MkdirAll(filepath.Dir(name), 0o755)
	if err == nil {
		err = os.WriteFile(name, []byte(content), 0o644)
	}
	if err != nil {
		t.Fatal(err)
	}
}
