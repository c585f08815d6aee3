package teamcode

import (
	"context"
	"os/exec"
	"strconv"
)

func setProcessGroup(*exec.Cmd) {}

// killGroup ends the whole tree: the py launcher runs Python as its child.
func killGroup(process *exec.Cmd) {
	pid := strconv.Itoa(process.Process.Pid)
	taskkill := exec.CommandContext(context.Background(), "taskkill", "/F", "/T", "/PID", pid)
	_ = taskkill.Run()         // it may have ended by itself
	_ = process.Process.Kill() // a school's computer may not allow taskkill
}
