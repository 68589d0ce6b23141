package commandguard

import (
	"slices"

	"github.com/rba/rba/sdk/effect"
	"github.com/rba/rba/sdk/shell"
)

// These methods make a guard the surroundings that package hazard asks about.

func (g *guard) Getenv(name string) string { return g.event.Getenv(name) }

func (g *guard) IsScratch(c *shell.Command, arg shell.Word) bool {
	path, ok := g.call.PathOf(c, arg)
	return ok && g.call.Zone(path) == effect.Scratch
}

func (g *guard) Before(c *shell.Command) []*shell.Command {
	// The line does not list the commands of a package's script, but it lists what launches them.
	for ; c != nil; c = c.Launcher {
		if i := slices.Index(g.call.Commands, c); i >= 0 {
			return g.call.Commands[:i]
		}
	}
	return nil
}
