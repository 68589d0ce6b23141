package shell

import (
	"path"
	"slices"
	"strings"

	"github.com/rba/rba/internal/escapes"
	"github.com/rba/rba/sdk/internal/paths"
)

// A Command is one run of a program or a builtin.
type Command struct {
	// Program is empty where there are only redirects, as in > log or around a block.
	Program Word
	Args    []Word
	// Dir is the working directory. Away from this machine, ~ stands for the home folder.
	Dir Word
	// Env holds what the line itself exports or assigns for the command, latest last.
	Env       []Assignment
	Redirects []Redirect
	// Stdin is the text of a here-document or an echo, with gaps for what other commands print.
	Stdin Word
	Place Place
	// Launcher is the command that started this one, such as sudo, xargs or bash -c, or nil.
	Launcher *Command
	// If is the latest exit status on which the command depends, or nil if it always runs.
	If *Condition
	// MovedBy is the cd that led to Dir, or nil. If that fails, the shell stays in the cd's own Dir.
	MovedBy *Command
	// OtherDir is where a cd on the right of || would have led, as in cd web || cd app. It is mostly empty.
	OtherDir Word
	// Line counts from 1 in the text given to Parse. Code in a string has its launcher's line.
	Line int
	// LooseGlobs is true where wildcards ignore case and fit names that start with a dot, as on Windows.
	LooseGlobs bool
	// Caller is set for the commands of a stored script (see [StoredCommands]) to the one of the line
	// that runs it. Optional is true for those that it may skip.
	Caller   *Command
	Optional bool

	// runsWritten is true where the command runs a script that the line has written.
	runsWritten bool
	// standsIn is true where the command is not run itself, but does what its Launcher does.
	standsIn bool
}

// A Place is the machine on which a command runs.
type Place int

const (
	// Local is this machine.
	Local Place = iota
	// Remote is another host or a running container: ssh, docker exec, kubectl exec.
	Remote
	// NewContainer is a container that is made for the command: docker run, kubectl run.
	NewContainer
)

// An Assignment sets an environment variable.
type Assignment struct {
	Name  string
	Value Word
}

// A Redirect connects a command to a file. Copies of a descriptor, such as 2>&1, are left out.
type Redirect struct {
	Mode Mode
	File Word
	// Text is what the command prints into the file, with gaps for what cannot be told.
	Text Word
}

// A Mode is what a redirect does to its file.
type Mode int

// The modes of <, > and >>.
const (
	Read Mode = iota
	Overwrite
	Append
)

// Name returns the program's name without its folder or an ending such as .exe: git for /usr/bin/git.
func (c *Command) Name() string {
	name := c.Program.Text
	return withoutProgramEnding(name[strings.LastIndexAny(name, `/\`)+1:])
}

// withoutProgramEnding also drops the case of a name that has one, as Windows does.
func withoutProgramEnding(name string) string {
	if !hasProgramEnding(name) {
		return name
	}
	return strings.ToLower(name[:len(name)-len(".exe")])
}

func hasProgramEnding(name string) bool {
	dot := len(name) - len(".exe")
	return dot > 0 && name[dot] == '.' && containsFold([]string{"exe", "cmd", "bat", "com"}, name[dot+1:])
}

// Typed returns the command to name in a message. That is c, unless c only stands for a command of
// Windows, as rm -r does for Remove-Item -Recurse.
func (c *Command) Typed() *Command {
	if c.standsIn && c.Launcher != nil {
		return c.Launcher
	}
	return c
}

// Getenv returns the value that the line gives the command for an environment variable.
func (c *Command) Getenv(name string) (Word, bool) {
	for _, assigned := range slices.Backward(c.Env) {
		if assigned.Name == name {
			return assigned.Value, true
		}
	}
	return Word{}, false
}

// Path returns the file that an argument names, from the command's working directory. It keeps
// any "..", whose meaning depends on symbolic links. An argument that starts with a gap may be
// absolute already, and is returned as it is.
func (c *Command) Path(arg Word) Word {
	if system := paths.Of(c.Dir.Text); system.Windows && c.Place == Local && arg.Known() {
		arg.Text = system.Spell(arg.Text)
	}
	startsUnknown := len(arg.Gaps) > 0 && arg.Gaps[0].Start == 0
	if isRooted(arg.Text, c.Place) || startsUnknown {
		return arg
	}
	if c.Dir.Text == "/" {
		return Concat(c.Dir, arg)
	}
	return Concat(c.Dir, Word{Text: "/"}, arg)
}

// String returns the program and its arguments for a message, quoted where they hold spaces.
func (c *Command) String() string {
	words := []string{c.Program.Text}
	for _, arg := range c.Args {
		if arg.Text == "" || strings.ContainsAny(arg.Text, " \t\n") {
			arg.Text = escapes.ForShell(arg.Text)
		}
		words = append(words, arg.Text)
	}
	return strings.Join(words, " ")
}

func isRooted(name string, place Place) bool {
	inHome := name == "~" || strings.HasPrefix(name, "~/")
	return path.IsAbs(name) || paths.HasDrive(name) || strings.HasPrefix(name, `\\`) || (place != Local && inHome)
}
