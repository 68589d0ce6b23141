package effect

import (
	"slices"
	"strings"

	"github.com/rba/rba/sdk/shell"
)

// This file follows text backwards, from where it ends up through pipes and variables to where it came from.

// A Source is where some text comes from. One of Read, Variable and Command is set.
type Source struct {
	// Read takes it from a file.
	Read *Effect
	// Variable names one that the line does not set, or is [AllVariables].
	Variable string
	// Command prints it.
	Command *shell.Command
	Route   Route
	// Receiver is the command that writes or sends the text, or nil where it is printed.
	Receiver *shell.Command

	searches []lineSearch
}

// AllVariables stands for the whole environment, as env prints it.
const AllVariables = "*"

// A Route is the most that happens to a text on its way. Each keeps less of it than the one before.
type Route int

const (
	// Whole text arrives as it is.
	Whole Route = iota
	// Lines are picked or sorted, as by grep.
	Lines
	// Fields are cut out of lines, as by awk, jq or ${name:0:8}.
	Fields
	// Encoded text is all there in another spelling, as after base64.
	Encoded
	// Handed text goes to a program that is not known to pass it on, such as docker login.
	Handed
)

// MayShow reports whether a line of the source can get past the searches on its way.
func (s Source) MayShow(line string) bool {
	return !slices.ContainsFunc(s.searches, func(search lineSearch) bool { return !search.mayFind(line) })
}

// Printed returns the sources of what Claude would see of the call.
func (c *Call) Printed() []Source {
	if c.printed != nil {
		return c.printed.sources
	}
	c.printed = &flow{Call: c}
	for _, e := range c.Effects {
		if e.Command == nil && e.prints != nil && e.prints() {
			c.printed.sources = append(c.printed.sources, Source{Read: e, Route: Lines, searches: e.searches})
		}
	}
	c.printed.word(c.output, Source{})
	c.printed.traced()
	c.printed.echoedElsewhere()
	return c.printed.sources
}

// Shown reports whether Claude would see the text that is read. It does not where that goes to a
// file or a variable, or is cut down to a count, a hash, or the names before each "=".
func (e *Effect) Shown() bool {
	if e.call.shown == nil {
		e.call.shown = map[*Effect]bool{}
		for _, source := range e.call.Printed() {
			e.call.shown[source.Read] = true
		}
	}
	return e.call.shown[e]
}

// Sources returns those of the text that an effect writes.
func (e *Effect) Sources() []Source {
	if !e.Kind.Writes() || e.Command == nil {
		return nil
	}
	f, way := &flow{Call: e.call}, Source{Receiver: e.Command}
	if e.written != nil {
		f.word(*e.written, way)
		return f.sources
	}
	// The program itself copies, packs or converts what it reads.
	p := e.call.followed.programOf(e.Command)
	passesOn := p != nil && (p.operands == printed || p.carries)
	for _, read := range e.call.readsOf(e.Command) {
		if read.Path == e.From || (e.From == "" && passesOn && read.Path != e.Path) {
			f.file(read, way)
		}
	}
	if e.From == "" && passesOn {
		f.word(e.Command.Stdin, way)
	}
	return f.sources
}

// readsOf includes the files that a command moves.
func (c *Call) readsOf(command *shell.Command) []*Effect {
	if c.reads == nil {
		c.reads = map[*shell.Command][]*Effect{}
		for _, e := range c.Effects {
			if e.Kind == Read || e.Kind == Move {
				c.reads[e.Command] = append(c.reads[e.Command], e)
			}
		}
	}
	return c.reads[command]
}

// A flow collects the sources of one text. The Source that its methods hand on describes the way so far.
type flow struct {
	*Call
	sources []Source
	visited map[visit]bool
}

// A visit is to a command or a read. Ways with searches on them count as many, up to maxSearchedWays.
type visit struct {
	command *shell.Command
	read    *Effect
	route   Route
	number  int
}

const maxSearchedWays = 1000

// enter reports whether a visit is the first of its kind.
func (f *flow) enter(v visit, way *Source) bool {
	if f.visited == nil {
		f.visited = map[visit]bool{}
	}
	if len(f.visited) > maxSearchedWays {
		way.searches = nil
	}
	v.route = way.Route
	if way.searches != nil {
		v.number = len(f.visited) + 1
	}
	isNew := !f.visited[v]
	f.visited[v] = true
	return isNew
}

func (f *flow) word(w shell.Word, way Source) {
	for _, gap := range w.Gaps {
		next := way
		if gap.Cut {
			next = way.through(Fields)
		}
		switch {
		case gap.Altered && !gap.Cut:
		case gap.From != nil:
			f.command(gap.From, next)
		case gap.Variable != "":
			f.variable(gap.Variable, next)
		}
	}
}

func (f *flow) variable(name string, way Source) {
	way.Variable = name
	f.sources = append(f.sources, way)
}

// through returns the way with one more step before it. A search tells nothing of the lines before they were changed.
func (s Source) through(step Route) Source {
	s.Route = max(s.Route, step)
	if step > Lines {
		s.searches = nil
	}
	return s
}

func (f *flow) command(c *shell.Command, way Source) {
	if !f.enter(visit{command: c}, &way) {
		return
	}
	own := way
	own.Command = c
	f.sources = append(f.sources, own)
	f.environment(c, way)

	p := f.followed.programOf(c)
	var args shell.Arguments
	if p != nil {
		args = p.split(c)
	}
	way = way.through(f.routeThrough(c, args))
	if search, ok := searchOf(c, args); ok {
		way.searches = append(slices.Clip(way.searches), search)
	}
	for _, read := range f.readsOf(c) {
		if read.prints != nil && read.prints() {
			f.file(read, way)
		}
	}
	if p == nil || !p.hides(args) {
		f.word(c.Stdin, way)
	}
	for _, arg := range c.Args {
		if way.Route != Handed && isPipe(arg) && (p == nil || !p.hides(args)) {
			f.word(arg, way)
		}
	}
}

// file goes on to where the text is from, if the line has written it.
func (f *flow) file(read *Effect, way Source) {
	if !f.enter(visit{read: read}, &way) {
		return
	}
	if text, ok := read.content.text(""); ok {
		f.word(text, way)
	}
	way.Read = read
	f.sources = append(f.sources, way)
}

// environment follows the commands that print variables.
func (f *flow) environment(c *shell.Command, way Source) {
	switch name, args := c.Name(), c.Args; {
	case name == "printenv" && len(c.Arguments().Operands) > 0:
		for _, operand := range c.Arguments().Operands {
			f.variableOf(c, operand.Text, way)
		}
	case name == "printenv", name == "env" && !hasWord(args, "-i", "-"), name == "set" && len(args) == 0:
		f.variableOf(c, AllVariables, way)
	}
	for _, use := range variablesInCode(c) {
		if use.isCut() {
			f.variableOf(c, use.name, way.through(Fields))
		} else {
			f.variableOf(c, use.name, way)
		}
	}
}

func (f *flow) variableOf(c *shell.Command, name string, way Source) {
	switch value, isSet := c.Getenv(name); {
	case isSet:
		f.word(value, way)
	case c.Place == shell.Local:
		f.variable(name, way)
	case name != AllVariables: // as in echoedElsewhere
		f.variable(name, way.through(Fields))
	}
	for _, assigned := range c.Env {
		if name == AllVariables && way.MayShow(assigned.Name+"=") {
			f.word(assigned.Value, Source{Route: way.Route, Receiver: way.Receiver})
		}
	}
}

// echoedElsewhere counts another machine's variable as a field: its value is not known here, and has lost its name.
func (f *flow) echoedElsewhere() {
	names := map[string]bool{}
	for _, c := range f.Commands {
		if echoes := c.Name() == "echo" || c.Name() == "printf"; c.Place == shell.Local || !echoes {
			continue
		}
		for _, arg := range c.Args {
			for _, gap := range arg.Gaps {
				names[gap.Variable] = true
			}
		}
	}
	for i, source := range f.sources {
		if source.Variable != "" && names[source.Variable] {
			f.sources[i] = source.through(Fields)
		}
	}
}

// traced adds the arguments and variables that set -x prints.
func (f *flow) traced() {
	isOn := false
	for _, c := range f.Commands {
		if isOn {
			for _, arg := range c.Args {
				f.word(arg, Source{})
			}
			for _, assigned := range c.Env {
				f.word(assigned.Value, Source{})
			}
		}
		if c.Program.Text == "set" {
			isOn = !hasWord(c.Args, "+x") && (isOn || c.Arguments().Has("-x") || hasWord(c.Args, "xtrace"))
		}
	}
}

// routes has the programs that print their input. Interpreters with a one-liner are taken to cut it into fields.
var routes = []struct {
	route Route
	names []string
}{
	{Whole, []string{"", "cat", "tee", "less", "more", "cp", "dd", "git", "read", "mapfile", "readarray"}},
	{Lines, []string{"tac", "nl", "bat", "batcat", "head", "tail", "shuf", "sort", "uniq", "grep", "egrep", "fgrep",
		"ggrep", "rg", "ag", "diff", "comm", "paste", "column", "strings", "zcat", "pr", "expand", "unexpand", "fmt", "join",
		"sdiff", "colordiff", "pygmentize"}},
	{Fields, []string{"cut", "awk", "gawk", "mawk", "sed", "gsed", "jq", "yq", "tr", "fold", "iconv", "envsubst"}},
	{Encoded, []string{"base64", "base32", "basenc", "xxd", "od", "hexdump", "rev", "gzip", "bzip2", "xz"}},
}

func (f *flow) routeThrough(c *shell.Command, args shell.Arguments) Route {
	name := c.Name()
	switch {
	case (name == "head" || name == "tail") && args.Has("-c", "--bytes"), isSearcher(name) && args.Has("-o"):
		return Fields
	case strings.HasSuffix(name, "sed") && args.Has("-n") && strings.Trim(args.Operand(0), "0123456789,$;p") == "":
		return Lines
	case isBareXargs(c):
		return Lines
	case name == "tar" && tarArguments(c.Args).Has("-c", "--create"):
		return Encoded
	case name == "openssl" && hasWord(c.Args, "base64", "-base64") && !hasWord(c.Args, "dgst", "-k", "-pass", "-pbkdf2"):
		return Encoded
	}
	for _, row := range routes {
		if slices.Contains(row.names, name) {
			return row.route
		}
	}
	// PowerShell's operators and methods are steps that are on no list of commands.
	if _, hasCode := c.Code(); hasCode || hasWord(c.Args, "json.tool") || !f.isListed(c) {
		return Fields
	}
	return Handed
}

func (c *Call) isListed(command *shell.Command) bool {
	const few = 16
	if len(c.Commands) <= few {
		return slices.Contains(c.Commands, command)
	}
	if c.listed == nil {
		c.listed = map[*shell.Command]bool{}
		for _, each := range c.Commands {
			c.listed[each] = true
		}
	}
	return c.listed[command]
}
