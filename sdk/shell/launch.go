package shell

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// A launch is a command's chance to start others. Its dir, env and frame are what they would get.
type launch struct {
	*reader
	by    *Command
	scope *scope
	frame frame
	dir   Word
	env   []Assignment

	launched bool
	output   strings.Builder
}

func (l *launch) follow() {
	defer l.leave()
	if !l.enter() {
		return
	}
	name, args := l.by.Name(), l.by.Args
	switch name {
	case "sh", "bash", "zsh", "dash", "ash", "ksh", "mksh", "fish", "csh", "tcsh", "$SHELL":
		l.shell(args)
	case "eval":
		l.inThisShell(l.joined(args))
	case "source", ".":
		if code, ok := l.codeIn(Arguments{Operands: args}); ok {
			l.inThisShell(code)
		}
	case "command", "builtin":
		if flags := SplitLeading(args, ""); !flags.Has("-v", "-V") && len(flags.Operands) > 0 {
			l.print(l.run(l.command(flags.Operands), l.scope, l.frame))
		}
	case "xargs":
		l.xargs(args)
	case "parallel":
		l.parallel(args)
	case "find":
		l.find(args)
	case "fd", "fdfind":
		l.fd(args)
	default:
		_ = l.wrapper(name, args) || l.packageRunner(name, args) || l.remote(name, args)
	}
}

func (l *launch) print(output string) {
	l.launched = true
	l.collect(&l.output, output)
}

func (l *launch) command(words []Word) *Command {
	c := &Command{Dir: l.dir, Env: l.env, Place: l.frame.place, Launcher: l.by, Line: l.by.Line}
	if len(words) > 0 {
		c.Program, c.Args, c.Stdin = words[0], words[1:], l.word(field{text: l.frame.stdin})
	}
	return c
}

// exec launches a program with its arguments.
func (l *launch) exec(words []Word) {
	if len(words) > 0 && words[0].Text == "--" {
		words = words[1:]
	}
	if len(words) > 0 {
		l.print(l.run(l.command(words), l.scope.subshell(), l.frame))
	}
}

// code launches a new shell on marked text.
func (l *launch) code(code string, positional ...Word) {
	s := l.process(l.command(nil), l.scope)
	if len(positional) > 0 {
		s.store("0", variable{values: l.fields(positional[:1])})
		s.store("@", variable{values: l.fields(positional[1:])})
	}
	f := l.frame
	if f.call = nil; code == f.stdin {
		f.stdin = "" // the shell has used it up
	}
	l.print(l.script(code, s, f))
}

// codeOrStdin launches a shell on words that are joined into code, or else on stdin.
func (l *launch) codeOrStdin(words []Word) {
	if len(words) == 0 {
		l.code(l.frame.stdin)
	} else {
		l.code(l.joined(words))
	}
}

func (l *launch) inThisShell(code string) {
	if code == l.frame.stdin {
		l.frame.stdin = ""
	}
	l.print(l.script(code, l.scope, l.frame))
}

func (l *launch) shell(words []Word) {
	for len(words) > 0 && strings.HasPrefix(words[0].Text, "+") {
		words = words[1:]
	}
	args := SplitLeading(words, "-o -O --rcfile --init-file")
	if args.Has("-n", "--version", "--help") {
		return
	}
	strict := ""
	if args.Has("-u") {
		strict = "set -u;"
	}
	stdin := l.frame.stdin
	if args.Has("-c") && len(args.Operands) > 0 {
		l.code(strict+l.marked(args.Operands[0]), args.after(1)...)
	} else if stdin != "" && (args.Has("-s") || len(args.Operands) == 0) {
		l.frame.stdin = ""
		l.code(strict+stdin, slices.Concat([]Word{l.by.Program}, args.Operands)...)
	} else if code, ok := l.codeIn(args); ok {
		l.code(code, args.Operands...)
	}
}

// codeIn returns the code in the script file that the first operand names, when that is a pipe.
func (l *launch) codeIn(args Arguments) (string, bool) {
	switch args.Operand(0) {
	case "-", "/dev/stdin", "/dev/fd/0":
		return l.frame.stdin, true
	case processLabel:
		return l.pipedText(args.Operands[0])
	}
	return "", false
}

// chdir moves to the folder that one of the flags names.
func (l *launch) chdir(args Arguments, flags ...string) {
	if dir, ok := args.Value(flags...); ok {
		l.dir = l.word(l.resolve(field{text: l.marked(l.dir)}, field{text: l.marked(dir)}, l.frame.place))
	}
}

// setenv takes the leading NAME=value words into the environment, and returns the others.
func (l *launch) setenv(words []Word) []Word {
	for ; len(words) > 0; words = words[1:] {
		name, _, ok := strings.Cut(words[0].Text, "=")
		if !ok || !syntax.ValidName(name) {
			break
		}
		l.env = append(l.env, Assignment{name, words[0].from(len(name) + 1)})
	}
	return words
}

// afterDashes returns the words that follow --.
func afterDashes(words []Word) []Word {
	if i := slices.IndexFunc(words, func(w Word) bool { return w.Text == "--" }); i >= 0 {
		return words[i+1:]
	}
	return nil
}
