package source

import (
	"slices"
	"strings"
)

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
	// SyntaxErrors have the parser's message, and Unread say why a file was passed over.
	SyntaxErrors, Unread []Mark

	// ReadsStdin is set if it reads the event, and Rereads are reads that find stdin drained.
	ReadsStdin bool
	Rereads    []Span
	// Fields are the fields of the event that it reads, such as tool_input.command.
	Fields []Mark
	// MissingArguments are arguments that it relies on and is not given, as the code spells them.
	MissingArguments []Mark
	// Variables are those that it reads from the environment.
	Variables []Mark
	// Tools are the names that it compares tool_name with.
	Tools []Mark
	// AnyTool is set if it acts on a call whatever the tool, as a log of all calls does.
	AnyTool bool
	// Patterns are what it matches tool_input.command against.
	Patterns []Mark

	Prints []*Print
	// Exits are the ways in which the handler ends.
	Exits []Exit
	// LostBlocks are exits with code 2 that never become the handler's own, with the reason.
	LostBlocks []Mark
	Swallows   []Swallow
	// FailsClosed is set when a trap turns failures into exit 2.
	FailsClosed bool

	// Injections run text from the event as code, and Splits leave it unquoted. Each names the means.
	Injections, Splits []Mark
	// FolderInjections run the event's cwd as code.
	FolderInjections []Mark
	// Waits are network calls with no time limit, and RemoteCode runs what one returned.
	Waits, RemoteCode []Mark
	// Fetches are all its network calls, by the name of the client.
	Fetches []Mark
	// Writes are the paths that it writes, with ${HOME} and the like spelled out, and … for what is unknown.
	Writes []Mark

	// UsesSDK is set for a Go hook, whose runner reads the event and words the answer.
	UsesSDK bool
	// Partial is set when some step of it was not followed, so that a missing fact proves nothing.
	// Unseen is set too when that leaves a whole file or more unread.
	Partial, Unseen bool
	// Delegates is set when the event may go to a program whose code is not at hand.
	Delegates bool

	units []*unit
}

// Mentions reports whether a word occurs anywhere in the code, comments aside.
func (c *Code) Mentions(word string) bool {
	return slices.ContainsFunc(c.units, func(u *unit) bool { return u.mentions(word) })
}

// Reads reports whether the code reads a field of the event.
func (c *Code) Reads(field string) bool {
	return slices.ContainsFunc(c.Fields, func(f Mark) bool { return f.Text == field })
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
	// Name is its name in the file system, or "" when it lies elsewhere. A relative path is taken from [Handler.Root].
	Name string
	Use  Use
	// Language is what it is run as, if that is known.
	Language Language
	// Relative is set when it depends on the folder that the hook starts in.
	Relative bool
	// Bare is set for a program that is named without any folder, which the shell looks for on the PATH alone.
	Bare bool
	// Literal is set when a variable in it is never expanded.
	Literal bool
	// Optional is set when the code allows for its absence.
	Optional bool
}

// A Stream is where output goes.
type Stream int

// The streams that the client reads.
const (
	Stdout Stream = iota + 1
	Stderr
)

// A Print is output of the handler.
type Print struct {
	Span
	Stream Stream
	// Text has … for what is unknown.
	Text string
	// JSON is set when it is an object. Unencoded says that it is printed in the language's own notation.
	JSON      *Member
	Unencoded bool
	// Incidental is set for whatever another program may have to say.
	Incidental bool
	// After is the output that is certain to come before it.
	After []*Print
	Condition

	order int
}

// IsPlain reports whether the output is certainly text, and not JSON or a part of it.
func (p *Print) IsPlain() bool {
	text := strings.TrimSpace(p.Text)
	return p.JSON == nil && !p.Incidental && text != "" && !strings.HasPrefix(text, "…") && !strings.ContainsAny(text[:1], `{}[]",\`)
}

// A Member is a value in printed JSON, with its key.
type Member struct {
	Span
	Key string
	// Choices are the strings, booleans and nulls that it can be, as far as they are known.
	Choices []Choice
	// Members is not nil for an object, and Open says that it may have more.
	Members []*Member
	Open    bool
}

// A Choice is one value of a member.
type Choice struct {
	// JSON is the value, such as `"deny"`, `false` or `null`.
	JSON string
	// Affirmed is as in [Condition].
	Affirmed bool
}

// Get returns the member at a path of keys, or nil.
func (m *Member) Get(keys ...string) *Member {
	for _, key := range keys {
		if m == nil {
			return nil
		}
		i := slices.IndexFunc(m.Members, func(member *Member) bool { return member.Key == key })
		if i < 0 {
			return nil
		}
		m = m.Members[i]
	}
	return m
}

// CanBe reports whether the member exists and can have a value, given as JSON.
func (m *Member) CanBe(json string) bool {
	return m != nil && slices.ContainsFunc(m.Choices, func(c Choice) bool { return c.JSON == json })
}

// A Condition says what it takes to reach a point in the code.
type Condition struct {
	// Conditional is set when the point may not be reached at all.
	Conditional bool
	// OnMatch is set when the last test on the way there judged the content of the event.
	OnMatch bool
	// Affirmed is set when the event matched something on the way, as opposed to failing to.
	Affirmed bool
	// OnError is set in the handling of an error.
	OnError bool
	// Anchor is a pattern that the very start of the command had to match.
	Anchor *Mark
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

// A Swallow is a place where errors vanish without a word.
type Swallow struct {
	Mark
	// Broad is set when it takes every kind of error.
	Broad bool
	// Input, Verdict and Work say what it covers: reading the event, refusing, and the hook's main work.
	Input, Verdict, Work bool

	work int
}
