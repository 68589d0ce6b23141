// Package schemas holds the JSON Schemas of the files that rba validate reads. Editors can use them too.
package schemas

import "embed"

// Files are the schemas, each named after the file that it describes. None refers to another.
//
//go:embed *.json
var Files embed.FS
