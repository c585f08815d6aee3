package e2e

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"matrizoculta/internal/testkit"
)

const phoneWidth, phoneHeight = 360, 780

// slimToolbar is a GTK stylesheet. Without it, MiniBrowser's buttons keep its window wider than a phone.
const slimToolbar = "* { min-width: 0; margin: 0; padding: 0; }"

// webDriver is the address of a WebDriver server, or of a session on one.
type webDriver string

// startWebKit starts WebKit on a display of its own, until the test ends, and returns the session.
func startWebKit(t *testing.T) webDriver {
	t.Helper()
	for _, name := range []string{"WebKitWebDriver", "Xvfb"} {
		if _, err := exec.LookPath(name); err != nil {
			testkit.Lacks(t, "install WebKit's driver and Xvfb (Debian: apt install webkit2gtk-driver xvfb)")
		}
	}
	home, port := t.TempDir(), unusedPort(t)
	gtkSettings := filepath.Join(home, ".config", "gtk-3.0")
	if err := os.MkdirAll(gtkSettings, 0o700); err != nil {
		t.Fatal(err)
	}
	testkit.File(t, gtkSettings, "gtk.css", slimToolbar)

	cmd := program(t, "WebKitWebDriver", "--host=127.0.0.1", "--port="+port)
	// Nothing is inherited, so the browser finds no proxy, desktop or settings of the user's.
	cmd.Env = []string{
		"HOME=" + home,
		"DISPLAY=" + startDisplay(t),
		"NO_AT_BRIDGE=1",
		"WEBKIT_DISABLE_COMPOSITING_MODE=1",
	}
	keepRunning(t, cmd)

	driver := webDriver("http://127.0.0.1:" + port)
	if !eventually(func() bool { return driver.send(http.MethodGet, "/status", nil, nil) == nil }) {
		t.Fatal("WebKitWebDriver never answered")
	}
	var created struct{ SessionID string }
	if err := driver.send(http.MethodPost, "/session", fields{"capabilities": fields{}}, &created); err != nil {
		t.Fatal(err)
	}
	session := driver + webDriver("/session/"+created.SessionID)
	t.Cleanup(func() {
		if err := session.send(http.MethodDelete, "", nil, nil); err != nil {
			t.Error(err)
		}
	})
	size := fields{"width": phoneWidth, "height": phoneHeight}
	if err := session.send(http.MethodPost, "/window/rect", size, nil); err != nil {
		t.Fatal(err)
	}
	return session
}

// startDisplay starts an X server on the first free display, and returns its name.
func startDisplay(t *testing.T) string {
	t.Helper()
	cmd := program(t, "Xvfb", "-displayfd", "1", "-nolisten", "tcp")
	stdout, err := cmd.StdoutPipe()
	if err != nil {
		t.Fatal(err)
	}
	keepRunning(t, cmd)
	number, err := bufio.NewReader(stdout).ReadString('\n')
	if err != nil {
		t.Fatal("starting Xvfb:", err)
	}
	return ":" + strings.TrimSpace(number)
}

// program returns a command that outlasts the test's context, since cleanups still need it.
func program(t *testing.T, name string, args ...string) *exec.Cmd {
	t.Helper()
	return exec.CommandContext(context.WithoutCancel(t.Context()), name, args...)
}

// keepRunning starts a program, and ends it after the cleanups that are registered later.
func keepRunning(t *testing.T, cmd *exec.Cmd) {
	t.Helper()
	var stderr bytes.Buffer
	cmd.Stderr = &stderr // its children share the pipe, so Wait waits for them too
	cmd.WaitDelay = patience
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		_ = cmd.Process.Signal(syscall.SIGTERM) // a killed Xvfb would leave its socket behind
		_ = cmd.Wait()                          // it reports the signal
		if t.Failed() && stderr.Len() > 0 {
			t.Logf("%s said:\n%s", cmd.Path, &stderr)
		}
	})
}

func unusedPort(t *testing.T) string {
	t.Helper()
	listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	return strconv.Itoa(listener.Addr().(*net.TCPAddr).Port)
}

// eventually reports whether a condition comes to hold in time.
func eventually(holds func() bool) bool {
	for deadline := time.Now().Add(patience); time.Now().Before(deadline); time.Sleep(20 * time.Millisecond) {
		if holds() {
			return true
		}
	}
	return false
}

// fields is a JSON object.
type fields = map[string]any

// send runs a command, and decodes its value into result unless that is nil.
func (d webDriver) send(method, path string, parameters fields, result any) error {
	var body bytes.Buffer
	if parameters != nil {
		if err := json.NewEncoder(&body).Encode(parameters); err != nil {
			return err
		}
	}
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, method, string(d)+path, &body)
	if err != nil {
		return err
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()

	var reply struct{ Value json.RawMessage }
	if err := json.NewDecoder(response.Body).Decode(&reply); err != nil {
		return err
	}
	if response.StatusCode != http.StatusOK {
		return fmt.Errorf("%s %s: %s", method, path, reply.Value)
	}
	if result == nil {
		return nil
	}
	return json.Unmarshal(reply.Value, result)
}
