package shell

import (
	"slices"
	"strings"
)

// A Program describes the arguments of a program, or of one of its subcommands. Flags are written
// with their dashes, and one that is not listed takes no value. A package-level Program that is
// made of literals, and of pointers to others, costs nothing when a hook starts.
type Program struct {
	// Names are the usual name and then its aliases.
	Names []string
	Style Style
	// Valued flags take a value, which is attached (-ofile, --out=file) or is the next word.
	Valued []string
	// Attached flags take a value only when it is attached: mysql -pSECRET, sed -i.bak.
	Attached []string
	// Paired flags take the next two words, as jq's --arg does. Each word gives a [Flag].
	Paired []string
	// Final flags take a value and end the flags, as Python's -m does.
	Final []string
	// Switches take no value. List those that may be shortened, those that are a word after one
	// dash, and those that take a value elsewhere in the program.
	Switches []string
	// Subcommands are looked for in the first operand, and nowhere else. A subcommand also takes
	// its program's flags, unless the program is [Leading].
	Subcommands Programs
	// OwnOperands come before the subcommand or the end of the flags: 1 for the host of ssh.
	OwnOperands int
	// Like is a program whose flags and subcommands this one has too.
	Like *Program

	launcher *launcher
}

// A Style is a set of departures from the usual way, in which flags stand anywhere before -- and
// -rf means -r -f. Subcommands inherit all but Leading.
type Style uint8

const (
	// Leading flags end at the first operand, as for a program that launches another.
	Leading Style = 1 << iota
	// Shortened long flags are accepted, as by git and GNU tools: --forc is read as --force, if that
	// is listed.
	Shortened
	// OneDash flags are whole words and are never bundled, as for Terraform. They may be typed
	// with two dashes, and are listed and reported with one.
	OneDash
)

// Programs is a table of programs or of subcommands.
type Programs []Program

// Find returns the entry that has the name, or nil.
func (table Programs) Find(name string) *Program {
	for i := range table {
		if slices.Contains(table[i].Names, name) {
			return &table[i]
		}
	}
	return nil
}

// Lookup returns this package's description of a program, or nil. It knows interpreters and
// launchers, among them git, docker, kubectl and the package managers. A version in the name, as in
// python3.12, is ignored.
func Lookup(name string) *Program {
	name = withoutProgramEnding(name)
	unversioned := strings.TrimRight(name, "0123456789.")
	for _, table := range knownPrograms {
		if p := table.Find(name); p != nil {
			return p
		}
	}
	for i := range interpreters {
		if slices.Contains(interpreters[i].Names, name) {
			return &interpreters[i].Program
		}
	}
	if unversioned != name {
		return Lookup(unversioned)
	}
	return nil
}

var knownPrograms = [...]Programs{
	shells, wrappers, repeaters, versionControl, nodeTools, pythonTools, environments, remoteShells, containerTools,
	windowsShells, windowsTools,
}

// Arguments sorts the command's arguments as [Lookup] describes its program. The flags of any
// other program are taken to have no values.
func (c *Command) Arguments() Arguments { return Lookup(c.Name()).Split(c.Args) }

func (p *Program) subcommand(name string) *Program {
	for ; p != nil; p = p.Like {
		if sub := p.Subcommands.Find(name); sub != nil {
			return sub
		}
	}
	return nil
}

// A flagKind is the list of a Program in which a flag stands.
type flagKind int

const (
	switchFlag flagKind = iota
	valuedFlag
	attachedFlag
	pairedFlag
	finalFlag
)

func (p *Program) flagsByKind() [5][]string {
	return [...][]string{
		switchFlag: p.Switches, valuedFlag: p.Valued, attachedFlag: p.Attached, pairedFlag: p.Paired, finalFlag: p.Final,
	}
}
