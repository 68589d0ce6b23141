package main

import "runtime/debug"

// release is set by the linker in a release archive.
var release string

// version returns the release, or else what Go recorded of the module and its commit.
func version() string {
	if release != "" {
		return release
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" && info.Main.Version != "(devel)" {
		return info.Main.Version
	}
	return "unreleased (built from source)"
}
