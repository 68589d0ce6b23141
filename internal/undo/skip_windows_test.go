//go:build windows

package undo

import "github.com/rba/rba/internal/unixonly"

// Windows has neither these names nor modes of files.
func init() {
	unixonly.Skip("TestOddNamesLinksAndModesComeBack", "TestCopiesArePrivatePlainFiles")
}
