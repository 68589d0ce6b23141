// Package escapes has the quoting and decoding that both hooks and rba need.
// It imports nothing that works at start-up.
package escapes

import (
	"strconv"
	"strings"
)

// ForShell makes text one word for sh. It always uses single quotes, and cannot fail.
func ForShell(text string) string { return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'" }

// PercentDecoded leaves a text with a malformed escape as it is. Package url would slow every hook's start.
func PercentDecoded(text string) string {
	parts := strings.Split(text, "%")
	for i, part := range parts[1:] {
		code, err := strconv.ParseUint(part[:min(len(part), 2)], 16, 8)
		if err != nil || len(part) < 2 {
			return text
		}
		parts[i+1] = string([]byte{byte(code)}) + part[2:]
	}
	return strings.Join(parts, "")
}
