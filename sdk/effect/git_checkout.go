package effect

import (
	"cmp"
	"os"
	"slices"
	"strings"

	"github.com/rba/rba/sdk"
	"github.com/rba/rba/sdk/shell"
)

func firstOrHead(words []shell.Word) shell.Word { return append(slices.Clip(words), plain("HEAD"))[0] }

func (g gitRun) resetEverything(revision shell.Word) []*Effect {
	return g.discard(g.everything(), g.withRevision(revision, gitScope{states: changed, dropsIndex: true}))
}

func gitReset(g gitRun) {
	switch {
	case g.args.Has("--hard"):
		g.resetEverything(firstOrHead(g.args.Operands))
	case g.args.Has("--merge"):
		markAsRoutine(g.resetEverything(firstOrHead(g.args.Operands)))
	default:
		// A commit among the operands is taken for a path too, which names nothing.
		targets := g.pathspecs(g.args.Operands)
		if !slices.ContainsFunc(targets, g.isThere) {
			targets = g.everything()
		}
		g.unstage(targets)
	}
}

func gitSwitch(g gitRun) {
	if g.args.Has("-f", "--force", "--discard-changes") {
		g.resetEverything(firstOrHead(g.args.Operands))
	} else if len(g.args.Operands) > 0 {
		g.noteCheckout(g.args.Operands[0])
	}
	g.noteSwitch("-c", "--create", "-C", "--force-create", "--orphan")
}

func gitCheckout(g gitRun) {
	operands := g.args.Operands
	pathspecs, hasDashes := g.args.AfterDashes()
	revisions := operands[:len(operands)-len(pathspecs)]
	if !hasDashes && len(operands) > 0 && !g.args.Has("-b", "-B", "--orphan", "-t", "--track", "-d", "--detach") {
		revisions, pathspecs = operands[:1], operands[1:]
		if g.namesFiles(operands[0]) {
			revisions, pathspecs = nil, operands
		}
	}
	switch {
	case len(pathspecs) == 0 && !g.args.Has("--pathspec-from-file", "-p", "--patch"):
		if g.args.Has("-f", "--force") {
			g.resetEverything(firstOrHead(revisions))
		} else if len(revisions) > 0 {
			g.noteCheckout(revisions[0])
		}
		g.noteSwitch("-b", "-B", "--orphan")
	case len(revisions) > 0:
		g.restore(pathspecs, g.withRevision(revisions[0], gitScope{states: changed, dropsIndex: true}))
	default:
		g.restore(pathspecs, gitScope{states: unstaged | conflicted})
	}
}

// restore takes -p to discard only where something answers its questions.
func (g gitRun) restore(pathspecs []shell.Word, scope gitScope) {
	if !g.args.Has("-p", "--patch") {
		g.discard(g.pathspecs(pathspecs), scope)
	} else if g.c.Stdin.Text != "" {
		markAsRoutine(g.discard(g.pathspecs(orHere(pathspecs)), scope))
	}
}

// namesFiles tells git checkout FILE from git checkout BRANCH.
func (g gitRun) namesFiles(arg shell.Word) bool {
	if !arg.Known() {
		_, isListed := g.listedTargets(g.c, arg)
		return isListed
	}
	noBranchIsSo := hasWildcard(arg.Text) || strings.HasSuffix(arg.Text, "/") || strings.IndexAny(arg.Text, "./:") == 0
	if noBranchIsSo || g.dir.remote || g.dir.pick != nil {
		return noBranchIsSo
	}
	return slices.ContainsFunc(g.targets(g.c, arg), g.isThere) && !hasBranch(g.root, arg.Text)
}

// hasBranch also looks at tags, and at origin's branches, from which git checkout makes a local one.
func hasBranch(root, name string) bool {
	repository, ok := sdk.FindRepository(root)
	if !ok {
		return false
	}
	packed, _ := os.ReadFile(join(repository.CommonDir, "packed-refs")) // a new repository has none
	return slices.ContainsFunc([]string{"refs/heads/", "refs/remotes/origin/", "refs/tags/"}, func(kind string) bool {
		info, err := os.Stat(join(repository.CommonDir, kind+name))
		return (err == nil && !info.IsDir()) || strings.Contains(string(packed), " "+kind+name+"\n")
	})
}

func gitRestore(g gitRun) {
	fromIndex := !g.args.Has("-S", "--staged")
	source, hasSource := g.args.Value("-s", "--source")
	switch {
	case !fromIndex && !g.args.Has("-W", "--worktree"):
		g.unstage(g.pathspecs(g.args.Operands))
	case fromIndex && !hasSource:
		g.restore(g.args.Operands, gitScope{states: unstaged | conflicted})
	default:
		source.Text = cmp.Or(source.Text, "HEAD")
		g.restore(g.args.Operands, g.withRevision(source, gitScope{states: changed, dropsIndex: !fromIndex}))
	}
}

func gitCheckoutIndex(g gitRun) {
	if !g.args.Has("-f", "--force") {
		return
	}
	pathspecs := g.args.Operands
	if g.args.Has("-a", "--all", "--stdin") {
		pathspecs = orHere(nil)
	}
	g.discard(g.pathspecs(pathspecs), gitScope{states: unstaged | conflicted})
}

func gitReadTree(g gitRun) {
	if g.args.Has("--reset") && g.args.Has("-u") {
		g.resetEverything(firstOrHead(g.args.Operands))
	} else {
		g.unstage(g.everything())
	}
}

// gitIntegrate follows merge, rebase and their like, which commit, or give up what has been resolved so far.
func gitIntegrate(g gitRun) {
	if g.args.Has("--abort", "--skip") {
		markAsRoutine(g.resetEverything(plain("HEAD")))
		return
	}
	if !g.args.Is("am") && len(g.args.Operands) > 0 {
		revision := g.args.Operands[0]
		if g.args.Is("revert") {
			revision = shell.Concat(revision, plain("^"))
		}
		g.noteCheckout(revision)
	}
	if !g.args.Is("rebase") && !g.args.Has("--ff-only", "--squash", "--no-commit", "--quit") {
		g.noteBranch(branchStep{commits: true})
	}
}

func gitApply(g gitRun) {
	if g.args.Has("-R", "--reverse") {
		markAsRoutine(g.discard(g.everything(), gitScope{states: changed | untracked}))
	} else {
		g.applyPatch(shell.Word{}, g.args.Operands)
	}
}

// reversePatch is for a patch that another program applies in reverse.
func (s *step) reversePatch() {
	for _, g := range (&step{simulation: s.simulation, c: s.c}).gitRuns() {
		markAsRoutine(g.discard(g.everything(), gitScope{states: changed | untracked}))
	}
}
