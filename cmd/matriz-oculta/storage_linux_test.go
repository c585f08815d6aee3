package main

import (
	"fmt"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"
	"time"

	"matrizoculta/internal/sqlite"
	"matrizoculta/internal/testkit"
)

// listCopy lists what is in a copy of the database's one file, as a backup would have it.
func listCopy(t *testing.T, data string) string {
	t.Helper()
	content, err := os.ReadFile(filepath.Join(data, sqlite.FileName))
	if err != nil {
		t.Fatal(err)
	}
	backup := t.TempDir()
	testkit.File(t, backup, sqlite.FileName, string(content))
	return succeed(t, "storage", "--data", backup)
}

func TestOneFileHoldsEverythingRunningOrNot(t *testing.T) {
	data := t.TempDir()
	server := launch(t, build(t), "--addr", "127.0.0.1:0", "--data", data)
	first := testkit.OpenRoom(t, server.site)
	for deadline := time.Now().Add(testkit.Patience); ; time.Sleep(20 * time.Millisecond) {
		if log, err := os.Stat(filepath.Join(data, sqlite.FileName+"-wal")); err == nil && log.Size() == 0 {
			break
		} else if time.Now().After(deadline) {
			t.Fatal("the log was never emptied")
		}
	}
	if list := listCopy(t, data); !strings.Contains(list, first.Code) {
		t.Errorf("while it runs: %s", list)
	}

	second := testkit.OpenRoom(t, server.site)
	if err := server.Process.Signal(syscall.SIGHUP); err != nil || server.Wait() != nil {
		t.Errorf("it did not stop cleanly: %v", server.ProcessState)
	}
	if list := listCopy(t, data); !strings.Contains(list, second.Code) {
		t.Errorf("after the terminal was closed: %s", list)
	}
}

func TestASecondProgramIsToldWhereTheFirstIs(t *testing.T) {
	program, data := build(t), t.TempDir()
	first := launch(t, program, "--addr", "127.0.0.1:0", "--data", data)
	host := testkit.OpenRoom(t, first.site)
	for _, args := range [][]string{{"serve", "--addr", "127.0.0.1:0"}, {"storage", "delete", host.Code}} {
		_, err := command(t, "", append(args, "--data", data)...)
		want := fmt.Sprintf("%s (process %d)", first.site, first.Process.Pid)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: err = %v", args[0], err)
		}
	}
	if list := succeed(t, "storage", "--data", data); !strings.Contains(list, host.Code) {
		t.Errorf("list: %s", list)
	}

	_ = first.Process.Kill() // which leaves no lock behind
	_ = first.Wait()
	launch(t, program, "--addr", first.addr(), "--data", data)
	host.Get("/painel").Want(http.StatusOK)
}

func TestTheOperatorFreesWhatAVisitorStored(t *testing.T) {
	program, data := build(t), t.TempDir()
	server := launch(t, program, "--addr", "127.0.0.1:0", "--data", data)
	hoarder, other := testkit.NewVisitor(t, server.site, ""), testkit.NewVisitor(t, server.site, "")
	large := hoarder.AddTable("1,2,3\n4,5,6\n7,8,0" + strings.Repeat("\n", 1_000_000))
	second, kept := hoarder.AddTable("1,2\n3,4"), other.AddTable("5,6\n7,8")
	host, unwanted := testkit.OpenRoomOn(t, server.site, large), testkit.OpenRoom(t, server.site)
	host.Start("tabela")
	host.Seat("Ana").Post("/palpites", url.Values{"rodada": {"1"}}).Want(http.StatusSeeOther)
	_ = server.Process.Signal(os.Interrupt)
	_ = server.Wait()

	list := succeed(t, "storage", "--data", data)
	visitor := regexp.MustCompile(`(?m)^(\w+) +` + large + ` +1\.00 +3x3`).FindStringSubmatch(list)
	if visitor == nil {
		t.Fatalf("list: %s", list)
	}
	if _, err := command(t, "", "storage", "delete", kept, "nobody", "--data", data); err == nil {
		t.Error("a wrong name was taken")
	}
	succeed(t, "storage", "--data", data, "delete", visitor[1], unwanted.Code)
	list = succeed(t, "storage", "--data", data)
	listed := map[string]bool{large: false, second: false, unwanted.Code: false, kept: true, host.Code: true}
	for name, want := range listed {
		if strings.Contains(list, name) != want {
			t.Errorf("%s is listed: %v\n%s", name, !want, list)
		}
	}
	if file, err := os.Stat(filepath.Join(data, sqlite.FileName)); err != nil || file.Size() > 500_000 {
		t.Errorf("the file did not shrink: %v", err)
	}
	launch(t, program, "--addr", server.addr(), "--data", data)
	host.Get("/painel").Want(http.StatusOK, "a apagou", "Ana")
}
