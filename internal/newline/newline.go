// Package newline evens out line endings, which git and editors change.
package newline

import "bytes"

// ToLF returns a text as git stores it when it converts line endings.
func ToLF(text []byte) []byte { return bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n")) }
