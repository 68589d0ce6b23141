// Package shellcode parses the command lines of handlers.
package shellcode

import (
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// MaxSize bounds the text that goes through the parser, in bytes, since the parser recurses.
const MaxSize = 64 << 10

// Parse reads text as bash. It returns nil for text that is over [MaxSize] or does not parse.
func Parse(text string) *syntax.File {
	if len(text) > MaxSize {
		return nil
	}
	file, err := syntax.NewParser().Parse(strings.NewReader(text), "")
	if err != nil {
		return nil
	}
	return file
}
