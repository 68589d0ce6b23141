// Package pwshtest runs the real PowerShell for tests. The variable RBA_TEST_PWSH names it.
package pwshtest

import (
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/rba/rba/internal/claudetest"
)

// Path returns the path of pwsh, and skips the test without one.
func Path(t *testing.T) string {
	t.Helper()
	path := os.Getenv("RBA_TEST_PWSH")
	if path == "" {
		claudetest.Skip(t, "RBA_TEST_PWSH does not name pwsh")
	}
	return path
}

// Quiet is the environment that keeps pwsh off the network.
func Quiet() []string {
	return []string{"POWERSHELL_TELEMETRY_OPTOUT=1", "POWERSHELL_UPDATECHECK=Off", "DOTNET_CLI_TELEMETRY_OPTOUT=1"}
}

// Output runs pwsh with a home of its own, and returns what it prints.
func Output(t *testing.T, args ...string) []byte {
	t.Helper()
	pwsh := exec.CommandContext(t.Context(), Path(t), append([]string{"-NoProfile", "-NonInteractive"}, args...)...)
	pwsh.Env = append(Quiet(), "HOME="+t.TempDir(), "PATH="+os.Getenv("PATH"))
	var stderr strings.Builder
	pwsh.Stderr = &stderr
	out, err := pwsh.Output()
	if err != nil || stderr.Len() > 0 {
		t.Fatalf("pwsh: %v\n%s", err, &stderr)
	}
	return out
}
