//go:build windows

package effect

import "github.com/rba/rba/internal/unixonly"

// These tests are written with the paths of Unix.
func init() {
	unixonly.Skip("TestEffectsOfCommands", "TestZones")
}
