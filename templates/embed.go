// Package templates holds the files that rba writes for its users.
package templates

import "embed"

// Launcher is the script through which every handler of a built entry starts.
//
//go:embed run
var Launcher []byte

// Scaffolds are the text templates of a new hook, in hook/, and of a new bundle, in plugin/.
//
//go:embed hook plugin
var Scaffolds embed.FS
