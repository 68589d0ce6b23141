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
	return g.call.Commands[:max(slices.Index(g.call.Commands, c), 0)]
}
