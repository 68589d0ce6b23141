// Package templates holds the files that rba writes for its users.
package templates

import _ "embed" // for the directive below

// Launcher is the script through which every handler of a built entry starts.
//
//go:embed run
var Launcher []byte
