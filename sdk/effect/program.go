package effect

import (
	"slices"

	"github.com/rba/rba/sdk/shell"
)

// A program says what a command does to files. Most need only the lists; the rest have a grammar
// of their own in acts.
type program struct {
	shell.Program
	// operands says what becomes of the operands.
	operands use
	// script lists the flags that give a pattern or a script. Without one, the first operand is that.
	script []string
	// With a flag in quiet, it prints no text of what it reads. With one in inPlace, it edits instead.
	quiet, inPlace []string
	// With a flag in recursive, or where alwaysRecursive is set, it takes folders whole.
	recursive       []string
	alwaysRecursive bool
	// outputs are the flags whose value is a file that it overwrites.
	outputs []string
	// carries is true where the files that it writes hold what it reads, as an archive does.
	carries bool
	// With a flag in dryRun, it changes nothing.
	dryRun []string

	acts func(*step)
	// lists returns its output, where that is one path a line.
	lists func(*step) (listing, bool)
	// showsOnlyNames reports whether it cuts each line down to what comes before "=".
	showsOnlyNames func(shell.Arguments) bool
}

type use int

const (
	unused use = iota
	// printed operands are read and their text printed, and consumed ones only read.
	printed
	consumed
	// searched operands are printed too, but acts picks among the files of a folder.
	searched
	// summarised operands are read, and nothing of them or of stdin is printed.
	summarised
	deleted
	overwritten
	modeChanged
	// formatted operands are edited if they are files: always, or with a flag in inPlace where there are any.
	formatted
)

// A step is the simulation at one command.
type step struct {
	*simulation
	c    *shell.Command
	args shell.Arguments
}

var filePrograms = [...][]program{readers, writers, formatters, copiers, archivers, downloaders}

func (s *simulation) programOf(c *shell.Command) *program {
	name := c.Name()
	for _, table := range s.programs {
		for i := range table {
			if slices.Contains(table[i].Names, name) {
				return &table[i]
			}
		}
	}
	return nil
}

// split uses the table of package shell for a program that is described there.
func (p *program) split(c *shell.Command) shell.Arguments {
	if shell.Lookup(c.Name()) != nil {
		return c.Arguments()
	}
	return p.Split(c.Args)
}

func (p *program) apply(s *step) {
	if s.args.Has(p.dryRun...) {
		return
	}
	files := s.args.Operands
	if p.script != nil {
		files = s.afterScript(p.script...)
	}
	recursive := p.alwaysRecursive || s.args.Has(p.recursive...)
	if p.operands != unused && p.operands != searched {
		for _, t := range s.allTargets(s.c, files) {
			p.use(s, t, recursive)
		}
	}
	if p.acts != nil {
		p.acts(s)
	}
	for _, output := range s.args.Values(p.outputs...) {
		s.overwriteNamed(output)
	}
}

func (p *program) use(s *step, t target, recursive bool) {
	switch {
	case p.operands == formatted:
		if p.inPlace == nil || s.args.Has(p.inPlace...) {
			s.format(t)
		}
	case s.args.Has(p.inPlace...):
		s.edit(t, nil)
	case p.operands == deleted:
		s.remove(t, recursive)
	case p.operands == overwritten:
		s.overwrite(t, nil)
	case p.operands == modeChanged:
		s.changeMode(t, recursive)
	default:
		s.read(t, recursive, func() bool { return p.prints(s.args) })
	}
}

// afterScript drops the pattern or script, which is the first operand unless one of the flags is given.
func (s *step) afterScript(flags ...string) []shell.Word {
	if s.args.Has(flags...) {
		return s.args.Operands
	}
	return afterFirst(s.args.Operands)
}

// overwriteNamed takes "-" for stdout.
func (s *step) overwriteNamed(name shell.Word) {
	if name.Text == "-" {
		return
	}
	for _, t := range s.targets(s.c, name) {
		s.overwrite(t, nil)
	}
}

func (p *program) prints(args shell.Arguments) bool { return p.operands == printed && !p.hides(args) }

// hides reports whether the text that the program is given stays out of its output.
func (p *program) hides(args shell.Arguments) bool {
	onlyNames := p.showsOnlyNames != nil && p.showsOnlyNames(args)
	return p.operands == summarised || onlyNames || args.Has(p.quiet...) || args.Has(p.outputs...)
}

// showsInput tells whether a command prints the file that it is given by <.
func (s *simulation) showsInput(c *shell.Command) func() bool {
	return func() bool {
		p := s.programOf(c)
		passesOn := slices.Contains([]string{"", "tee", "tr", "sed", "read", "mapfile", "readarray"}, c.Name())
		passesOn = passesOn || isBareXargs(c)
		if p != nil && p.hides(p.split(c)) {
			return false
		}
		return passesOn || (p != nil && (p.operands == printed || p.operands == searched))
	}
}

// isBareXargs knows xargs with no command, which prints its input.
func isBareXargs(c *shell.Command) bool {
	return c.Name() == "xargs" && len(c.Arguments().Operands) == 0
}

// Lookup returns the description of a program that reads or writes files, such as grep, cp or curl, or nil.
// [shell.Lookup] has those that launch others.
func Lookup(name string) *shell.Program {
	for _, table := range filePrograms {
		for i := range table {
			if slices.Contains(table[i].Names, name) {
				return &table[i].Program
			}
		}
	}
	return nil
}
