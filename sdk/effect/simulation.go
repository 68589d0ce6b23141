package effect

import (
	"fmt"

	"github.com/rba/rba/sdk/shell"
)

// maxVisits bounds the files and folders that following one line may look at.
const maxVisits = 2_000_000

// A simulation follows a call on a tree, and writes down its effects.
type simulation struct {
	*Call
	tree     tree
	programs [][]program
	// command is the one at hand.
	command *shell.Command
	// supposing is set while a command is followed once more, in another way that it may go.
	supposing supposition
	// failedCds are those whose folder is missing.
	failedCds map[*shell.Command]bool
	// movedToUnknown are the files of today that have been moved to an unknown name below a folder.
	movedToUnknown []original
	// stashes are those that the line has pushed and not yet popped. applied is the latest git stash apply.
	stashes int
	applied *shell.Command
	// fetched is true once the line has changed what the remote branches hold.
	fetched bool
	// sourced is true once the line has taken in variables that cannot be seen.
	sourced bool
	// globsHidden is Bash's dotglob.
	globsHidden bool
	hops        int
}

func (s *simulation) line() {
	script, err := shell.ParseEvent(s.event)
	s.Unparsed, s.output = script.Unparsed, script.Output
	s.commands(script.Commands)
	if err != nil {
		s.Err = err
	}
}

func (s *simulation) commands(commands []*shell.Command) {
	s.Commands = commands
	for _, c := range commands {
		s.command = c
		if s.withinLimit() {
			s.suppose(c)
			s.noteShellState(c)
		}
	}
}

func (s *simulation) withinLimit() bool {
	s.tree.visited++
	if s.tree.visited > maxVisits && s.Err == nil {
		s.Err = fmt.Errorf("%w: it touches more than %d files", shell.ErrLimit, maxVisits)
	}
	return s.Err == nil
}

// noteShellState keeps what a builtin changes for the commands after it.
func (s *simulation) noteShellState(c *shell.Command) {
	switch c.Program.Text {
	case "cd", "pushd":
		dirs := s.allTargets(c, c.Arguments().Operands)
		if len(dirs) == 1 && s.isMissing(dirs[0]) && !hasWord(c.Args, "-") {
			if s.failedCds == nil {
				s.failedCds = map[*shell.Command]bool{}
			}
			s.failedCds[c] = true
		}
	case "source", ".", "eval":
		s.sourced = true
	case "shopt", "setopt":
		s.globsHidden = s.globsHidden || hasWord(c.Args, "dotglob", "globdots", "glob_dots")
	}
}

func (s *simulation) isMissing(t target) bool {
	return t.pick == nil && !t.remote && s.tree.find(t.path, true).node().form != folder
}

// run applies a command: first its redirects, which the shell opens, and then its program.
func (s *simulation) run(c *shell.Command) {
	for _, redirect := range c.Redirects {
		for _, t := range s.targets(c, redirect.File) {
			switch redirect.Mode {
			case shell.Read:
				s.read(t, false, s.showsInput(c))
			case shell.Append:
				s.appendTo(t, redirect.Text)
			default:
				s.overwriteWith(t, redirect.Text)
			}
		}
	}
	if hasWord(c.Args[:min(len(c.Args), 3)], "--help", "--version") {
		return
	}
	if p := s.programOf(c); p != nil {
		p.apply(&step{s, c, p.split(c)})
	}
}
