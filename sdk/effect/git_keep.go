package effect

// This file follows what a line has git keep: git add, commit and stash.

// noteStep writes down a step. Staging and committing are effects too.
func (g gitRun) noteStep(action gitAction, targets []target, states state) {
	for _, t := range targets {
		c, ok := g.newChange(Stage, t, false)
		if !ok || g.supposing.holds() {
			continue
		}
		c.Recursive, c.git, c.index = true, &gitScope{root: g.root, states: states}, len(g.Effects)-1
		if action == committing {
			c.Kind = Commit
		}
		if action == staging || action == committing {
			g.record(c.Effect)
		}
		g.gitSteps = append(g.gitSteps, gitStep{action, c.Effect})
	}
}

func gitAdd(g gitRun) {
	states := unstaged | conflicted | untracked
	if g.args.Has("-u", "--update") {
		states &^= untracked
	} else if g.args.Has("-f", "--force") {
		states |= ignored
	}
	targets := g.pathspecs(g.args.Operands)
	if len(targets) == 0 && g.args.Has("-A", "--all", "-u", "--update", "-p", "--patch") {
		targets = g.everything()
	}
	for i := range targets {
		targets[i].maybe = targets[i].maybe || g.args.Has("-p", "--patch", "-i", "-N", "--intent-to-add")
	}
	g.noteStep(staging, targets, states)
}

// gitUpdateIndex takes no heed of .gitignore.
func gitUpdateIndex(g gitRun) {
	if g.args.Has("--add") {
		g.noteStep(staging, g.pathspecs(g.args.Operands), unstaged|conflicted|untracked|ignored)
	}
}

func gitCommit(g gitRun) {
	targets := g.pathspecs(g.args.Operands)
	g.noteStep(committing, targets, changed)
	switch {
	case g.args.Has("-a", "--all"):
		g.noteStep(committing, g.everything(), changed)
	case len(targets) == 0, g.args.Has("-i", "--include"):
		g.noteStep(committing, g.everything(), staged|added)
	}
	g.noteBranch(branchStep{commits: true})
}
