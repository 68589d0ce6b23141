package shell

import (
	"slices"

	"github.com/rba/rba/sdk"
	"mvdan.cc/sh/v3/syntax"
)

// A stored script is one that is on the disk before the line starts: a script file, a script of
// package.json, or a target of a Makefile.

// A Source returns the text of a file, and false for one that is missing or is not to be read.
type Source func(path string) (string, bool)

// StoredCommands returns what one of an event's commands would run by way of stored scripts, such
// as those of npm run clean or ./reset.sh. [ParseEvent] leaves them out, and a hook about what Claude
// types should too. What cannot be parsed, or is past a limit, is left out.
func StoredCommands(e *sdk.Event, c *Command, source Source) []*Command {
	scripts := storedScripts(c, source)
	if len(scripts) == 0 {
		return nil
	}
	start := startOf(e)
	r := newReader(0, start, e.Getenv)
	r.known, r.budget = c.If, storedBudget
	r.stored = storedReading{source: source, caller: c, varied: map[string]bool{}, calls: map[*syntax.Stmt]int{}}
	if c.Place != Local {
		start = Start{Home: "~", Place: c.Place}
	}
	r.readStored(scripts, c, r.firstScope(start), frame{place: c.Place, stdin: r.marked(c.Stdin)})
	r.inBranch()
	r.runTraps()
	return r.found.Commands
}

// A storedScript is the code that a command takes from a file.
type storedScript struct {
	// name tells it from any other, so that a script is not followed into itself.
	name string
	code string
	// args are $0, $1 and so on.
	args    []Word
	dialect Dialect
	// dir is where it runs, unless that is the command's own folder.
	dir string
	// sameShell is set for a file that is sourced.
	sameShell bool
	// optional is set where any of its commands may be skipped.
	optional bool
}

// A storedReading is the state of a reader that is in a stored script.
type storedReading struct {
	source Source
	caller *Command
	// open are the names of the scripts that are being read.
	open []string
	// branches counts those that the statement at hand lies in. varied are the variables that any has set.
	branches int
	varied   map[string]bool
	// calls counts how often each function has been followed.
	calls map[*syntax.Stmt]int
}

func storedScripts(c *Command, source Source) []storedScript {
	switch name := c.Name(); {
	case c.runsWritten:
		return nil
	case slices.Contains(packageManagers, name):
		return packageScripts(c, source)
	case name == "make", name == "gmake":
		return makeRecipes(c, source)
	}
	return scriptFiles(c, source)
}

// followStored reads the stored scripts that one of them runs, and reports whether it runs any.
func (r *reader) followStored(c *Command, s *scope, f frame) bool {
	if r.stored.source == nil {
		return false
	}
	scripts := storedScripts(c, r.stored.source)
	r.readStored(scripts, c, s, f)
	return len(scripts) > 0
}

// lookingFlags make a script print what it would do, if it knows them.
var lookingFlags = []string{
	"--help", "-h", "help", "--version", "--dry-run", "--check", "-WhatIf", "-whatif", "-DryRun", "-Help", "-?", "/?",
}

func (r *reader) readStored(scripts []storedScript, c *Command, s *scope, f frame) {
	defer r.leave()
	if !r.enter() {
		return
	}
	f.launcher, f.call = c, nil
	for _, script := range scripts {
		if slices.Contains(r.stored.open, script.name) {
			continue
		}
		outer := r.stored
		r.stored.open = append(r.stored.open, script.name)
		if script.optional || indexOf(c.Args, lookingFlags...) < len(c.Args) {
			r.stored.branches++
		}
		r.readScript(script, c, s, f)
		r.stored.open, r.stored.branches = outer.open, outer.branches
	}
}

func (r *reader) readScript(script storedScript, c *Command, s *scope, f frame) {
	if !script.sameShell || c == r.stored.caller {
		s = r.process(c, s)
		s.store("@", variable{values: r.fields(script.args[1:])})
		s.store("0", variable{values: r.fields(script.args[:1])})
		if script.dir != "" {
			s.dir = field{text: script.dir}
		}
	}
	outer, _ := s.lookup("BASH_SOURCE")
	s.store("BASH_SOURCE", variable{values: r.fields(script.args[:1])})
	languages[script.dialect].read(r, withoutMarks(script.code), s, f)
	s.store("BASH_SOURCE", outer)
}

// inBranch notes that what is read until its result is called may be skipped.
func (r *reader) inBranch() (end func()) {
	r.stored.branches++
	return func() { r.stored.branches-- }
}

// noteStored tells a command which stored script it stands in, if any.
func (r *reader) noteStored(c *Command) {
	if r.stored.source == nil {
		return
	}
	c.Caller, c.Optional = r.stored.caller, r.stored.branches > 0
	if c.Program.Text == "exit" && !c.Optional {
		r.stored.branches++ // until the script ends
	}
}

// noteVaried remembers a variable that a branch sets, whose value must then decide no other branch.
func (r *reader) noteVaried(name string) {
	if r.stored.source != nil && r.stored.branches > 0 {
		r.stored.varied[name] = true
	}
}

// A stored script is read before each run, so it gets far less work than a line does.
const (
	storedBudget = 2 << 20
	maxCalls     = 8
)

// isCalledEnough keeps a stored script's helpers, such as those that log, from using up its budget.
func (r *reader) isCalledEnough(function *syntax.Stmt) bool {
	if r.stored.source == nil {
		return false
	}
	r.stored.calls[function]++
	return r.stored.calls[function] > maxCalls
}

// stored returns the path and the text of a file that a command names.
func (c *Command) stored(name Word, source Source) (file, text string, ok bool) {
	file, ok = c.LocalPath(name)
	if !ok || name.Text == "" || name.Text == "-" {
		return "", "", false
	}
	text, ok = source(file)
	return file, text, ok
}

// projectContainers are taken to give their containers the project's files.
var projectContainers = []string{"docker", "docker-compose", "podman", "podman-compose", "ddev", "lando", "sail"}

// LocalPath is like [Command.Path], and is false unless that is one known path on this machine. A
// container is taken to have the files of the folder from which it was entered.
func (c *Command) LocalPath(name Word) (string, bool) {
	for by := c; by != nil && c.Place != Local; by = by.Launcher {
		if slices.Contains(projectContainers, by.Name()) {
			c = by
		}
	}
	file := c.Path(name)
	return file.Text, file.Known() && !file.Glob && c.Place == Local
}
