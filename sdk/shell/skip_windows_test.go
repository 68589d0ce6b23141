//go:build windows

package shell

import "github.com/rba/rba/internal/unixonly"

// These tests are written with the paths of Unix, but for the last, which would find this init.
func init() {
	unixonly.Skip("TestBashAgrees", "TestDirectories", "TestCmdletsAsUnixCommands", "FuzzParse",
		"TestTablesCostNothingAtStartUp")
}
