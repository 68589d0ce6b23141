package effect

import (
	"cmp"
	"os"
	"slices"
	"strings"

	"github.com/rba/rba/sdk"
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
		c, ok := g.begin(Discard, t, false)
		if !ok || g.isIdle(t) {
			continue
		}
		own := scope
		c.Recursive, c.git = true, &own
		c.Sweeps = g.swept(t, c)
		if c.Picked && c.pick.states != 0 {
			own.states &= c.pick.states
		}
		if !g.settle(c) {
			continue
		}
		g.record(c.Effect)
		effects = append(effects, c.Effect)
	}
	return effects
}

// settle works out what a discard puts at stake, and reports whether git can do it at all.
func (g gitRun) settle(c change) bool {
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
		c.holdings = g.holdings(c)
		if scope.dropsIndex && len(c.holdings) == 0 && !c.remote { // the index may have a file that the disk has not
			c.holdings = []holding{{c.Path, c.Path}}
		}
	}
	return true
}

// isTotal is false for a command that takes ignored files alone, which is mostly meant as cleaning.
func (s *simulation) isTotal(swept, root string, states state) bool {
	return states != ignored && (s.within(swept, root) || s.within(swept, s.Root()))
}

// from returns a scope that puts a commit's files in place.
func (g gitRun) from(revision shell.Word, scope gitScope) gitScope {
	scope.revision = revision.Text
	isRemote := strings.ContainsAny(revision.Text, "/{") || revision.Text == "FETCH_HEAD" // origin/main, @{u}
	scope.revisionUnknown = !revision.Known() || strings.HasPrefix(revision.Text, "-") || (g.fetched && isRemote)
	return scope
}

func firstOrHead(words []shell.Word) shell.Word { return append(slices.Clip(words), plain("HEAD"))[0] }

func (g gitRun) resetEverything(revision shell.Word) []*Effect {
	return g.discard(g.everything(), g.from(revision, gitScope{states: changed, dropsIndex: true}))
}

// softly marks discards that are the usual way out of a conflict, and so are never a sure loss.
func softly(effects []*Effect) {
	for _, e := range effects {
		e.maybe, e.Total, e.git.unseen = true, false, false
	}
}

func gitReset(g gitRun) {
	switch {
	case g.args.Has("--hard"):
		g.resetEverything(firstOrHead(g.args.Operands))
	case g.args.Has("--merge"):
		softly(g.resetEverything(firstOrHead(g.args.Operands)))
	default:
		// A commit among the operands is taken for a path too, which names nothing.
		targets := g.pathspecs(g.args.Operands)
		if !slices.ContainsFunc(targets, g.isThere) {
			targets = g.everything()
		}
		g.unstage(targets)
	}
}

func (s *simulation) isThere(t target) bool {
	return t.pick != nil || t.remote || s.tree.find(t.path, false).node().form != absent
}

func (g gitRun) unstage(targets []target) {
	for _, e := range g.discard(targets, gitScope{dropsIndex: true, onlyIndex: true}) {
		g.gitSteps = append(g.gitSteps, gitStep{unstaging, e})
	}
}

// OnlyUnstages reports whether a discard leaves the files themselves alone, as git restore --staged does.
func (e *Effect) OnlyUnstages() bool { return e.Kind == Discard && e.git != nil && e.git.onlyIndex }

func gitSwitch(g gitRun) {
	if g.args.Has("-f", "--force", "--discard-changes") {
		g.resetEverything(firstOrHead(g.args.Operands))
	}
	g.noteSwitch("-c", "--create", "-C", "--force-create", "--orphan")
}

func gitCheckout(g gitRun) {
	operands := g.args.Operands
	pathspecs, hasDashes := g.args.AfterDashes()
	revisions := operands[:len(operands)-len(pathspecs)]
	if !hasDashes && len(operands) > 0 && !g.args.Has("-b", "-B", "--orphan", "-t", "--track", "-d", "--detach") {
		if revisions, pathspecs = operands[:1], operands[1:]; g.namesFiles(operands[0]) {
			revisions, pathspecs = nil, operands
		}
	}
	switch {
	case len(pathspecs) == 0 && !g.args.Has("--pathspec-from-file", "-p", "--patch"):
		if g.args.Has("-f", "--force") {
			g.resetEverything(firstOrHead(revisions))
		}
		g.noteSwitch("-b", "-B", "--orphan")
	case len(revisions) > 0:
		g.restore(pathspecs, g.from(revisions[0], gitScope{states: changed, dropsIndex: true}))
	default:
		g.restore(pathspecs, gitScope{states: unstaged | conflicted})
	}
}

// restore takes -p to discard only where something answers its questions.
func (g gitRun) restore(pathspecs []shell.Word, scope gitScope) {
	if !g.args.Has("-p", "--patch") {
		g.discard(g.pathspecs(pathspecs), scope)
	} else if g.c.Stdin.Text != "" {
		softly(g.discard(g.pathspecs(orHere(pathspecs)), scope))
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
		g.restore(g.args.Operands, g.from(source, gitScope{states: changed, dropsIndex: !fromIndex}))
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

func gitClean(g gitRun) {
	forces := len(g.args.Values("-f", "--force"))
	isUnforced := func(w shell.Word) bool { return strings.EqualFold(w.Text, "clean.requireForce=false") }
	if forces == 0 && !slices.ContainsFunc(g.args.Global().Values("-c"), isUnforced) {
		return
	}
	scope := gitScope{
		states: untracked, entersClones: forces > 1, sparesFolders: !g.args.Has("-d") && len(g.args.Operands) == 0,
	}
	var kept []string
	for _, glob := range g.args.Values("-e", "--exclude") {
		kept = append(kept, glob.Text)
	}
	switch {
	case g.args.Has("-X") && len(kept) == 0:
		scope.states = ignored
	case g.args.Has("-X"): // the globs then add to what is deleted
		scope.states, kept = ignored|untracked, nil
	case g.args.Has("-x"):
		scope.states |= ignored
	}
	targets := g.pathspecs(orHere(g.args.Operands))
	for i, t := range targets {
		if len(kept) > 0 && t.pick == nil && !t.remote {
			top, _ := g.below(g.root, g.clean(t.path))
			targets[i].pick = t.pick.and(func(below string, isFolder bool) answer {
				return answerOf(!isFolder && !fitsAnyGlob(kept, join(top, below)))
			})
		}
	}
	for _, e := range g.discard(targets, scope) {
		e.Total = e.Total && !g.args.Has("-X")
	}
}

// gitRm knows that without force, git itself refuses to remove a changed file.
func gitRm(g gitRun) {
	targets := g.pathspecs(g.args.Operands)
	if g.args.Has("--cached") {
		for _, e := range g.discard(targets, gitScope{dropsIndex: g.args.Has("-f", "--force")}) {
			g.gitSteps = append(g.gitSteps, gitStep{untracking, e})
		}
		return
	}
	if g.args.Has("-f", "--force") {
		g.discard(targets, gitScope{states: changed, dropsIndex: true, entersSubmodules: true})
	}
	for _, t := range targets {
		if c, ok := g.begin(Delete, t, false); ok && !c.remote {
			c.Recursive, c.git = g.args.Has("-r"), &gitScope{root: g.root, states: tracked}
			g.record(c.Effect)
		}
	}
}

// gitIntegrate follows merge, rebase and their like, which commit, or give up what has been resolved so far.
func gitIntegrate(g gitRun) {
	switch {
	case g.args.Has("--abort", "--skip"):
		softly(g.resetEverything(plain("HEAD")))
	case !g.args.Is("rebase") && !g.args.Has("--ff-only", "--squash", "--no-commit", "--quit"):
		g.noteBranch(branchStep{commits: true})
	}
}

func gitApply(g gitRun) {
	if g.args.Has("-R", "--reverse") {
		softly(g.discard(g.everything(), gitScope{states: changed | untracked}))
	} else {
		g.applyPatch(shell.Word{}, g.args.Operands)
	}
}

// takeBackChanges is for a patch that another program applies in reverse.
func (s *step) takeBackChanges() {
	for _, g := range (&step{simulation: s.simulation, c: s.c}).gitRuns() {
		softly(g.discard(g.everything(), gitScope{states: changed | untracked}))
	}
}
