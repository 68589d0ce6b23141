// Package templates holds the files that rba writes for its users.
package templates

import "embed"

// Launcher is the script through which every handler of a built entry starts.
//
//go:embed run
var Launcher []byte

// Recorder is the part of the launcher that logs a script's refusals. Only entries with such a script have it.
//
//go:embed rba-record
var Recorder []byte

// AgentScript starts an entry's launcher for the agents that have a hooks file of their own.
//
//go:embed run-agent
var AgentScript string

// Scaffolds are the templates of a new hook, bundle and catalog, in hook/, plugin/ and catalog/.
//
//go:embed hook plugin catalog
var Scaffolds embed.FS
