package effect

import (
	"context"
	"slices"
	"strings"

	"github.com/rba/rba/sdk/internal/porcelain"
	"github.com/rba/rba/sdk/shell"
)

// A Branch is one that a call commits to, or changes on a remote.
type Branch struct {
	// Name is short, such as main. It has gaps where the line does not say it.
	Name shell.Word
	// Pushed is true for a push, which includes deleting the branch, and false for a commit or a merge.
	Pushed bool
	// Repository is the top of the working tree, or "" where that is not known or does not exist yet.
	Repository string
	Command    *shell.Command
}

// A branchStep switches to a branch, commits, or pushes.
type branchStep struct {
	run             gitRun
	command         *shell.Command
	switchesTo      *shell.Word
	commits, pushes bool
}

func (g gitRun) noteBranch(step branchStep) {
	step.run, step.command = g, g.command
	if !g.supposing.holds() && !g.dir.remote {
		g.branchSteps = append(g.branchSteps, step)
	}
}

// noteSwitch is given the flags that name a new branch.
func (g gitRun) noteSwitch(creating ...string) {
	name, isNew := g.args.Value(creating...)
	switch {
	case isNew:
	case g.args.Has("-d", "--detach"):
		name = shell.Word{}
	case len(g.args.Operands) == 0:
		return
	case g.args.Has("-t", "--track"):
		remote, _, _ := strings.Cut(g.args.Operand(0), "/")
		name, _ = g.args.Operands[0].CutPrefix(remote + "/")
	default:
		name = g.args.Operands[0]
	}
	g.noteBranch(branchStep{switchesTo: &name})
}

func gitPush(g gitRun) { g.noteBranch(branchStep{pushes: true}) }

// Branches returns those that the call commits to or pushes, in any repository on this machine.
// It knows what a bare git push, HEAD and --all mean, and follows a switch earlier on the line. Where
// that may fail, both branches are listed.
func (c *Call) Branches(ctx context.Context) []Branch {
	var branches []Branch
	for i, step := range c.branchSteps {
		if step.switchesTo != nil {
			continue
		}
		names := c.currentBranches(ctx, i)
		if step.pushes {
			names = step.pushed(ctx, names)
		}
		for _, name := range names {
			if name.Text != "" {
				branches = append(branches, Branch{name, step.pushes, step.run.root, step.command})
			}
		}
	}
	return branches
}

// ask returns "" where git has no answer.
func (g gitRun) ask(ctx context.Context, args ...string) string {
	dir := g.root
	if g.dir.pick != nil {
		dir = g.Root() // most likely, of all that it could be
	}
	if dir == "" {
		return ""
	}
	out, _ := porcelain.Run(ctx, dir, args...)
	return strings.TrimSpace(out)
}

// currentBranches returns those that may be checked out at a step.
func (c *Call) currentBranches(ctx context.Context, at int) []shell.Word {
	var names []shell.Word
	now := c.branchSteps[at]
	goesBack := false // git switch - undoes the switch before it
	for _, step := range slices.Backward(c.branchSteps[:at]) {
		switch {
		case step.switchesTo == nil || step.run.root != now.run.root:
		case goesBack:
			goesBack = false
		case step.switchesTo.Text == "-":
			goesBack = true
		case now.command.Needs(step.command):
			return append(names, *step.switchesTo)
		default:
			names = append(names, *step.switchesTo)
		}
	}
	if goesBack {
		return append(names, plain(now.run.ask(ctx, "rev-parse", "--abbrev-ref", "@{-1}")))
	}
	return append(names, plain(now.run.ask(ctx, "symbolic-ref", "--quiet", "--short", "HEAD")))
}

// pushed returns the remote branches that a push changes.
func (s branchStep) pushed(ctx context.Context, current []shell.Word) []shell.Word {
	args := s.run.args
	refspecs := afterFirst(args.Operands)
	switch {
	case args.Has("--all", "--branches", "--mirror"):
		return s.localBranches(ctx, "*")
	case len(refspecs) == 0 && args.Has("--tags"):
		return nil
	case len(refspecs) == 0:
		return s.pushedByDefault(ctx, current)
	}
	var names []shell.Word
	for _, refspec := range refspecs {
		refspec, _ = refspec.CutPrefix("+")
		source, _, isMapped := strings.Cut(refspec.Text, ":")
		if isMapped {
			refspec, _ = refspec.CutPrefix(source + ":")
		}
		refspec, _ = refspec.CutPrefix("refs/")
		switch name, _ := refspec.CutPrefix("heads/"); {
		case strings.HasPrefix(name.Text, "tags/"):
		case name.Text == "HEAD", name.Text == "@", namesCurrentBranch(name):
			names = append(names, current...)
		case name.Text == "", strings.Contains(name.Text, "*"):
			names = append(names, s.localBranches(ctx, name.Text+"*")...)
		default:
			names = append(names, name)
		}
	}
	return names
}

// namesCurrentBranch knows $(git branch --show-current) and its like.
func namesCurrentBranch(name shell.Word) bool {
	if !startsWithGap(name) || name.Gaps[0].From == nil || name.Gaps[0].From.Name() != "git" {
		return false
	}
	return hasWord(name.Gaps[0].From.Args, "--show-current", "HEAD")
}

func (s branchStep) pushedByDefault(ctx context.Context, current []shell.Word) []shell.Word {
	switch s.run.ask(ctx, "config", "push.default") {
	case "matching":
		return s.localBranches(ctx, "*")
	case "upstream", "tracking":
		var names []shell.Word
		for _, name := range current {
			merge := s.run.ask(ctx, "config", "branch."+name.Text+".merge")
			names = append(names, plain(strings.TrimPrefix(merge, "refs/heads/")))
		}
		return names
	}
	return current
}

func (s branchStep) localBranches(ctx context.Context, pattern string) []shell.Word {
	var names []shell.Word
	for name := range strings.FieldsSeq(s.run.ask(ctx, "for-each-ref", "--format=%(refname:lstrip=2)", "refs/heads")) {
		if matches(pattern, name) == yes {
			names = append(names, plain(name))
		}
	}
	return names
}
