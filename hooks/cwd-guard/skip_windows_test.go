//go:build windows

package cwdguard

import "github.com/rba/rba/internal/unixonly"

// These tests are written with the paths of Unix.
func init() {
	unixonly.Skip(
		"TestCommands", "TestEveryFileToolIsChecked", "TestTheTempDirectoryIsOpenExceptForTheProjectsNeighbours",
	)
}
