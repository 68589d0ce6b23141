package effect

import (
	"fmt"
	"slices"
	"strings"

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
	// strays are the files of today that have been moved to an unknown name below a folder.
	strays []holding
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

// A supposition leaves the tree as it is, and keeps only the effects that destroy something.
type supposition struct {
	// empty is a variable that the line never sets.
	empty string
	// meant is the folder that a cd was to lead to, and actual the one that the shell is in instead.
	meant  string
	actual shell.Word
	// usual are the effects that the command has without the supposition.
	usual []*Effect
}

func (s supposition) holds() bool { return s.empty != "" || s.isAstray() }

func (s supposition) isAstray() bool { return s.actual.Text != "" }

// dirOf returns a command's folder under the supposition at hand.
func (s *simulation) dirOf(c *shell.Command) shell.Word {
	if s.supposing.isAstray() && c.Dir.Text == s.supposing.meant {
		return s.fill(c, s.supposing.actual)
	}
	return s.fill(c, c.Dir)
}

func (s *simulation) line() {
	script, err := shell.ParseEvent(s.event)
	s.Unparsed, s.output = script.Unparsed, script.Output
	if s.commands(script.Commands); err != nil {
		s.Err = err
	}
}

func (s *simulation) commands(commands []*shell.Command) {
	s.Commands = commands
	for _, c := range commands {
		if s.command = c; s.mayGoOn() {
			s.suppose(c)
			s.noteShellState(c)
		}
	}
}

func (s *simulation) mayGoOn() bool {
	if s.tree.visited++; s.tree.visited > maxVisits && s.Err == nil {
		s.Err = fmt.Errorf("%w: it touches more than %d files", shell.ErrLimit, maxVisits)
	}
	return s.Err == nil
}

// suppose follows a command as it is meant, and then as it goes when a cd has failed or a variable
// is empty, which are the classic ways to delete the wrong thing.
func (s *simulation) suppose(c *shell.Command) {
	before := len(s.Effects)
	s.run(c)
	if c.Optional {
		return
	}
	usual := s.Effects[before:]
	for _, dir := range s.otherDirs(c) {
		s.supposing = supposition{meant: c.Dir.Text, actual: dir, usual: usual}
		s.run(c)
	}
	if name := s.unsetVariable(c); name != "" {
		s.supposing = supposition{empty: name, usual: usual}
		if cd := inShell(c).MovedBy; cd != nil && s.fill(c, c.Dir).Text == "" {
			c = withDir(c, cd.Dir) // cd "" goes nowhere
		}
		s.run(c)
	}
	s.supposing = supposition{}
}

func withDir(c *shell.Command, dir shell.Word) *shell.Command {
	moved := *c
	moved.Dir = dir
	return &moved
}

// inShell returns the command of the line's own shell that has this one's folder: itself, or a launcher.
func inShell(c *shell.Command) *shell.Command {
	for c.MovedBy == nil && c.Launcher != nil && c.Launcher.Dir.Text == c.Dir.Text {
		c = c.Launcher
	}
	return c
}

// maxOtherDirs is how many cds in a row are supposed to have failed.
const maxOtherDirs = 4

// otherDirs returns where a command runs if the cds before it fail, or are skipped, without stopping it.
func (s *simulation) otherDirs(c *shell.Command) []shell.Word {
	var dirs []shell.Word
	if other := inShell(c).OtherDir; other.Text != "" {
		dirs = append(dirs, other)
	}
	for cd := inShell(c).MovedBy; cd != nil && len(dirs) < maxOtherDirs; cd = inShell(cd).MovedBy {
		if s.hasWorked(cd, c) {
			break
		}
		dirs = append(dirs, cd.Dir)
	}
	return dirs
}

// hasWorked reports whether a cd has led to its folder whenever a later command runs.
func (s *simulation) hasWorked(cd, c *shell.Command) bool {
	for condition := c.If; condition != nil && s.mayGoOn(); condition = condition.Earlier {
		if condition.Command == cd {
			return condition.Succeeded
		}
		if condition == cd.If {
			return !s.failedCds[cd]
		}
	}
	return cd.If == nil && !s.failedCds[cd]
}

// unsetVariable returns the first that a command uses, or the find that feeds it.
func (s *simulation) unsetVariable(c *shell.Command) string {
	words := append([]shell.Word{c.Dir}, c.Args...)
	isFed := func(w shell.Word) bool { return startsWithGap(w) && w.Gaps[0].From != nil }
	if i := slices.IndexFunc(c.Args, isFed); i >= 0 {
		words = append(words, c.Args[i].Gaps[0].From.Args...)
	}
	for _, w := range words {
		for _, gap := range w.Gaps {
			if label := w.Text[gap.Start:gap.End]; gap.Unset && s.inheritedPath(c, gap, label) == "" {
				return label
			}
		}
	}
	return ""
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

// isKnownMissing reports whether a command runs only where a test has found no file at a path, as
// in [ -f .env ] || cp .env.example .env.
func (s *simulation) isKnownMissing(path string) bool {
	if s.command == nil {
		return false
	}
	for condition := s.command.If; condition != nil && s.mayGoOn(); condition = condition.Earlier {
		test := condition.Command
		if test.Program.Text != "[" && test.Program.Text != "test" {
			continue
		}
		args, exists := test.Args, condition.Succeeded
		if len(args) > 0 && args[len(args)-1].Text == "]" {
			args = args[:len(args)-1]
		}
		if len(args) == 3 && args[0].Text == "!" {
			args, exists = args[1:], !exists
		}
		if len(args) != 2 || exists || !args[1].Known() || !test.Dir.Known() {
			continue
		}
		tested := s.tree.find(s.absolute(test.Dir.Text, args[1].Text), true)
		if s.same(tested.path, path) && testFinds(args[0].Text, tested.node().form) {
			return true
		}
	}
	return false
}

// testFinds reports whether a test such as -f holds for whatever of some form is worth keeping.
func testFinds(operator string, f form) bool {
	return operator == "-e" || (f == folder && operator == "-d") || (f == file && strings.Contains("-f -s -r", operator))
}
