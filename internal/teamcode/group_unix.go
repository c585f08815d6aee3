//go:build unix

package teamcode

import (
	"os/exec"
	"syscall"
)

// setProcessGroup lets killGroup reach whatever the process starts.
func setProcessGroup(process *exec.Cmd) { process.SysProcAttr = &syscall.SysProcAttr{Setpgid: true} }

func killGroup(process *exec.Cmd) {
	_ = syscall.Kill(-process.Process.Pid, syscall.SIGKILL) // it may have ended by itself
}
