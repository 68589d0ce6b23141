package trial

import "os/exec"

// ownGroup returns the function that kills a command. On Windows its children live on.
func ownGroup(cmd *exec.Cmd) (kill func() error) {
	return func() error { return cmd.Process.Kill() }
}
