package effect

import (
	"cmp"
	"strings"

	"github.com/rba/rba/sdk"
	"github.com/rba/rba/sdk/shell"
)

// This file follows what a line has git keep: git add, commit and stash.

// A state is what git makes of a file. A file may be in several, and a set of them is a state too.
type state uint8

const (
	// clean is tracked and as it was committed.
	clean state = 1 << iota
	unstaged
	staged
	// added is staged for a file that the last commit does not have.
	added
	conflicted
	untracked
	ignored

	changed  = unstaged | staged | added | conflicted
	tracked  = clean | changed
	anyState = tracked | untracked | ignored
)

// A gitStep changes the state of the files that its effect takes.
type gitStep struct {
	action gitAction
	*Effect
}

type gitAction int

const (
	staging gitAction = iota
	unstaging
	// untracking is git rm --cached.
	untracking
	committing
	stashing
	// popping takes the latest stash off, be it one of the line's own. poppingOld takes an older one.
	popping
	poppingOld
	// patched keeps text in a form that is not to be relied on, such as a diff in a file.
	patched
)

// keep writes down a step. Staging and committing are effects too.
func (g gitRun) keep(action gitAction, targets []target, states state) {
	for _, t := range targets {
		c, ok := g.begin(Stage, t, false)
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
	g.keep(staging, targets, states)
}

// gitUpdateIndex takes no heed of .gitignore.
func gitUpdateIndex(g gitRun) {
	if g.args.Has("--add") {
		g.keep(staging, g.pathspecs(g.args.Operands), unstaged|conflicted|untracked|ignored)
	}
}

func gitCommit(g gitRun) {
	targets := g.pathspecs(g.args.Operands)
	g.keep(committing, targets, changed)
	switch {
	case g.args.Has("-a", "--all"):
		g.keep(committing, g.everything(), changed)
	case len(targets) == 0, g.args.Has("-i", "--include"):
		g.keep(committing, g.everything(), staged|added)
	}
	g.noteBranch(branchStep{commits: true})
}

func gitStash(g gitRun) {
	if g.supposing.holds() {
		return
	}
	switch action := strings.Join(g.args.Subcommand[1:], ""); action {
	case "", "push", "save":
		g.pushStash()
	case "apply":
		g.applied = g.command
	case "pop", "branch":
		g.popStash()
	case "drop", "clear":
		g.dropStash(action == "clear")
	}
}

func (g gitRun) pushStash() {
	scope := gitScope{states: changed, stashes: true}
	switch {
	case g.args.Has("-p", "--patch"):
		return
	case g.args.Has("-S", "--staged"):
		scope.states = staged | added
	case g.args.Has("-a", "--all"):
		scope.states |= untracked | ignored
	case g.args.Has("-u", "--include-untracked"):
		scope.states |= untracked
	}
	targets := g.everything()
	if len(g.args.Operands) > 0 && !g.args.Is("stash", "save") { // for save, they are the message
		targets = g.pathspecs(g.args.Operands)
	}
	g.keep(patched, g.everything(), staged|added) // a stash has the whole index, though it is awkward to get at
	for _, e := range g.discard(targets, scope) {
		g.gitSteps = append(g.gitSteps, gitStep{stashing, e})
	}
	g.stashes++
}

func (g gitRun) popStash() {
	action := popping
	if g.stashes--; g.stashes < 0 {
		g.stashes, action = 0, poppingOld
	}
	g.keep(action, g.everything(), 0)
}

// stashNamed returns the stash that a command is about, in a form that git takes as a commit.
func stashNamed(args shell.Arguments) string {
	name := cmp.Or(args.Operand(0), "0")
	if len(args.Operands) > 0 && !args.Operands[0].Known() {
		name = "0" // there is one to drop if there is any
	}
	if strings.Trim(name, "0123456789") == "" {
		return "stash@{" + name + "}"
	}
	return name
}

// dropStash loses nothing where the stash has just been applied, since that is how pop works.
func (g gitRun) dropStash(all bool) {
	name := stashNamed(g.args)
	if !all && g.applied != nil && g.command.Needs(g.applied) && stashNamed(g.applied.Arguments()) == name {
		g.applied = nil
		g.popStash()
		return
	}
	t := g.dir
	if repository, ok := sdk.FindRepository(g.root); ok {
		t.path = join(g.spell(repository.CommonDir), "refs/stash")
	}
	c, ok := g.begin(Discard, t, false)
	_, isNew := g.repositoryOf(g.dir.path)
	if !ok || isNew {
		return
	}
	c.git = &gitScope{root: g.root, dropped: name, unseen: t.remote || t.pick != nil}
	g.record(c.Effect)
}

// gitDeleteRef follows the plumbing that drops stashes.
func gitDeleteRef(g gitRun) {
	deletes := g.args.Has("-d") || g.args.Is("reflog", "delete")
	name, _, _ := strings.Cut(strings.TrimPrefix(g.args.Operand(0), "refs/"), "@")
	if deletes && name == "stash" {
		g.dropStash(true)
	}
}

// A history is what the line has done with a file before some effect.
type history struct {
	// state holds each state that the file may have by then.
	state state
	// meant is its state if every step works.
	meant state
	// kept tells whether its text is by then in a commit or a stash.
	kept answer
}

// historyOf replays the line's steps on a file that has a state today.
func (c *Call) historyOf(file string, today state, before *Effect) history {
	h := history{state: today}
	// meant is the file's state if every step works, and isSure is false once one may not have.
	meant, isSure := today, true
	var stashes []*shell.Command
	var keptBy *shell.Command
	for _, step := range c.gitSteps {
		if step.index >= before.index {
			break
		}
		if step.action == stashing && (len(stashes) == 0 || stashes[len(stashes)-1] != step.Command) {
			stashes = append(stashes, step.Command)
		}
		if last := len(stashes) - 1; step.action == popping && last >= 0 {
			if stashes[last] == keptBy {
				h.kept = no
			}
			stashes = stashes[:last]
		}
		takes := step.takes(file)
		if takes == no || !c.within(step.git.root, file) {
			continue
		}
		if before.Command == nil || !before.Command.Needs(step.Command) {
			takes = maybe
		}
		if step.action == staging {
			meant = c.settled(meant, file, step.Effect)
		}
		next, keeps := step.apply(meant)
		switch {
		case keeps && (!isSure || step.action == patched) && h.kept == no:
			h.kept, keptBy = maybe, step.Command
		case keeps && isSure && step.action != patched && takes > h.kept:
			h.kept, keptBy = takes, step.Command
		case next != meant && takes == yes && isSure:
			meant, h.state = next, next
		case next != meant:
			meant, h.state, isSure = next, h.state|next, false
		}
	}
	if h.meant = meant; before.Kind == Stage {
		h.meant = c.settled(meant, file, before)
	}
	return h
}

// apply returns a file's state after the step, and whether the step keeps its text.
func (s gitStep) apply(st state) (next state, keeps bool) {
	switch {
	case s.action == staging && st&s.git.states != 0:
		if st&(untracked|ignored|added) != 0 {
			return added, false
		}
		return staged, false
	case s.action == unstaging && st&added != 0, s.action == untracking && st&tracked != 0:
		return untracked | ignored, false
	case s.action == unstaging && st&staged != 0:
		return unstaged, false
	case s.action == committing, s.action == stashing, s.action == patched:
		return st, st&^s.git.states == 0
	}
	return st, false
}
