package source

import "slices"

// A Span is a range of bytes in a file or, when File is empty, in the handler itself.
type Span struct {
	File string
	// Arg is 0 for the handler's command, and counts its args from 1.
	Arg        int
	Start, End int
}

// InHandler reports whether the span lies in the handler's command or args.
func (s Span) InHandler() bool { return s.File == "" }

// A Mark is a place with a name or a short text, whose meaning depends on the list that holds it.
type Mark struct {
	Span
	Text string
}

// Code is what a handler does on any path through it. A fact appears once for each way of reaching it.
type Code struct {
	// Paths are the files that it names, and Files those that were read as code.
	Paths []Path
	Files []string
	// Unquoted are the variables that hold a folder and are split at its spaces.
	Unquoted []Mark
	// Bashisms are constructs in code that /bin/sh runs, by name.
	Bashisms []Mark
	// NotOnMacOS are the programs, options and syntax that it needs and stock macOS lacks.
	NotOnMacOS []Mark
	// SyntaxErrors have the parser's message, and Unread say why a file was passed over.
	SyntaxErrors, Unread []Mark
	Undefined            []Undefined
	// FolderImports are imports that start with the name of the plugin's own folder, with that name.
	FolderImports []Mark

	// ReadsStdin is set if it reads the event, and Rereads are reads that find stdin drained.
	ReadsStdin bool
	Rereads    []Reread
	// Fields are the fields of the event that it reads, such as tool_input.command.
	Fields []Mark
	// Cuts are the fields that it cuts out of the JSON with a pattern that stops at an escaped quote.
	Cuts []Mark
	// Absent are the inputs that it looks for and never gets.
	Absent []*Input
	// Disarmed is set if it refuses nothing, and Idle if it does nothing, only because of those.
	Disarmed, Idle bool
	// DoesAsMuch is set if it does without them all that it would do with them, and GivesUpLess if it misses an exit.
	DoesAsMuch, GivesUpLess bool
	// Tools are the names that it compares tool_name with.
	Tools []Mark
	// AnyTool is set if it acts on a call whatever the tool, as a log of all calls does.
	AnyTool bool
	// Patterns are what it matches tool_input.command against, one for each alternative.
	Patterns []Pattern
	// TestsStopFlag is set if what it does depends on stop_hook_active.
	TestsStopFlag bool
	// KeepsState is set if it consults a file that it also writes, such as a counter or a lock.
	KeepsState bool

	Prints []*Print
	// Exits are the ways in which the handler ends.
	Exits []Exit
	// LostBlocks are exits with code 2 that never become the handler's own.
	LostBlocks []Loss
	Swallows   []Swallow
	// Skips are the programs and modules without which it passes over a refusal, in silence.
	Skips []Mark
	// FailsClosed is set when a trap turns failures into exit 2.
	FailsClosed bool

	// Injections run text from the event as code, and Splits leave it unquoted. Each names the means.
	Injections, Splits []Mark
	// Fetches are its network calls, by the name of the client, and Waits those with no time limit.
	Fetches, Waits []Mark
	// RemoteCode runs a download that nothing has verified. Installers do so only where a program is missing.
	RemoteCode, Installers []Mark
	// Writes are the paths that it writes, with ${HOME} and the like spelled out, and … for what is unknown.
	// Overwrites are those among them whose earlier content is lost.
	Writes, Overwrites []Mark
	// Sessions are the places where it starts Claude Code, with nothing that would stop this hook there.
	Sessions []Span

	// UsesSDK is set for a Go hook, whose runner reads the event and words the answer.
	UsesSDK bool
	// Partial is set when some step of it was not followed, so that a missing fact proves nothing.
	// Unseen is set too when that leaves a whole file or more unread.
	Partial, Unseen bool
	// Delegates is set when the event may go to a program whose code is not at hand.
	Delegates bool
	// MixesEvents is set when a test of the event's name was not followed, so that some facts may be
	// about other events.
	MixesEvents bool
}

// Reads reports whether the code reads a field of the event.
func (c *Code) Reads(field string) bool {
	return slices.ContainsFunc(c.Fields, func(f Mark) bool { return f.Text == field })
}

// An Undefined is a use of a name of CommonJS, such as require, in an ES module.
type Undefined struct {
	Mark
	// Why says what makes the file a module.
	Why string
	// Fatal is set if every run comes to it, and nothing catches the error.
	Fatal bool
}

// A Reread is a read of stdin that finds it drained.
type Reread struct {
	Span
	Condition
	// OfScript is set if stdin was the script itself, as in python3 - <<EOF.
	OfScript bool
}

// An Input is something that code looks for and the client never gives it.
type Input struct {
	// Mark has the name of a field, a variable or a tool, or an argument as the code spells it.
	Mark
	Kind InputKind
	// Used is set if the empty value goes into what the hook does, with nothing to fall back on.
	// Wanted is set if a real value would.
	Used, Wanted bool
	// Known are the fields that the handler does get, for an input that is a field.
	Known []string
}

// An InputKind says where code looks for an [Input].
type InputKind int

// The kinds of input.
const (
	Field InputKind = iota + 1
	Argument
	Variable
	// Tool is a value of tool_name that the matcher does not let through.
	Tool
)

// A Pattern is what a command is matched against.
type Pattern struct {
	Mark
	// Anchor is the word that must be the command's very first, or "" if the pattern is not anchored.
	Anchor string
}

// A Use is what a handler does with a file.
type Use int

// The uses of a file.
const (
	// Named is any other mention, as of a file to write.
	Named Use = iota
	// Loaded files are read, sourced or given to an interpreter.
	Loaded
	// Executed files are run directly, so they need a mode and a #! line.
	Executed
)

// A Path is a file that a handler names.
type Path struct {
	Span
	// Text has its variables in braces, such as ${CLAUDE_PLUGIN_ROOT}/x.sh.
	Text string
	// Name is its name in the file system, or "" when it lies elsewhere. A relative path is taken
	// from [Target.Root].
	Name string
	// Copy is set when the path leads elsewhere, or nobody knows where, and Name is the repository's copy.
	Copy bool
	Use  Use
	// Language is what it is run as, if that is known.
	Language Language
	// Relative is set when it depends on the folder that the hook starts in.
	Relative bool
	// Bare is set for a program that is named without any folder, which the shell looks for on the PATH alone.
	Bare bool
	// Literal is set when a variable in it is never expanded.
	Literal bool
	// Optional is set when the code allows for its absence, and Tried when the handler goes on if running it fails.
	Optional, Tried bool
}

// UnknownCode is the code of an exit that reading cannot tell.
const UnknownCode = -1

// An Exit is a way for the handler to end.
type Exit struct {
	Span
	Code int
	// Prints may have come before it. Said are those among them that follow its last test.
	Prints, Said []*Print
	Condition
}

// A Loss is a place where an exit 2 is discarded. Its text says how.
type Loss struct {
	Mark
	// Meant is set if the code discards the status in so many words, as || true does.
	Meant bool
	// StillFails is set if another failure takes its place.
	StillFails bool
}

// A Swallow is a place where all kinds of error vanish without a word.
type Swallow struct {
	Mark
	// Input, Verdict and Work say what it covers: reading the event, refusing, and the hook's main work.
	Input, Verdict, Work bool

	work int
}
