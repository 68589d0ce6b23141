//go:build windows

package build

import "github.com/rba/rba/internal/unixonly"

// These tests stand scripts in for programs, or check the modes of files.
func init() {
	unixonly.Skip(unixonly.All)
}
