package commandguard

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/rba/rba/sdk/secret"
	"github.com/rba/rba/sdk/shell"
	"github.com/rba/rba/sdk/textfile"
)

// describe shows a command in a message, with the files that it writes. For nil it shows the tool.
func (g *guard) describe(c *shell.Command) string {
	if c == nil {
		return shortened(g.event.ToolName + " " + g.toolsFile())
	}
	c = cmp.Or(c.Caller, c).Typed()
	parts := []string{c.String()}
	for _, redirect := range c.Redirects {
		if redirect.Mode == shell.Overwrite && redirect.File.Text != "/dev/null" {
			parts = append(parts, ">", redirect.File.Text)
		} else if redirect.Mode == shell.Append {
			parts = append(parts, ">>", redirect.File.Text)
		}
	}
	return shortened(strings.Join(parts, " "))
}

func (g *guard) toolsFile() string {
	if file := g.event.ToolInput.File(); file != "" {
		return g.call.Name(file)
	}
	return ""
}

// name shows a path in a message.
func (g *guard) name(path string) string { return shortened(g.call.Name(path)) }

// shortened puts text on one line of a length that a message can carry, without its secrets.
func shortened(text string) string {
	const longest = 200
	// Masking comes before the last cut, which could leave half a secret that is no longer recognised.
	return textfile.Line(secret.Mask(text[:min(len(text), 40*longest)]), longest)
}

// someOf names the first of several files, and counts the others.
func (g *guard) someOf(paths []string) string {
	switch len(paths) {
	case 1:
		return g.name(paths[0])
	case 2:
		return g.name(paths[0]) + " and " + g.name(paths[1])
	}
	return fmt.Sprintf("%s and %d other files", g.name(paths[0]), len(paths)-1)
}
