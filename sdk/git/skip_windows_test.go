//go:build windows

package git_test

import "github.com/rba/rba/internal/unixonly"

// Windows does not allow the names that this test uses.
func init() {
	unixonly.Skip("TestReadStatusListsEachFileOnce")
}
