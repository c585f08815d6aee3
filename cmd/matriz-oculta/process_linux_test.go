package main

import (
	"bufio"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"

	"golang.org/x/sys/unix"

	"matrizoculta/internal/testkit"
)

// process is the built program, serving on loopback.
type process struct {
	*exec.Cmd
	site string
}

func launch(t testing.TB, command ...string) process {
	t.Helper()
	p := process{Cmd: exec.CommandContext(t.Context(), command[0], command[1:]...)}
	out, err := p.StdoutPipe()
	if err == nil {
		err = p.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = p.Wait() }) // the test's context has killed it
	line, _ := bufio.NewReader(out).ReadString('\n')
	p.site = regexp.MustCompile(`http://\S+`).FindString(line)
	if p.site == "" {
		t.Fatalf("it printed %q", line)
	}
	return p
}

func (p process) addr() string { return strings.TrimPrefix(p.site, "http://") }

func TestAcknowledgedGuessesSurviveAKill(t *testing.T) {
	program, data := build(t), t.TempDir()
	server := launch(t, program, "--addr", "127.0.0.1:0", "--data", data)
	host := testkit.OpenRoom(t, server.site)
	host.Start("filmes")

	// Each student counts up, and the server dies in the thick of it.
	students, acknowledged := make([]*testkit.Visitor, 8), make([]int, 8)
	var total atomic.Int64
	var class sync.WaitGroup
	for k := range students {
		students[k] = host.Seat(fmt.Sprint("Student ", k))
	}
	page := students[0].Get("").Body
	for k, student := range students {
		class.Go(func() {
			for n := 1; n < 1000; n++ {
				if student.Post("/palpites", testkit.Form(page, strconv.Itoa(n))).Status != http.StatusSeeOther {
					return
				}
				acknowledged[k] = n
				if total.Add(1) == 200 {
					_ = server.Process.Kill()
				}
			}
		})
	}
	class.Wait()
	_ = server.Wait()

	again := launch(t, program, "--addr", server.addr(), "--data", data)
	for k, student := range students {
		for name, values := range testkit.Form(student.Get("").Want(http.StatusOK, "Rodada 1").Body, "") {
			if saved, _ := strconv.Atoi(values[0]); name != "rodada" && saved < acknowledged[k] {
				t.Fatalf("student %d was told that %d was saved, and has %d", k, acknowledged[k], saved)
			}
		}
	}
	host.Reveal()

	defer students[0].Listen("").Close()
	if err := again.Process.Signal(syscall.SIGTERM); err != nil || again.Wait() != nil {
		t.Errorf("with a stream open, it did not stop cleanly: %v", again.ProcessState)
	}
}

func TestAFullDiskAcknowledgesNothing(t *testing.T) {
	program, data := build(t), t.TempDir()
	server := launch(t, program, "--addr", "127.0.0.1:0", "--data", data)
	host := testkit.OpenRoom(t, server.site)
	host.Start("filmes")
	ana := host.Seat("Ana")
	page := ana.Get("").Body
	ana.Post("/palpites", testkit.Form(page, "1")).Want(http.StatusSeeOther)
	if err := unix.Prlimit(server.Process.Pid, unix.RLIMIT_FSIZE, &unix.Rlimit{}, nil); err != nil {
		t.Fatal(err)
	}
	ana.Post("/palpites", testkit.Form(page, "2")).Want(http.StatusServiceUnavailable, "disco do servidor")
	host.Get("/painel").Want(http.StatusOK, "Já terminaram: 1 de 1")
	_ = server.Process.Kill()
	_ = server.Wait()

	launch(t, program, "--addr", server.addr(), "--data", data)
	if saved, want := testkit.Form(ana.Get("").Body, ""), testkit.Form(page, "1"); saved.Encode() != want.Encode() {
		t.Errorf("saved %v, acknowledged %v", saved, want)
	}
}

func TestNoPythonOutlivesTheProgram(t *testing.T) {
	program, python := build(t), testkit.Python(t)
	for name, end := range map[string]func(*os.Process){
		"the time limit": func(*os.Process) {},
		"an interrupt":   func(p *os.Process) { _ = p.Signal(os.Interrupt) },
		"a kill":         func(p *os.Process) { _ = p.Kill() },
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			solution := testkit.File(t, t.TempDir(), "equipe.py", `
import os, subprocess
def principal(o, m):
    if o.shape == (8, 6):
        print(os.getpid(), subprocess.Popen(["sleep", "600"]).pid)
        while True: pass`)
			cmd := exec.CommandContext(t.Context(), program, "tournament", "--python", python, "--solution", solution)
			printed, err := cmd.StderrPipe()
			if err != nil || cmd.Start() != nil {
				t.Fatal(err)
			}
			pids := make([]int, 2)
			if _, err := fmt.Fscan(printed, &pids[0], &pids[1]); err != nil {
				t.Fatal(err)
			}
			end(cmd.Process)
			_, _ = io.Copy(io.Discard, printed) // until every process that shares it has gone
			_ = cmd.Wait()
			for _, pid := range pids {
				if line, _ := os.ReadFile(fmt.Sprintf("/proc/%d/cmdline", pid)); len(line) > 0 {
					t.Errorf("process %d is still there", pid)
				}
			}
		})
	}
}
