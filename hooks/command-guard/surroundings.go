package commandguard

import (
	"errors"
	"io/fs"
	"os"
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

func (g *guard) Written(c *shell.Command, arg shell.Word) (string, bool) {
	path, ok := g.call.PathOf(c, arg)
	e := g.lastChange(c, path)
	if !ok || e == nil {
		return "", false
	}
	text, known := e.After(g.event.Context(), path)
	return text.Text, known
}

func (g *guard) IsGone(c *shell.Command, arg shell.Word) bool {
	path, ok := g.call.PathOf(c, arg)
	if !ok {
		return false
	}
	if e := g.lastChange(c, path); e != nil {
		return e.Kind == effect.Delete || e.Kind == effect.Move
	}
	_, err := os.Lstat(path)
	return errors.Is(err, fs.ErrNotExist)
}

// lastChange returns the last effect that surely changes a file before a command runs, or nil.
func (g *guard) lastChange(c *shell.Command, path string) *effect.Effect {
	for _, e := range slices.Backward(g.call.Effects) {
		changesIt := e.Kind.Changes() && e.Kind != effect.Discard && e.Surely(path)
		if changesIt && slices.Contains(g.Before(c), e.Command) {
			return e
		}
	}
	return nil
}

func (g *guard) Before(c *shell.Command) []*shell.Command {
	return g.call.Commands[:max(slices.Index(g.call.Commands, c), 0)]
}
