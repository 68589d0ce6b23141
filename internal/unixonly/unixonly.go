// Package unixonly leaves out the tests that cannot pass on Windows. A package names them in a
// skip_windows_test.go, which only Windows builds, so that its other files and their helpers stay whole.
package unixonly

import (
	"flag"
	"strings"
	"testing"
)

// All stands for every test of a package.
const All = ".*"

// Skip must be called from an init function. A -skip on the command line takes its place.
func Skip(tests ...string) {
	testing.Init()
	if err := flag.Set("test.skip", "^("+strings.Join(tests, "|")+")$"); err != nil {
		panic(err) // Init has just defined the flag
	}
}
