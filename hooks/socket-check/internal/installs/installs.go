// Package installs reads what a package manager's command line asks for. It looks at no file.
//
// Each manager is an entry in a table (node.go, python.go, others.go) that lists its subcommands,
// and for each the function that reads it.
package installs

import (
	"slices"
	"strings"

	"github.com/rba/rba/hooks/socket-check/internal/pkg"
	"github.com/rba/rba/sdk/shell"
)

// A Call is one run of a package manager.
type Call struct {
	// Manager is its usual name: npm for npx, and uv for uvx.
	Manager   string
	Ecosystem pkg.Ecosystem
	Command   *shell.Command
	Args      shell.Arguments
	// Dir is where it works, which a flag such as --prefix may move.
	Dir shell.Word
	// Global is set where it installs outside any project.
	Global bool

	// Named are the packages that its arguments name.
	Named []pkg.Spec
	// Unknown are arguments, such as "$PACKAGE", whose value only running would tell.
	Unknown []string
	// Reuses says which installed copy of a named package it would take in place of fetching one.
	Reuses Copy

	// Project says whether it also installs what the project's manifests list.
	Project Use
	// Manifests and Constraints are files that it names, such as those of pip's -r and -c.
	Manifests, Constraints []shell.Word
	// Script is one in Python that may list its own dependencies.
	Script shell.Word
	// Update is set where it moves dependencies on to newer versions.
	Update *Update

	// Removed are names that it takes out of the manifest, and Written what it only puts in.
	Removed []string
	Written []pkg.Spec
	// Links is set where it offers the package in its folder to later calls, as npm link does.
	Links bool
}

// A Copy is a place where a package may be installed already.
type Copy int

const (
	// NoCopy is that of a manager which always fetches.
	NoCopy Copy = iota
	// ProjectCopy is in node_modules, where npx looks.
	ProjectCopy
	// GlobalCopy is among npm's global packages, where npm link looks.
	GlobalCopy
)

// A Use is how far a call installs a project's dependencies.
type Use int

const (
	// Never is for a call that leaves the project alone.
	Never Use = iota
	// IfMissing is for one that has another job and installs on the way, as cargo test and uv run do.
	IfMissing
	// Always is for an install.
	Always
)

// An Update moves dependencies on.
type Update struct {
	// Names are globs, of which one that starts with ! leaves names out. With no others, all move.
	Names []string
	// Latest is set where they move past the ranges in the manifest.
	Latest bool
}

// A manager is a program that fetches packages. It has the flags that package shell lists for it, and
// those of its verb.
type manager struct {
	name      string
	ecosystem pkg.Ecosystem
	// dirFlags name the folder that it works in.
	dirFlags []string
	verb
}

// A verb is a program or one of its subcommands.
type verb struct {
	names            []string
	style            shell.Style
	valued, switches []string
	// skip counts the operands that come before a subcommand.
	skip int
	// read is used where no listed subcommand follows.
	read  func(*Call)
	verbs *[]verb
}

var managers = [...]*[]manager{&nodeManagers, &pythonManagers, &otherManagers}

func managerOf(program string) *manager {
	program = strings.TrimRight(strings.TrimSuffix(program, ".cmd"), "0123456789.")
	for _, table := range managers {
		if i := slices.IndexFunc(*table, func(m manager) bool { return slices.Contains(m.names, program) }); i >= 0 {
			return &(*table)[i]
		}
	}
	return nil
}

// Read returns what a command asks of a package manager, or nil for any other program. Package shell
// has already looked inside sudo, python -m and the like.
func Read(command *shell.Command, getenv func(string) string) *Call {
	m, words := managerOf(command.Name()), command.Args
	if m == nil && !command.Program.Known() { // as in $PYTHON -m pip or $SUDO npm
		operands := (&shell.Program{Style: shell.Leading}).Split(words).Operands
		if len(operands) > 0 {
			m, words = managerOf(operands[0].Text), operands[1:]
		}
	}
	if m == nil {
		return nil
	}
	if len(words) > 0 && strings.HasPrefix(words[0].Text, "+") { // one of Rust's toolchains
		words = words[1:]
	}
	program := m.program()
	program.Like = shell.Lookup(m.names[0])
	for i, subcommand := range program.Subcommands {
		program.Subcommands[i].Names = shell.WithAliases(m.names[0], subcommand.Names...)
	}
	c := &Call{Manager: m.name, Ecosystem: m.ecosystem, Command: command, Args: program.Split(words), Dir: command.Dir}
	c.Args.Flags = append(flagsInVariables(m.name, getenv), c.Args.Flags...)
	if dir, _ := c.Args.Value(m.dirFlags...); dir.Text != "" {
		c.Dir = command.Path(dir)
	}
	if read := m.reader(c.Args.Subcommand); read != nil && !c.Args.Has("-h", "--help") {
		read(c)
	}
	return c
}

// flagVariables stand for flags that name a folder or a manifest.
var flagVariables = []struct{ manager, variable, flag string }{
	{"pip", "PIP_REQUIREMENT", "--requirement"},
	{"pip", "PIP_CONSTRAINT", "--constraint"},
	{"uv", "UV_CONSTRAINT", "--constraint"},
	{"uv", "UV_WORKING_DIR", "--directory"},
	{"uv", "UV_PROJECT", "--project"},
	{"pdm", "PDM_PROJECT", "--project"},
	{"bundle", "BUNDLE_GEMFILE", "--gemfile"},
}

func flagsInVariables(manager string, getenv func(string) string) (flags []shell.Flag) {
	for _, v := range flagVariables {
		if v.manager == manager && getenv(v.variable) != "" {
			flags = append(flags, shell.Flag{Name: v.flag, Value: shell.Word{Text: getenv(v.variable)}})
		}
	}
	return flags
}

func (v *verb) program() shell.Program {
	p := shell.Program{Names: v.names, Style: v.style, Valued: v.valued, Switches: v.switches, OwnOperands: v.skip}
	if v.verbs != nil {
		for i := range *v.verbs {
			p.Subcommands = append(p.Subcommands, (*v.verbs)[i].program())
		}
	}
	return p
}

func (v *verb) reader(subcommand []string) func(*Call) {
	if len(subcommand) == 0 {
		return v.read
	}
	for i := 0; v.verbs != nil && i < len(*v.verbs); i++ {
		if sub := &(*v.verbs)[i]; sub.names[0] == subcommand[0] {
			return sub.reader(subcommand[1:])
		}
	}
	return nil
}

var fetchingWords = []string{"install", "i", "add", "get", "create", "dlx", "exec", "x", "inject", "sync", "update",
	"upgrade", "--with", "npx", "pnpx", "bunx", "uvx", "pipx"}

// ManagerIn returns the name of a manager that may fetch something in text that does not parse, or "".
func ManagerIn(text string) string {
	words := strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune(" \t\n;&|(){}`", r) })
	i := slices.IndexFunc(words, func(word string) bool { return managerOf(word) != nil })
	if i < 0 || !slices.ContainsFunc(words[i:], func(word string) bool { return slices.Contains(fetchingWords, word) }) {
		return ""
	}
	return words[i]
}
