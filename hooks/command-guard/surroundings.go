package commandguard

import (
	"slices"

	"github.com/rba/rba/sdk/shell"
)

// These methods make a guard the surroundings that package hazard asks about.

func (g *guard) Getenv(name string) string { return g.event.Getenv(name) }

func (g *guard) IsScratch(c *shell.Command, arg shell.Word) bool { return g.isScratch(c, arg) }

func (g *guard) Before(c *shell.Command) []*shell.Command {
	script, _ := shell.ParseEvent(g.event) // the hook reports a line that is past a limit
	// The line does not list the commands of a package's script, but it lists what launches them.
	for ; c != nil; c = c.Launcher {
		if i := slices.Index(script.Commands, c); i >= 0 {
			return script.Commands[:i]
		}
	}
	return nil
}
