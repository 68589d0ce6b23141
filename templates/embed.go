// Package templates holds the files that rba writes for its users.
package templates

import "embed"

// Launcher is the script through which every handler of a built entry starts.
//
//go:embed run
var Launcher []byte

// Scaffolds are the templates of a new hook, bundle and catalog, in hook/, plugin/ and catalog/.
//
//go:embed hook plugin catalog
var Scaffolds embed.FS
