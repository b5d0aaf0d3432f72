package git

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
)

// ErrNoGit says that the git command cannot be found.
var ErrNoGit = errors.New("there is no git on the PATH")

// ErrRefused says that Git will not read a checkout, as happens in a container that runs as another user.
var ErrRefused = errors.New("git refuses this checkout, as it belongs to another user")

// errComplaint starts an error in Git's own words.
var errComplaint = errors.New("git says")

// A repository may come from a stranger, and its config can name programs for
// Git to run. Only plumbing commands are used, which read objects and refs and
// know nothing of pagers, aliases, filters or signatures. These options and
// variables outrank the config, and shut the ways that are left.
var (
	safeOptions = []string{
		"--no-pager", "--no-replace-objects", "--literal-pathspecs",
		"-c", "core.fsmonitor=false",
		"-c", "core.hooksPath=" + os.DevNull,
		"-c", "log.showSignature=false",
		// That setting guards against a config's programs too. Unlike --git-dir, this keeps Git's check of the owner.
		"-c", "safe.bareRepository=all",
	}
	safeVariables = []string{
		// A partial clone would fetch what it lacks, by a command that its config names.
		"GIT_NO_LAZY_FETCH=1",
		// An older Git knows only this way to forbid that: a list of protocols that holds no real one.
		"GIT_ALLOW_PROTOCOL=-",
		"GIT_OPTIONAL_LOCKS=0",
		"GIT_TERMINAL_PROMPT=0",
		"GIT_FLUSH=0",
		"LC_ALL=C",
	}
)

// otherRepository lists the variables that would point Git away from the checkout, as they do inside a hook.
var otherRepository = []string{
	"GIT_DIR", "GIT_WORK_TREE", "GIT_COMMON_DIR", "GIT_INDEX_FILE", "GIT_NAMESPACE", "GIT_PREFIX",
	"GIT_OBJECT_DIRECTORY", "GIT_ALTERNATE_OBJECT_DIRECTORIES", "GIT_SHALLOW_FILE", "GIT_GRAFT_FILE",
}

func environment() []string {
	inherited := slices.DeleteFunc(os.Environ(), func(setting string) bool {
		name, _, _ := strings.Cut(setting, "=")
		return slices.Contains(otherRepository, name)
	})
	return append(inherited, safeVariables...)
}

// maxFieldBytes is how much is kept of one field of Git's output, such as a commit's message.
const maxFieldBytes = 64 << 10

// query is one run of Git whose output is records of fields that each end in a zero byte.
type query struct {
	args   []string
	stdin  []string
	fields int
	// each is given every record, in a slice that is used again.
	each func(fields []string)
}

func (c *Checkout) run(ctx context.Context, q query) error {
	return c.pipe(ctx, q.args, q.stdin, func(output *bufio.Reader) { readRecords(output, q) })
}

// pipe runs Git with some lines as its input. If the output ends early, Git's exit status says why.
func (c *Checkout) pipe(ctx context.Context, args, stdin []string, read func(output *bufio.Reader)) error {
	program, err := exec.LookPath("git")
	if err != nil {
		return ErrNoGit
	}
	command := exec.CommandContext(ctx, program, slices.Concat(safeOptions, args)...)
	command.Dir = c.Dir
	command.Env = environment()
	command.Stdin = strings.NewReader(strings.Join(stdin, "\n") + "\n")
	var complaint bytes.Buffer
	command.Stderr = &complaint
	output, err := command.StdoutPipe()
	if err != nil {
		return err
	}
	if err := command.Start(); err != nil {
		return fmt.Errorf("git cannot be run: %w", err)
	}
	read(bufio.NewReaderSize(output, maxFieldBytes))
	err = command.Wait()
	switch {
	case err == nil:
		return nil
	case ctx.Err() != nil:
		return context.Cause(ctx)
	case strings.Contains(complaint.String(), "safe.directory"):
		return fmt.Errorf("%w; if you trust it, run 'git config --global --add safe.directory %q'", ErrRefused, c.Dir)
	case complaint.Len() == 0:
		return fmt.Errorf("git failed: %w", err)
	}
	return fmt.Errorf("%w: %s", errComplaint, strings.Join(strings.Fields(complaint.String()), " "))
}

func readRecords(reader *bufio.Reader, q query) {
	var record []string
	for {
		data, err := reader.ReadSlice(0)
		field := strings.TrimSuffix(string(data), "\x00")
		for errors.Is(err, bufio.ErrBufferFull) {
			_, err = reader.ReadSlice(0)
		}
		if err != nil {
			return
		}
		record = append(record, field)
		if len(record) == q.fields {
			q.each(record)
			record = record[:0]
		}
	}
}
