package webdriver

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"net"
	"net/http"
	"os/exec"
	"strconv"
	"strings"
	"testing"

	"relnotes/internal/harness"
)

// WebKit starts WebKitGTK's own browser through its driver. It has no headless mode, so it gets a display of its own.
func WebKit(t testing.TB) *Browser {
	t.Helper()
	for _, name := range []string{"WebKitWebDriver", "Xvfb"} {
		_, err := exec.LookPath(name)
		harness.Need(t, err == nil, name+" on PATH")
	}
	_, environment := home(t, "DISPLAY="+display(t), "WEBKIT_DISABLE_COMPOSITING_MODE=1", "NO_AT_BRIDGE=1")
	port := freePort(t)
	driver := exec.Command("WebKitWebDriver", "--port="+port)
	driver.Env = environment
	start(t, driver)

	sessions := "http://127.0.0.1:" + port + "/session"
	var session struct{ SessionID string }
	err := eventually(func() error {
		value, err := request(http.MethodPost, sessions, parameters{"capabilities": parameters{}})
		if err != nil {
			return err
		}
		return json.Unmarshal(value, &session)
	})
	if err != nil {
		t.Fatal("WebKit did not start: ", err)
	}
	own := sessions + "/" + session.SessionID
	t.Cleanup(func() { _, _ = request(http.MethodDelete, own, parameters{}) })
	return &Browser{t, func(c command, p parameters) (json.RawMessage, error) {
		return request(http.MethodPost, own+c.path, p)
	}}
}

// display starts an X server, and returns its name.
func display(t testing.TB) string {
	t.Helper()
	server := exec.Command("Xvfb", "-displayfd", "1", "-screen", "0", "1280x1000x24", "-nolisten", "tcp")
	output, err := server.StdoutPipe()
	if err != nil {
		t.Fatal(err)
	}
	start(t, server)
	number, err := bufio.NewReader(output).ReadString('\n')
	if err != nil {
		t.Fatal("Xvfb did not start: ", err)
	}
	return ":" + strings.TrimSpace(number)
}

func freePort(t testing.TB) string {
	t.Helper()
	listener, err := net.ListenTCP("tcp", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)})
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = listener.Close() }()
	return strconv.Itoa(listener.Addr().(*net.TCPAddr).Port)
}

func request(method, url string, p parameters) (json.RawMessage, error) {
	body, _ := json.Marshal(p) // callers pass plain data
	asked, err := http.NewRequest(method, url, bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	response, err := (&http.Client{Timeout: patience}).Do(asked)
	if err != nil {
		return nil, err
	}
	defer func() { _ = response.Body.Close() }()
	var answer struct{ Value json.RawMessage }
	err = json.NewDecoder(response.Body).Decode(&answer)
	if err == nil && response.StatusCode != http.StatusOK {
		return nil, fmt.Errorf("%s: %s", url, answer.Value)
	}
	return answer.Value, err
}
