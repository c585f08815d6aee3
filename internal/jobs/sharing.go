package jobs

import (
	"context"
	"fmt"
	"runtime/debug"
	"time"
)

// GracePeriod is how long a job goes on with nobody waiting for it, unless other work needs its lane.
// A click ends one request and starts another, which often wants the same job.
const GracePeriod = 2 * time.Second

const meanwhileEvery = 20 * time.Millisecond

// sharedRun is a job under way, for any number of requests.
type sharedRun struct {
	lane   Lane
	cancel context.CancelFunc
	// waiters and expiry are guarded by the gate's mutex.
	waiters int
	expiry  *time.Timer
	// The rest may be read once done is closed.
	done     chan struct{}
	result   result
	panicked string
}

// share returns a job's result, from a run that is started unless one is under way. Its only error is ctx's.
func (g *Gate) share(ctx context.Context, j job, meanwhile func()) (result, error) {
	if err := ctx.Err(); err != nil {
		return result{}, err
	}
	run := g.join(j)
	defer g.leave(j.key, run)
	for {
		select {
		case <-run.done:
			if run.panicked != "" {
				panic(run.panicked)
			}
			return run.result, nil
		case <-ctx.Done():
			return result{}, ctx.Err()
		case <-time.After(meanwhileEvery):
			meanwhile()
		}
	}
}

func (g *Gate) join(j job) *sharedRun {
	g.mu.Lock()
	defer g.mu.Unlock()
	run := g.runs[j.key]
	if run == nil {
		run = g.start(j)
		g.runs[j.key] = run
	}
	run.waiters++
	if run.expiry != nil {
		run.expiry.Stop()
	}
	return run
}

func (g *Gate) start(j job) *sharedRun {
	ctx, cancel := context.WithCancel(context.Background())
	run := &sharedRun{lane: j.lane, cancel: cancel, done: make(chan struct{})}
	go func() {
		defer close(run.done)
		defer func() {
			if cause := recover(); cause != nil { // it becomes the requests', which a server survives
				run.panicked = fmt.Sprintf("%v\n%s", cause, debug.Stack())
			}
			g.mu.Lock()
			defer g.mu.Unlock()
			g.end(j.key, run)
		}()
		// This fails only once nobody is waiting.
		_ = g.InTurn(ctx, j.lane, func() error {
			run.result = j.run(ctx)
			return nil
		})
	}()
	return run
}

func (g *Gate) leave(k key, run *sharedRun) {
	g.mu.Lock()
	defer g.mu.Unlock()
	run.waiters--
	switch {
	case run.waiters > 0 || g.runs[k] != run:
	case g.queued[run.lane] > 1:
		g.end(k, run)
	default:
		run.expiry = time.AfterFunc(GracePeriod, func() {
			g.mu.Lock()
			defer g.mu.Unlock()
			g.endAbandoned(run.lane)
		})
	}
}

// endAbandoned ends the runs in a lane for which nobody is waiting. Like end, it needs the mutex held.
func (g *Gate) endAbandoned(lane Lane) {
	for k, run := range g.runs {
		if run.lane == lane && run.waiters == 0 {
			g.end(k, run)
		}
	}
}

func (g *Gate) end(k key, run *sharedRun) {
	run.cancel()
	if g.runs[k] == run {
		delete(g.runs, k)
	}
}
