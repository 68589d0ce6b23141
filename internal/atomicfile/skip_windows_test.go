//go:build windows

package atomicfile

import "github.com/rba/rba/internal/unixonly"

// Windows has no modes of files.
func init() {
	unixonly.Skip("TestEditKeepsTheLinkAndTheModeAndWriteDoesNot")
}
