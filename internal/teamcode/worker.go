package teamcode

import (
	"bufio"
	"context"
	_ "embed"
	"encoding/binary"
	"encoding/json"
	"io"
	"math"
	"os/exec"
	"regexp"
	"runtime"
	"time"

	"matrizoculta/internal/i18n"
	"matrizoculta/internal/matrix"
	"matrizoculta/internal/matrixfile"
)

//go:embed runner.py
var runner string

// worker is a Python process that has the team's file loaded.
type worker struct {
	process  *exec.Cmd
	requests io.Writer
	replies  *bufio.Reader
}

func failure(cause string, args i18n.Args) error {
	return &i18n.Error{ID: "solution." + cause, Args: args}
}

// timeout is a failure that may only mean that the computer was busy.
type timeout struct{ error }

func (timeout) Timeout() bool   { return true }
func (t timeout) Unwrap() error { return t.error }

// findPython returns the interpreter that was asked for, or else the usual one.
func findPython(asked string) (string, error) {
	names := []string{"python3", "python"}
	if runtime.GOOS == "windows" { // there python3, and often python, only opens the Store
		names = []string{"py", "python"}
	}
	if asked != "" {
		names = []string{asked}
	}
	for _, name := range names {
		if path, err := exec.LookPath(name); err == nil {
			return path, nil
		}
	}
	return "", failure("no-python", nil)
}

func startWorker(ctx context.Context, python, file string, printed io.Writer) (*worker, error) {
	python, err := findPython(python)
	if err != nil {
		return nil, err
	}
	// It outlives the request that started it, and is ended by stop.
	w := &worker{process: exec.CommandContext(context.WithoutCancel(ctx), python, "-B", "-c", runner, file)}
	w.process.Stderr, w.process.WaitDelay = printed, time.Second
	setProcessGroup(w.process)
	w.requests, err = w.process.StdinPipe()
	if err != nil {
		return nil, err
	}
	replies, err := w.process.StdoutPipe()
	if err != nil {
		return nil, err
	}
	w.replies = bufio.NewReader(replies)
	if err := w.process.Start(); err != nil {
		return nil, failure("no-python", nil)
	}
	if _, err := w.roundTrip(ctx, LoadLimit, "slow-load", nil, nil); err != nil {
		w.stop()
		return nil, err
	}
	return w, nil
}

func (w *worker) stop() {
	killGroup(w.process)
	_ = w.process.Wait() // it was killed, and says so
}

// outcome is how an exchange with the process went. If it is not still alive, the worker must be stopped.
type outcome struct {
	took  time.Duration
	alive bool
}

// complete has the function fill a matrix.
func (w *worker) complete(ctx context.Context, observed matrix.Matrix) (matrix.Matrix, outcome, error) {
	shape := []int64{int64(observed.Rows()), int64(observed.Cols())}
	request, _ := binary.Append(nil, binary.LittleEndian, shape) // slices of numbers always encode
	request, _ = binary.Append(request, binary.LittleEndian, observed.Entries())
	completed := observed.Clone()

	// The function's own time is measured inside; the margin is for the pipes.
	margin := 200*time.Millisecond + time.Duration(len(request))*50*time.Nanosecond
	o, err := w.roundTrip(ctx, TimeLimit+margin, "slow", request, completed.Entries())
	if err != nil {
		return completed, o, err
	}
	if o.took > TimeLimit {
		return completed, o, timeout{failure("slow", i18n.Args{"Seconds": TimeLimit.Seconds()})}
	}
	for c, x := range completed.All() {
		if !(math.Abs(x) <= matrixfile.MaxMagnitude) {
			return completed, o, failure(whyNotFinite(observed, c), i18n.Args{"Row": c.Row + 1, "Col": c.Col + 1})
		}
	}
	return completed, o, nil
}

// whyNotFinite names the likeliest reason for a result's NaN at c.
func whyNotFinite(observed matrix.Matrix, c matrix.Cell) string {
	switch {
	case observed.BlankCol(c.Col) && observed.Rows() > 1:
		return "empty-column"
	case observed.BlankRow(c.Row) && observed.Cols() > 1:
		return "empty-row"
	default:
		return "not-finite"
	}
}

// roundTrip sends a request and reads the reply, killing the process if that takes too long.
func (w *worker) roundTrip(
	ctx context.Context, limit time.Duration, whenSlow string, request []byte, numbers []float64,
) (outcome, error) {
	timed, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	cancelKill := context.AfterFunc(timed, func() { killGroup(w.process) })

	var reply struct {
		Cause   string
		Details i18n.Args
		Seconds float64
	}
	_, _ = w.requests.Write(request) // if it has died, the reply is missing too
	line, err := w.replies.ReadBytes('\n')
	if err == nil {
		err = json.Unmarshal(line, &reply)
	}
	if err == nil && reply.Cause == "" {
		err = binary.Read(w.replies, binary.LittleEndian, numbers)
	}

	switch killed := !cancelKill(); {
	case killed && ctx.Err() != nil:
		return outcome{}, ctx.Err()
	case killed:
		return outcome{took: limit}, timeout{failure(whenSlow, i18n.Args{"Seconds": int(limit.Seconds())})}
	case err != nil:
		return outcome{}, failure("crash", nil)
	case reply.Cause != "":
		if text, ok := reply.Details["Text"].(string); ok {
			reply.Details["Text"] = sanitize(text)
		}
		return outcome{alive: true}, failure(reply.Cause, reply.Details)
	default:
		return outcome{took: time.Duration(reply.Seconds * float64(time.Second)), alive: true}, nil
	}
}

var (
	quotedFolders = regexp.MustCompile(`(['"(])(?:[A-Za-z]:)?[\\/][^'")]*[\\/]`)
	folders       = regexp.MustCompile(`(?:\b[A-Za-z]:)?[\\/](?:[^\s\\/]+[\\/]+)+`)
)

// sanitize puts Python's words on one short line, without the folders of this computer.
func sanitize(text string) string {
	return i18n.Quote(folders.ReplaceAllString(quotedFolders.ReplaceAllString(text, "$1"), ""), 300)
}
