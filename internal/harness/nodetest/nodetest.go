// Package nodetest runs the browser's TypeScript in Node, so that its logic is tested without a browser.
// It is a package of its own so that other tests do not link esbuild.
package nodetest

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/evanw/esbuild/pkg/api"

	"relnotes/internal/harness"
)

// Run runs a TypeScript file of node:test tests, and fails with their report if one of them fails.
// The tests find each "NAME=value" of env in process.env.
func Run(t testing.TB, file string, env ...string) {
	t.Helper()
	_, err := exec.LookPath("node")
	harness.Need(t, err == nil, "Node")
	script := filepath.Join(t.TempDir(), "test.mjs")
	err = Bundle(file, script)
	if err != nil {
		t.Fatal(err)
	}
	command := exec.CommandContext(t.Context(), "node", "--enable-source-maps", "--test-reporter=spec", script)
	command.Env = append(os.Environ(), env...)
	report, err := command.CombinedOutput()
	if err != nil {
		t.Fatalf("%s: %v\n%s", file, err, report)
	}
	t.Logf("%s\n%s", file, report)
}

// Bundle writes a TypeScript file and all that it imports as one module for Node.
func Bundle(file, script string) error {
	entry, err := filepath.Abs(file)
	if err != nil {
		return err
	}
	result := api.Build(api.BuildOptions{
		EntryPoints: []string{entry},
		Outfile:     script,
		Bundle:      true,
		Write:       true,
		Platform:    api.PlatformNode,
		Format:      api.FormatESModule,
		Sourcemap:   api.SourceMapInline,
		LogLevel:    api.LogLevelSilent,
	})
	if len(result.Errors) > 0 {
		messages := api.FormatMessages(result.Errors, api.FormatMessagesOptions{Kind: api.ErrorMessage})
		return fmt.Errorf("bundling %s: %s", file, messages[0])
	}
	return nil
}
