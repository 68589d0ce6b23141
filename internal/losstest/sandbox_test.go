// Package losstest holds the guards to what commands really do. It runs each one, in a sandbox, and
// looks at what is gone.
package losstest

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/rba/rba/internal/claudetest"
	"github.com/rba/rba/internal/pwshtest"
)

// These paths exist only in the sandbox.
const (
	home     = "/home/dev"
	project  = home + "/app"
	testdata = "/home/testdata"
	// smallDisk holds a megabyte.
	smallDisk = "/home/small"
	// pwsh is there if the machine has it.
	pwshPrefix = "/home/pwsh"
	pwsh       = pwshPrefix + "/bin/pwsh"
	// marker is the test's own executable, whose presence shows that this is the sandbox.
	marker = "/home/rba-losstest"
)

// inSandbox reports whether the test is in the sandbox. If not, it runs the test again in there, with
// no network, an empty /home and /tmp, and all else read-only.
func inSandbox(t *testing.T) bool {
	t.Helper()
	if os.Args[0] == marker {
		return true
	}
	t.Parallel()
	self, err := os.Executable()
	check(t, err)
	data, err := filepath.Abs("../../testdata")
	check(t, err)
	_, err = os.ReadDir(data) // so that go test does not repeat a cached pass after a case has changed
	check(t, err)
	sandbox := []string{
		"--ro-bind", "/", "/", "--dev", "/dev", "--proc", "/proc", "--tmpfs", "/tmp", "--tmpfs", "/home",
		"--size", "1048576", "--tmpfs", smallDisk, "--ro-bind", self, marker, "--ro-bind", data, testdata, "--chdir", "/home",
		"--unshare-net", "--unshare-pid", "--unshare-ipc", "--cap-drop", "ALL", "--die-with-parent",
	}
	if real := os.Getenv("RBA_TEST_PWSH"); real != "" {
		sandbox = append(sandbox, "--ro-bind", filepath.Dir(filepath.Dir(real)), pwshPrefix)
	}
	if out, err := exec.Command("bwrap", append(sandbox, "true")...).CombinedOutput(); err != nil {
		claudetest.Skip(t, "bubblewrap does not run here: "+err.Error()+" "+string(out))
	}
	flags := []string{marker, "-test.v", "-test.run=^" + t.Name() + "$", "-seed=" + *seed, "-lines=" + *lines, "-cases=" + *cases}
	cmd := exec.CommandContext(t.Context(), "bwrap", append(sandbox, flags...)...)
	cmd.Env = []string{"HOME=" + home, "PATH=/usr/bin:/bin:" + claudetest.Path(), "GIT_CONFIG_NOSYSTEM=1", "LC_ALL=C.UTF-8"}
	cmd.Env = append(cmd.Env, pwshtest.Quiet()...)
	out, err := cmd.CombinedOutput()
	if t.Logf("%s", out); err != nil {
		t.Fatal(err)
	}
	return false
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
