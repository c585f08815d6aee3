package main

import (
	"os"
	"runtime"
	"runtime/debug"
)

// tuneGC lets garbage grow to a third of the memory in use, where Go's default is all
// of it, so that a full hall or a crowd of visitors fits a small server. A memory limit would
// do that for one size of class only, and stall a larger one.
//
// At that pace an idle server's small heap would be collected all the time. A ballast,
// which is never touched and so takes no real memory, keeps it as rare as it was.
func tuneGC() (restore func()) {
	if os.Getenv("GOGC") != "" {
		return func() {}
	}
	ballast := make([]byte, 40<<20)
	before := debug.SetGCPercent(33)
	return func() {
		debug.SetGCPercent(before)
		runtime.KeepAlive(ballast)
	}
}

// limitMemory has the collector work harder near 2 GB, within which the largest files then fit.
func limitMemory() {
	if os.Getenv("GOMEMLIMIT") == "" {
		debug.SetMemoryLimit(1500 << 20)
	}
}
