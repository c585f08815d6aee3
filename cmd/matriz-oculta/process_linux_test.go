package main

import (
	"bufio"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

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
	if p.site = regexp.MustCompile(`http://\S+`).FindString(line); p.site == "" {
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
			for n := 1; n < 1000 && student.Post("/palpites", testkit.Form(page, strconv.Itoa(n))).Status == http.StatusSeeOther; n++ {
				if acknowledged[k] = n; total.Add(1) == 200 {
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
	server := launch(t, "sh", "-c", `ulimit -f 600 && exec "$0" --addr 127.0.0.1:0 --data "$1"`, program, data)
	host := testkit.OpenRoom(t, server.site)
	host.Start("filmes")
	ana := host.Seat("Ana")
	page, last := ana.Get("").Body, 0
	for ; last < 500; last++ {
		if reply := ana.Post("/palpites", testkit.Form(page, strconv.Itoa(last+1))); reply.Status != http.StatusSeeOther {
			reply.Want(http.StatusServiceUnavailable, "disco do servidor")
			break
		}
	}
	if last == 0 || last == 500 {
		t.Fatalf("the disk filled after %d answers", last)
	}
	host.Get("/painel").Want(http.StatusOK, "Respostas: 1 de 1")
	_ = server.Process.Kill()
	_ = server.Wait()

	launch(t, program, "--addr", server.addr(), "--data", data)
	if saved, want := testkit.Form(ana.Get("").Body, ""), testkit.Form(page, strconv.Itoa(last)); saved.Encode() != want.Encode() {
		t.Errorf("saved %v, acknowledged %v", saved, want)
	}
}

// each does job for every one of n students, a few at a time.
func each(n int, job func(k int)) {
	var next atomic.Int64
	var workers sync.WaitGroup
	for range 32 {
		workers.Go(func() {
			for k := int(next.Add(1)) - 1; k < n; k = int(next.Add(1)) - 1 {
				job(k)
			}
		})
	}
	workers.Wait()
}

// BenchmarkRoom plays a round with a stream open for every seat and for the
// host. The students share the two processors with the server.
func BenchmarkRoom(b *testing.B) {
	program := build(b)
	for _, seats := range []int{200, 2000} {
		b.Run("seats="+strconv.Itoa(seats), func(b *testing.B) {
			server := launch(b, program, "--addr", "127.0.0.1:0", "--data", b.TempDir())
			host := testkit.OpenRoom(b, server.site)
			hostStream := host.Listen("")
			go func() { _, _ = hostStream.Until("never") }()
			students, streams := make([]*testkit.Visitor, seats), make([]*testkit.Stream, seats)
			each(seats, func(k int) { students[k] = host.Seat(fmt.Sprint("Student ", k)) })
			for k, student := range students {
				streams[k] = student.Listen("")
			}
			reach := func(part string) {
				each(seats, func(k int) {
					if _, err := streams[k].Until(part); err != nil {
						b.Error(err)
					}
				})
			}
			timed := func(step func()) float64 {
				start := time.Now()
				step()
				return float64(time.Since(start).Milliseconds())
			}

			var starting, answering, revealing float64 // the worst of the rounds
			for b.Loop() {
				starting = max(starting, timed(func() { host.Start("tabuada"); reach(`id="send"`) }))
				page := students[0].Get("").Body
				forms := make([]url.Values, 50)
				for k := range forms {
					forms[k] = testkit.Form(page, strconv.Itoa(k))
				}
				answering = max(answering, timed(func() {
					each(seats, func(k int) { students[k].Post("/palpites", forms[k%len(forms)]).Want(http.StatusSeeOther) })
				}))
				revealing = max(revealing, timed(func() { host.Reveal(); reach(`id="outcome"`) }))
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(starting, "start-ms")
			b.ReportMetric(answering, "answers-ms")
			b.ReportMetric(revealing, "reveal-ms")
			b.ReportMetric(float64(seats*b.N+1-strings.Count(host.Get("/resultados.csv").Body, "\n")), "lost")
			b.ReportMetric(peakMegabytes(b, server.Process.Pid), "peak-MB")
		})
	}
}

func peakMegabytes(b *testing.B, pid int) float64 {
	b.Helper()
	status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid))
	if err != nil {
		b.Fatal(err)
	}
	kibibytes, _ := strconv.ParseFloat(string(regexp.MustCompile(`VmHWM:\s*(\d+)`).FindSubmatch(status)[1]), 64)
	return kibibytes * 1024 / 1e6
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
			cmd := exec.CommandContext(t.Context(), program, "tournament", "--python", python, "--solution", testkit.File(t, t.TempDir(), "equipe.py", `
import os, subprocess
def principal(o, m):
    if o.shape == (8, 6):
        print(os.getpid(), subprocess.Popen(["sleep", "600"]).pid)
        while True: pass`))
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
