//go:build unix

package trial

import (
	"os/exec"
	"syscall"
)

// ownGroup starts a command in a session of its own, away from the terminal, and returns the
// function that kills all in it.
func ownGroup(cmd *exec.Cmd) (kill func() error) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	return func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
}
