// Package harness drives Chromium against sites on loopback, for the tests and the benchmarks.
package harness

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"sync"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/chromedp"
)

// ErrNoBrowser says that Chromium is not installed.
var ErrNoBrowser = errors.New("no Chromium was found on PATH or in RELNOTES_CHROMIUM")

// patience is how long anything may take. It only ends a run that would hang.
const patience = 90 * time.Second

// Chromium returns the path of the browser.
func Chromium() (string, error) {
	for _, name := range []string{os.Getenv("RELNOTES_CHROMIUM"), "chromium", "chromium-browser", "google-chrome"} {
		path, err := exec.LookPath(name)
		if err == nil {
			return path, nil
		}
	}
	return "", ErrNoBrowser
}

// Tab is one page of a browser with a profile of its own.
type Tab struct {
	ctx context.Context
	// Close ends the browser.
	Close func()
	// fail does not return. It is t.Fatal in a test.
	fail func(...any)

	mu     sync.Mutex
	errors []string
}

// Open starts a browser with an empty profile.
func Open(fail func(...any)) *Tab {
	path, err := Chromium()
	if err != nil {
		fail(err)
	}
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(path), chromedp.WindowSize(1280, 900),
		chromedp.Flag("disable-component-update", true), chromedp.Flag("disable-quic", true), chromedp.DisableGPU)
	if os.Geteuid() == 0 {
		options = append(options, chromedp.NoSandbox)
	}
	allocator, stop := chromedp.NewExecAllocator(context.Background(), options...)
	ctx, cancel := chromedp.NewContext(allocator)
	return start(ctx, func() { cancel(); stop() }, fail)
}

// Fresh opens a tab with an empty cache and empty storage in the same browser, which is quicker than Open.
func (t *Tab) Fresh() *Tab {
	ctx, cancel := chromedp.NewContext(t.ctx, chromedp.WithNewBrowserContext())
	return start(ctx, cancel, t.fail)
}

func start(ctx context.Context, stop func(), fail func(...any)) *Tab {
	t := &Tab{ctx: ctx, Close: stop, fail: fail}
	err := chromedp.Do(ctx)
	if err != nil {
		stop()
		fail(err)
	}
	messages := chromedp.Console(ctx)
	go func() {
		for message, err := range messages {
			if err == nil && (message.Type == "error" || message.Exception != nil) {
				t.mu.Lock()
				t.errors = append(t.errors, message.Text+" "+message.URL)
				t.mu.Unlock()
			}
		}
	}()
	return t
}

// Errors returns what the console has shown as errors, such as
// exceptions and violations of the Content-Security-Policy.
func (t *Tab) Errors() []string {
	t.mu.Lock()
	defer t.mu.Unlock()
	return slices.Clone(t.errors)
}

// Do runs chromedp actions.
func (t *Tab) Do(actions ...chromedp.Action[chromedp.Void]) {
	ctx, cancel := context.WithTimeout(t.ctx, patience)
	defer cancel()
	err := chromedp.Do(ctx, actions...)
	if err != nil {
		t.fail(err)
	}
}

// Call sends a protocol command.
func Call[P, R any](t *Tab, command cdp.Command[P, R], params P) R {
	result, err := chromedp.Call(t.ctx, command, params)
	if err != nil {
		t.fail(err)
	}
	return result
}

// Go loads a URL as a new page, even if only its anchor differs from the current one.
func (t *Tab) Go(url string) { t.Do(chromedp.Navigate("about:blank"), chromedp.Navigate(url)) }

// Click clicks an element with the mouse.
func (t *Tab) Click(selector string) { t.Do(chromedp.Click(chromedp.CSS(selector))) }

// Press types keys into whatever has the focus.
func (t *Tab) Press(keys string) { t.Do(chromedp.KeyEvent(keys)) }

func evaluate[T any](t *Tab, expression string) (T, error) {
	ctx, cancel := context.WithTimeout(t.ctx, patience)
	defer cancel()
	return chromedp.Run(ctx, chromedp.Evaluate[T](expression, chromedp.EvalAwaitPromise))
}

// JS writes an expression, with each %s replaced by an argument as JSON.
func JS(format string, args ...any) string {
	if len(args) == 0 {
		return format
	}
	encoded := make([]any, len(args))
	for i, arg := range args {
		encoded[i], _ = json.Marshal(arg) // callers pass plain data
	}
	return fmt.Sprintf(format, encoded...)
}

// Eval returns the value of an expression, awaited.
func Eval[T any](t *Tab, expression string) T {
	raw, err := evaluate[[]byte](t, expression)
	var value T
	if err == nil && len(raw) > 0 {
		err = json.Unmarshal(raw, &value)
	}
	if err != nil {
		t.fail(fmt.Errorf("%.300s: %w", expression, err))
	}
	return value
}

// Run evaluates statements for their effect.
func (t *Tab) Run(statements string) { Eval[any](t, "(async () => {"+statements+"})()") }

// Until waits for an expression to be true in a page that has loaded, across navigations.
func (t *Tab) Until(expression string) {
	var err error
	for deadline := time.Now().Add(patience / 2); time.Now().Before(deadline); time.Sleep(10 * time.Millisecond) {
		var done bool
		done, err = evaluate[bool](t, `(async () => document.readyState === "complete" && Boolean(`+expression+"))()")
		if done {
			return
		}
	}
	address := Eval[string](t, "location.href")
	t.fail(fmt.Sprintf("never true: %s (%v) at %s; console: %q", expression, err, address, t.Errors()))
}

// Settled waits for the list of results to be complete.
func (t *Tab) Settled() { t.Until(`document.querySelector('[data-results][aria-busy="false"]')`) }
