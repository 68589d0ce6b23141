//go:build windows

package socketcheck

import "github.com/rba/rba/internal/unixonly"

// This test is written with the paths of Unix.
func init() {
	unixonly.Skip("TestNamesGoWhereTheirManagerWouldSendThem")
}
