package sessionsnapshot

import (
	"fmt"
	"strings"

	"github.com/rba/rba/sdk/secret"
	"github.com/rba/rba/sdk/textfile"
)

// A list is the room that one part of the snapshot gets.
type list struct{ lines, width int }

// format returns the first items under a title, and says how many were left out.
func (l list) format(title string, items []string) string {
	if len(items) == 0 {
		return ""
	}
	if len(items) > l.lines {
		title += fmt.Sprintf(" (%d of %d)", l.lines, len(items))
		items = items[:l.lines]
	}
	var text strings.Builder
	text.WriteString(title + ":\n")
	for _, item := range items {
		text.WriteString("- " + fit(item, l.width) + "\n")
	}
	return text.String()
}

// fit makes text a line without secrets, of at most width bytes in the hook's answer, which is
// JSON: there a quote or a backslash takes two.
func fit(text string, width int) string {
	line := textfile.Line(secret.Mask(text), width)
	for len(line)+strings.Count(line, `"`)+strings.Count(line, `\`) > width {
		line = textfile.Clip(line, len(line)-1)
	}
	return line
}
