//go:build unix

package check

import (
	"os/exec"
	"syscall"
)

// killGroupOnCancel makes a timeout end all that the command has started.
func killGroupOnCancel(cmd *exec.Cmd) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
}
