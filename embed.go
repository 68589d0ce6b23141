// Package rba holds the files that the rba command carries with it. Hooks import package sdk.
package rba

import "embed"

// Module is the path of this module, under which hooks import the SDK.
const Module = "github.com/rba/rba"

// Files are the built-in catalog and all that is needed to compile its hooks.
//
//go:embed catalog.json go.mod go.sum LICENSE sdk hooks all:plugins
//go:embed internal/agents internal/layers internal/loosen internal/places
//go:embed internal/escapes internal/saved internal/wildcard
var Files embed.FS
