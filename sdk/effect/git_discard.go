package effect

import (
	"strings"

	"github.com/rba/rba/sdk/shell"
)

// A gitScope says which of the files at an effect's path git acts on.
type gitScope struct {
	// root is the top of the working tree, or "".
	root string
	// states are those in which a file of the working tree is taken.
	states state
	// dropsIndex is true where the staged version goes too, and onlyIndex where nothing else does.
	dropsIndex, onlyIndex bool
	// revision is the commit whose files are put in place, over untracked ones too. It is "" for the
	// index. With revisionUnknown, it may hold any file.
	revision        string
	revisionUnknown bool
	// onlyInTheWay is true where a file is taken only if the commit has it and the index has not.
	onlyInTheWay bool
	// sparesFolders leaves untracked folders alone.
	sparesFolders                  bool
	entersClones, entersSubmodules bool
	// stashes is true where what is taken goes into a stash.
	stashes bool
	// dropped is the stash that is dropped, and dropsBranch is true where the current branch is deleted.
	dropped     string
	dropsBranch bool
	// unseen is true where the working tree cannot be looked at.
	unseen bool
}

// discard writes down that git takes files back.
func (g gitRun) discard(targets []target, scope gitScope) (effects []*Effect) {
	scope.root = g.root
	scope.entersSubmodules = scope.entersSubmodules || g.args.Has("--recurse-submodules")
	for _, t := range targets {
		c, ok := g.newChange(Discard, t, false)
		if !ok || g.namesNothing(t) {
			continue
		}
		own := scope
		c.Recursive, c.git = true, &own
		c.Sweeps = g.swept(t, c)
		if c.Picked && c.pick.states != 0 {
			own.states &= c.pick.states
		}
		if !g.findStakes(c) {
			continue
		}
		g.record(c.Effect)
		effects = append(effects, c.Effect)
	}
	return effects
}

// findStakes works out what a discard puts at stake, and reports whether git can do it at all.
func (g gitRun) findStakes(c change) bool {
	scope := c.git
	takesWork := scope.states != 0 && !scope.stashes
	switch _, isNew := g.repositoryOf(g.dir.path); {
	case g.dir.remote:
		scope.unseen = takesWork
	case g.dir.pick != nil: // it runs in a folder that is not known
		takesThatFolder := c.Picked && c.Spelled == g.dir.spelled
		c.Total = takesWork && takesThatFolder
		scope.unseen, scope.entersSubmodules, scope.entersClones = c.Total, true, true
	case isNew: // git will know none of the files that are there today
		scope.root, scope.states, scope.dropsIndex, c.maybe = "", anyState, false, true
	case g.root == "": // a missing folder outside the project counts, as it does for rm -r
		scope.unseen = takesWork && !c.Made && g.isMissing(g.dir) && c.Zone() == Outside
		return scope.unseen
	default:
		c.Total = takesWork && g.isTotal(c.Sweeps, g.root, scope.states)
	}
	if (takesWork || scope.dropsIndex) && !scope.stashes {
		c.originals = g.originals(c)
		if scope.dropsIndex && len(c.originals) == 0 && !c.remote { // the index may have a file that the disk has not
			c.originals = []original{{c.Path, c.Path}}
		}
	}
	return true
}

// isTotal is false for a command that takes ignored files alone, which is mostly meant as cleaning.
func (s *simulation) isTotal(swept, root string, states state) bool {
	return states != ignored && (s.within(swept, root) || s.within(swept, s.Root()))
}

// withRevision returns a scope that puts a commit's files in place.
func (g gitRun) withRevision(revision shell.Word, scope gitScope) gitScope {
	scope.revision = revision.Text
	isRemote := strings.ContainsAny(revision.Text, "/{") || revision.Text == "FETCH_HEAD" // origin/main, @{u}
	scope.revisionUnknown = !revision.Known() || strings.HasPrefix(revision.Text, "-") || (g.fetched && isRemote)
	return scope
}

// markAsRoutine marks discards that are the usual way out of a conflict, and so are never a sure loss.
func markAsRoutine(effects []*Effect) {
	for _, e := range effects {
		e.maybe, e.Total, e.git.unseen = true, false, false
	}
}

func (g gitRun) unstage(targets []target) {
	for _, e := range g.discard(targets, gitScope{dropsIndex: true, onlyIndex: true}) {
		g.gitSteps = append(g.gitSteps, gitStep{unstaging, e})
	}
}

// OnlyUnstages reports whether a discard leaves the files themselves alone, as git restore --staged does.
func (e *Effect) OnlyUnstages() bool { return e.Kind == Discard && e.git != nil && e.git.onlyIndex }
