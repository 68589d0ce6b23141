//go:build windows

package commandguard

import "github.com/rba/rba/internal/unixonly"

// These tests are written with the paths of Unix.
func init() {
	unixonly.Skip("TestLabelledCommands", "TestMattersOfJudgment")
}
