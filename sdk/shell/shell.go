// Package shell reads a command line and lists the commands that it would really run. It runs
// nothing.
//
// It looks inside lists, pipes, loops, substitutions, traps and called functions, follows cd,
// variables, braces and ~, and reads code that is handed to a shell (sh -c, eval, a pipe, ssh).
// Text that is only printed or written to a file yields no command, unless the line then runs that file.
//
// A launcher is listed, and then the command that it launches: sudo npx rimraf dist gives sudo,
// npx and rimraf, and python -m pip gives python and pip. So a hook looks only for the programs
// that it cares about, by [Command.Name]. An alias of git's is a launcher too.
//
// What an interpreter's one-liner does to files, databases and shells is listed as the commands that
// would do the same: python -c 'shutil.rmtree("a")' gives python, and then rm -r a.
//
// PowerShell and cmd are read too, also where Bash starts them or they start Bash. Their own commands
// are listed, and then the Unix commands that would do the same: ri -r a gives Remove-Item, and then
// rm -r a. So a hook that knows Bash needs nothing more.
//
// Every branch is listed, with the [Condition] under which it is taken, and cd is taken to succeed.
// What only running would tell is marked as a [Gap] in a [Word].
package shell

import (
	"cmp"
	"errors"

	"github.com/rba/rba/sdk"
	"github.com/rba/rba/sdk/internal/paths"
)

// The limits past which [Parse] gives up.
const (
	// MaxDepth is how deeply substitutions, blocks, functions, launchers and shells may nest.
	MaxDepth = 64
	// MaxCommands is how many commands a line may run, with its loops unrolled.
	MaxCommands = 50_000
)

// ErrLimit is wrapped by the error for a line that nests too deeply or expands too far.
var ErrLimit = errors.New("the command is too complex to read")

// A Start is the state of the shell that is given a line. Any field may be empty.
type Start struct {
	// Dir is the working directory, and Home what ~ and $HOME stand for.
	Dir, Home string
	// TempDir is $TMPDIR, where mktemp puts its files. It defaults to /tmp.
	TempDir string
	Place   Place
	Dialect Dialect
}

// A Script is what a line would do.
type Script struct {
	// Commands are in the order in which they would start.
	Commands []*Command
	// Unparsed holds the stretches of text that could not be read. The statements before and after
	// them still are. One of PowerShell ends in a comment that names the Unix commands for its cmdlets.
	Unparsed []string
	// Output is what the line prints. Its gaps lead to the commands whose output is seen, and so to
	// none that writes to a file or a variable.
	Output Word
}

// Parse reads a line, which may be a whole script. Its only error wraps [ErrLimit], and comes
// with the commands that were found up to that point.
func Parse(line string, start Start) (Script, error) {
	return parse(line, start, func(string) string { return "" })
}

func parse(line string, start Start, getenv func(string) string) (Script, error) {
	r := newReader(len(line), start, getenv)
	output := languages[start.Dialect].read(r, withoutMarks(line), r.firstScope(start), frame{place: start.Place})
	r.runTraps()
	r.found.Output = r.word(field{text: output + r.asides.String()})
	return r.found, r.err
}

// ParseEvent reads the command of a Bash or PowerShell call, from where Claude is now. The hooks of one process
// share the result, so leave it as it is.
func ParseEvent(e *sdk.Event) (Script, error) {
	parsed := sdk.Shared(e, parseEvent)
	return parsed.script, parsed.err
}

type parsedEvent struct {
	script Script
	err    error
}

func parseEvent(e *sdk.Event) parsedEvent {
	script, err := parse(e.ToolInput.Command, startOf(e), e.Getenv)
	return parsedEvent{script, err}
}

func startOf(e *sdk.Event) Start {
	dir := cmp.Or(e.Cwd, e.Root())
	system := paths.Of(dir)
	start := Start{Dir: system.Spell(dir), Home: system.Spell(e.Home()), TempDir: system.Spell(e.Getenv("TMPDIR"))}
	if system.Windows {
		start.TempDir = cmp.Or(start.TempDir, system.Spell(e.Getenv("TEMP")))
	}
	if e.ToolName == "PowerShell" {
		start.Dialect = PowerShell
	}
	return start
}
