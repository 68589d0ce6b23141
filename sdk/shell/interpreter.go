package shell

import (
	"iter"
	"path"
	"slices"
	"strings"

	"github.com/rba/rba/sdk/internal/snippet"
)

// An interpreter runs code that may be given in its arguments or on stdin.
type interpreter struct {
	Program
	language snippet.Language
	// code lists the flags whose value is code. With one in idle, it runs a module or only checks.
	code, idle []string
}

var interpreters = []interpreter{
	{
		Program: Program{
			Names: []string{"python", "pypy", "py"}, Style: Leading,
			Valued: []string{"-W", "-X", "--check-hash-based-pycs"}, Final: []string{"-c", "-m"},
			launcher: &launcher{program: []string{"-m"}},
		},
		language: snippet.Python, code: []string{"-c"}, idle: []string{"-m", "--version"},
	},
	{
		Program: Program{
			Names: []string{"node", "nodejs", "bun", "tsx", "ts-node"}, Style: Leading,
			Valued: []string{"-e", "--eval", "-p", "--print", "-pe", "-r", "--require", "--import", "--input-type",
				"--env-file", "--loader", "--project", "--tsconfig"},
		},
		language: snippet.JavaScript, code: []string{"-e", "--eval", "-p", "--print", "-pe"},
		idle: []string{"-c", "--check", "--version"},
	},
	{
		Program: Program{
			Names: []string{"deno"}, Style: Leading,
			Subcommands: Programs{{Names: []string{"eval"}}, {Names: []string{"run"}, Style: Leading}},
		},
		language: snippet.JavaScript, idle: []string{"--version"},
	},
	{
		Program: Program{
			Names: []string{"ruby"}, Style: Leading, Valued: []string{"-e", "-r", "-I"}, Attached: []string{"-i"},
		},
		language: snippet.Ruby, code: []string{"-e"}, idle: []string{"-c", "--version"},
	},
	{
		Program: Program{
			Names: []string{"perl"}, Style: Leading, Valued: []string{"-e", "-E", "-M", "-I"}, Attached: []string{"-i"},
		},
		language: snippet.Ruby, code: []string{"-e", "-E"}, idle: []string{"-c", "--version"},
	},
	{
		Program:  Program{Names: []string{"php"}, Style: Leading, Valued: []string{"-r", "-d"}},
		language: snippet.Ruby, code: []string{"-r"}, idle: []string{"-l", "--version"},
	},
	{
		Program:  Program{Names: []string{"awk", "gawk", "mawk"}, Style: Leading, Valued: []string{"-F", "-v", "-f", "-i"}},
		language: snippet.Ruby,
	},
}

func (c *Command) interpreter() *interpreter {
	name := strings.TrimRight(c.Name(), "0123456789.")
	for i := range interpreters {
		if slices.Contains(interpreters[i].Names, name) {
			return &interpreters[i]
		}
	}
	return nil
}

// Code returns the program that Python, Node, Ruby, Perl, PHP or awk is given other than in a file:
// after a flag such as -c, on stdin, or as <(...).
func (c *Command) Code() (Word, bool) {
	in := c.interpreter()
	if in == nil {
		return Word{}, false
	}
	words := c.Args
	if len(words) > 1 && path.Base(words[0].Text) == "manage.py" && words[1].Text == "shell" {
		words = words[2:] // Django's shell takes code as Python does
	}
	args := in.Split(words)
	if code, ok := args.Value(in.code...); ok {
		return code, true
	}
	_, dashes := args.AfterDashes()
	switch first := args.Operand(0); {
	case args.Has(in.idle...):
		return Word{}, false
	case in.Names[0] == "awk":
		return slices.Concat(args.Operands, []Word{{}})[0], strings.Contains(first, "system")
	case first == "", first == "-", first == "/dev/stdin", dashes && in.Names[0] == "php":
		return c.Stdin, true
	default:
		return args.Operands[0], args.Is("eval") || strings.HasPrefix(first, "<(")
	}
}

// followCode lists what an interpreter's code does as commands, and returns what those print.
func (r *reader) followCode(c *Command, s *scope, f frame) string {
	code, isGiven := c.Code()
	text, ok := r.marked(code), isGiven
	if !isGiven && code.Text != "" { // it is the name of a file
		text, ok = r.writtenScript(c, code)
	}
	if !ok || !r.spend(len(text)) {
		return ""
	}
	defer r.leave()
	var args []string
	for _, arg := range c.Args {
		args = append(args, arg.Text)
	}
	commands := snippet.AsShell(text, c.interpreter().language, args)
	if !r.enter() || len(commands) == 0 {
		return ""
	}
	f.launcher, f.call, f.stdin = c, nil, r.unknown("…")
	unparsed := r.found.Unparsed
	output := r.script(strings.Join(commands, "\n"), r.process(c, s), f)
	r.found.Unparsed = unparsed // text that only looked like a command
	return output
}

// JavaScriptCalls yields the name of each function that a word of JavaScript calls, such as that of
// mongosh --eval, with its first argument less spaces and quotes.
func (w Word) JavaScriptCalls() iter.Seq2[string, string] { return calls(w, snippet.JavaScript) }

// CodeCalls is like [Word.JavaScriptCalls] for the command's [Command.Code], in its own language.
func (c *Command) CodeCalls() iter.Seq2[string, string] {
	if code, ok := c.Code(); ok {
		return calls(code, c.interpreter().language)
	}
	return func(func(string, string) bool) {}
}

func calls(code Word, language snippet.Language) iter.Seq2[string, string] {
	return func(yield func(name, firstArgument string) bool) {
		for call := range snippet.Calls(code.Text, language) {
			if !yield(call.Name, call.Argument(0).Source()) {
				return
			}
		}
	}
}
