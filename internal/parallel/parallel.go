// Package parallel spreads independent jobs over the processors.
package parallel

import (
	"fmt"
	"runtime"
	"runtime/debug"
	"sync"
	"sync/atomic"
)

// For calls job for each k from 0 to n − 1 and returns when all are done. A job's
// panic becomes the caller's, so that a server can survive it.
func For(n int, job func(k int)) { spread(n, runtime.GOMAXPROCS(0), job) }

// AtOnce is like [For], but starts every job at once, so that a few long ones advance together.
func AtOnce(n int, job func(k int)) { spread(n, n, job) }

func spread(n, workerCount int, job func(k int)) {
	var next atomic.Int64
	var panicked atomic.Value
	var workers sync.WaitGroup
	for range min(n, workerCount) {
		workers.Go(func() {
			defer func() {
				if cause := recover(); cause != nil {
					panicked.Store(fmt.Sprintf("%v\n%s", cause, debug.Stack()))
				}
			}()
			for k := int(next.Add(1)) - 1; k < n; k = int(next.Add(1)) - 1 {
				job(k)
			}
		})
	}
	workers.Wait()
	if cause := panicked.Load(); cause != nil {
		panic(cause)
	}
}
