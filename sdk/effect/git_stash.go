package effect

import (
	"cmp"
	"strings"

	"github.com/rba/rba/sdk"
	"github.com/rba/rba/sdk/shell"
)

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
	g.noteStep(patched, g.everything(), staged|added) // a stash has the whole index, though it is awkward to get at
	for _, e := range g.discard(targets, scope) {
		g.gitSteps = append(g.gitSteps, gitStep{stashing, e})
	}
	g.stashes++
}

func (g gitRun) popStash() {
	action := popping
	g.stashes--
	if g.stashes < 0 {
		g.stashes, action = 0, poppingOld
	}
	g.noteStep(action, g.everything(), 0)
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
	c, ok := g.newChange(Discard, t, false)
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
