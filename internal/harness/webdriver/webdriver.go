// Package webdriver drives Firefox and WebKit against sites on loopback. Both
// take the commands of the WebDriver standard, each over a wire of its own.
package webdriver

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"testing"
	"time"
)

// patience is how long anything may take. It only ends a run that would hang.
const patience = 45 * time.Second

// The keys that have no character, for Press.
const (
	Enter     = "\ue007"
	ArrowDown = "\ue015"
)

// command is one of the standard's commands, by its name in Firefox's protocol and its path in the standard's own.
type command struct{ name, path string }

var (
	navigate = command{"WebDriver:Navigate", "/url"}
	goBack   = command{"WebDriver:Back", "/back"}
	execute  = command{"WebDriver:ExecuteScript", "/execute/sync"}
	perform  = command{"WebDriver:PerformActions", "/actions"}
)

type parameters = map[string]any

// Browser is one window of a browser with an empty profile. It fails its test on any error, and ends with it.
type Browser struct {
	t    testing.TB
	send func(command, parameters) (json.RawMessage, error)
}

// Each runs a test once in each browser.
func Each(t *testing.T, test func(*testing.T, *Browser)) {
	t.Run("Firefox", func(t *testing.T) { test(t, Firefox(t)) })
	t.Run("WebKit", func(t *testing.T) { test(t, WebKit(t)) })
}

// In returns the same window for a subtest.
func (b *Browser) In(t testing.TB) *Browser { return &Browser{t, b.send} }

func (b *Browser) do(c command, p parameters) {
	b.t.Helper()
	_, err := b.send(c, p)
	if err != nil {
		b.t.Fatal(err)
	}
}

// Go loads a URL as a new page, even if only its anchor differs from the current one.
func (b *Browser) Go(url string) {
	b.t.Helper()
	b.Enter("about:blank")
	b.Enter(url)
}

// Enter does what entering a URL in the address bar does.
func (b *Browser) Enter(url string) {
	b.t.Helper()
	b.do(navigate, parameters{"url": url})
}

// Back presses the browser's Back button.
func (b *Browser) Back() {
	b.t.Helper()
	b.do(goBack, parameters{})
}

// Press types keys into whatever has the focus.
func (b *Browser) Press(keys string) {
	b.t.Helper()
	var actions []parameters
	for _, key := range keys {
		for _, move := range []string{"keyDown", "keyUp"} {
			actions = append(actions, parameters{"type": move, "value": string(key)})
		}
	}
	b.do(perform, parameters{"actions": []parameters{{"type": "key", "id": "keyboard", "actions": actions}}})
}

// Click waits for an element, and clicks it with the mouse. WebKit's Back skips what a script's click leads to.
func (b *Browser) Click(selector string) {
	b.t.Helper()
	quoted, _ := json.Marshal(selector) // a string always encodes
	element := "document.querySelector(" + string(quoted) + ")"
	b.Until(element + "?.disabled !== true && " + element)
	var middle struct{ X, Y int }
	err := json.Unmarshal([]byte(b.Eval(`(element => {
		const box = () => element.getClientRects()[0];
		if (!element.closest("header")) element.scrollIntoView({block: "center"});
		return JSON.stringify({x: Math.round(box().x + box().width / 2), y: Math.round(box().y + box().height / 2)});
	})(`+element+")")), &middle)
	if err != nil {
		b.t.Fatal(err)
	}
	actions := []parameters{
		{"type": "pointerMove", "x": middle.X, "y": middle.Y},
		{"type": "pointerDown", "button": 0},
		{"type": "pointerUp", "button": 0},
	}
	b.do(perform, parameters{"actions": []parameters{{"type": "pointer", "id": "mouse", "actions": actions}}})
}

func (b *Browser) evaluate(expression string) (string, error) {
	script := "return (async () => String(await (" + expression + ")))()"
	raw, err := b.send(execute, parameters{"script": script, "args": []any{}})
	if err != nil {
		return "", err
	}
	var value string
	err = json.Unmarshal(raw, &value)
	return value, err
}

// Eval returns the value of an expression, awaited, as a string.
func (b *Browser) Eval(expression string) string {
	b.t.Helper()
	value, err := b.evaluate(expression)
	if err != nil {
		b.t.Fatalf("%.300s: %v", expression, err)
	}
	return value
}

// Until waits for an expression to be true in a page that has loaded, across navigations.
func (b *Browser) Until(expression string) {
	b.t.Helper()
	err := eventually(func() error {
		value, err := b.evaluate(`document.readyState === "complete" && Boolean(` + expression + ")")
		if err == nil && value != "true" {
			return fmt.Errorf("never true: %s", expression)
		}
		return err
	})
	if err != nil {
		b.t.Fatalf("%v\nat %.600s", err, b.Eval(`location.href + "\n" + document.body.innerText`))
	}
}

// eventually tries until there is no error, and returns the last one when patience runs out.
func eventually(try func() error) error {
	deadline := time.Now().Add(patience)
	for {
		err := try()
		if err == nil || time.Now().After(deadline) {
			return err
		}
		time.Sleep(30 * time.Millisecond)
	}
}

// start runs a program until the test ends.
func start(t testing.TB, program *exec.Cmd) {
	t.Helper()
	err := program.Start()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		// Asking lets it end its own children and remove its lock files.
		if program.Process.Signal(os.Interrupt) != nil {
			_ = program.Process.Kill()
		}
		stubborn := time.AfterFunc(patience, func() { _ = program.Process.Kill() })
		defer stubborn.Stop()
		_ = program.Wait()
	})
}

// home returns the environment of a browser that keeps everything in a folder of the test's. The
// folder is not t.TempDir, whose removal fails the test if a browser's child writes a last file.
func home(t testing.TB, settings ...string) (dir string, environment []string) {
	t.Helper()
	dir, err := os.MkdirTemp("", "relnotes-browser-")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = os.RemoveAll(dir) })
	environment = append(os.Environ(), settings...)
	for _, name := range []string{"HOME", "XDG_CACHE_HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_RUNTIME_DIR"} {
		environment = append(environment, name+"="+dir)
	}
	return dir, environment
}
