package check

import (
	"os/exec"
	"strconv"
)

// killGroupOnCancel makes a timeout end all that the command has started.
func killGroupOnCancel(cmd *exec.Cmd) {
	cmd.Cancel = func() error {
		return exec.Command("taskkill", "/T", "/F", "/PID", strconv.Itoa(cmd.Process.Pid)).Run()
	}
}
