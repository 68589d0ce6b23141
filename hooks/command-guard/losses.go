package commandguard

import (
	"slices"

	"github.com/rba/rba/sdk/effect"
)

// judgeLosses objects to the losses that a copy does not make up for, and returns the files that can be copied.
func (g *guard) judgeLosses(losses []effect.Loss) []effect.Loss {
	var effects []*effect.Effect
	sure := map[*effect.Effect][]string{}
	for _, loss := range losses {
		switch {
		case !isCopied(loss):
			g.raise(gitDiscardRule, loss.Effect.Command, objectToLosing(loss))
		case loss.What == effect.File && loss.Risk == effect.Certain:
			if sure[loss.Effect] == nil {
				effects = append(effects, loss.Effect)
			}
			sure[loss.Effect] = append(sure[loss.Effect], loss.Path)
		}
	}
	for _, e := range effects {
		harm := "throws away all the unsaved work in the tree: "
		if !e.Total {
			harm = "throws away unsaved work outside the project: "
		}
		if e.Total || (e.Kind == effect.Discard && g.isOutside(e)) {
			g.raise(gitDiscardRule, e.Command, refuse(harm+g.someOf(sure[e]), g.stashFirst()))
		}
	}
	return slices.DeleteFunc(losses, func(loss effect.Loss) bool { return !isCopied(loss) })
}

func isCopied(loss effect.Loss) bool {
	return loss.What == effect.File || loss.What == effect.StagedVersion
}

func (g *guard) stashFirst() string {
	if !g.event.RunsShell() {
		return "Commit it, or run git stash push -u, and try again. Or keep the worktree."
	}
	return "Run git stash push -u first, which keeps all but ignored files, or name just the files that are to go."
}

func objectToLosing(loss effect.Loss) *objection {
	switch {
	case loss.What == effect.Commits:
		return refuse("deletes commits that no other branch has", "Merge or push them first, or keep the worktree.")
	case loss.What == effect.Unseen:
		return refuse("throws away whatever is unsaved in a working tree that cannot be looked at from here",
			"Run git stash push -u there in its place, which keeps the changes and leaves a clean tree.")
	case loss.Effect.Recursive && !loss.Effect.Total, loss.Effect.Kind != effect.Discard:
		return doubt("destroys changes that were only in the stash which the line pops",
			"Use git stash apply, which keeps the stash.")
	}
	return refuse("deletes stashed work", "Leave the stash, or use git stash pop, which drops it only once it is applied.")
}
