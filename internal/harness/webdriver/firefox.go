package webdriver

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"relnotes/internal/harness"
)

// firefoxSettings lets Firefox choose its own port, and keeps its background services from looking for their hosts.
const firefoxSettings = `user_pref("marionette.port", 0);
user_pref("network.dns.disabled", true);
user_pref("network.captive-portal-service.enabled", false);
user_pref("network.connectivity-service.enabled", false);
user_pref("network.proxy.type", 0);
`

// Firefox starts a headless Firefox. It speaks Marionette, which is built in, as Debian has no geckodriver.
func Firefox(t testing.TB) *Browser {
	t.Helper()
	path, err := exec.LookPath("firefox-esr")
	if err != nil {
		path, err = exec.LookPath("firefox")
	}
	harness.Need(t, err == nil, "Firefox")
	profile, environment := home(t, "MOZ_HEADLESS_WIDTH=1280", "MOZ_HEADLESS_HEIGHT=900")
	err = os.WriteFile(filepath.Join(profile, "user.js"), []byte(firefoxSettings), 0o600)
	if err != nil {
		t.Fatal(err)
	}
	program := exec.Command(path, "--headless", "--marionette", "--no-remote", "--profile", profile)
	program.Env = environment
	start(t, program)

	var wire *marionette
	err = eventually(func() (err error) {
		wire, err = dialMarionette(profile)
		return err
	})
	if err != nil {
		t.Fatal("Firefox did not start: ", err)
	}
	t.Cleanup(func() { _ = wire.connection.Close() })
	browser := &Browser{t, wire.send}
	browser.do(command{name: "WebDriver:NewSession"}, parameters{})
	return browser
}

// marionette exchanges messages of JSON, each after its length and a colon.
type marionette struct {
	connection net.Conn
	reader     *bufio.Reader
	sent       int
}

func dialMarionette(profile string) (*marionette, error) {
	port, err := os.ReadFile(filepath.Join(profile, "MarionetteActivePort"))
	if err != nil {
		return nil, err
	}
	connection, err := net.Dial("tcp", "127.0.0.1:"+strings.TrimSpace(string(port)))
	if err != nil {
		return nil, err
	}
	wire := &marionette{connection: connection, reader: bufio.NewReader(connection)}
	var greeting any
	return wire, wire.receive(&greeting)
}

func (m *marionette) receive(message any) error {
	_ = m.connection.SetReadDeadline(time.Now().Add(patience))
	var length int64
	_, err := fmt.Fscanf(m.reader, "%d:", &length)
	if err != nil {
		return err
	}
	data, err := io.ReadAll(io.LimitReader(m.reader, length))
	if err != nil {
		return err
	}
	return json.Unmarshal(data, message)
}

func (m *marionette) send(c command, p parameters) (json.RawMessage, error) {
	const isCommand = 0
	m.sent++
	data, _ := json.Marshal([]any{isCommand, m.sent, c.name, p}) // callers pass plain data
	_, err := fmt.Fprintf(m.connection, "%d:%s", len(data), data)
	if err != nil {
		return nil, err
	}
	var failure *struct{ Message string }
	var result struct{ Value json.RawMessage }
	// An answer is its type, its command's number, an error and a result.
	err = m.receive(&[]any{new(int), new(int), &failure, &result})
	if failure != nil {
		return nil, fmt.Errorf("%s: %s", c.name, failure.Message)
	}
	return result.Value, err
}
