package shell

import (
	"slices"
	"strings"
)

// A Launch is what one command starts: a program, or a shell.
type Launch struct {
	// Program is empty where a shell is started. Args are the launcher's last arguments, except
	// with find, fd and parallel. For a shell they are $0, $1 and so on.
	Program Word
	Args    []Word
	// Code holds the words that a shell joins with spaces and runs.
	Code []Word
	// Script is the file that a shell runs where it is given no Code. "-" stands for stdin.
	Script Word
	// Dirs are the folders to which the launcher changes first, in order.
	Dirs []Word
	Env  []Assignment
	// Place is Local for a launch on the launcher's own machine.
	Place Place
	// Dialect is the language of the Code or the Script.
	Dialect Dialect

	// standsIn is true for a Unix command that does what the launcher does.
	standsIn bool
	// logsIn starts in the other host's home folder.
	logsIn    bool
	sameShell bool
	// strict is the shell's -u.
	strict bool
	// each is set where the launch is repeated for items of input.
	each *repetition
}

// Launches returns what the command itself starts, by its program and arguments alone: sudo npx tsc
// launches npx. Placeholders such as {} are left as they are, and nothing is read from the disk.
func (c *Command) Launches() []Launch {
	p := Lookup(c.Name())
	if p == nil {
		return nil
	}
	args := p.Split(c.Args)
	how := args.program.launcher
	if how == nil || args.Has(how.unless...) {
		return nil
	}
	if how.read != nil {
		return how.read(c, args)
	}
	return how.launches(args)
}

// A launcher says how a program or a subcommand starts another.
type launcher struct {
	operands operandUse
	// skip counts the operands before the command, such as the duration of timeout.
	skip int
	// These flags have as their value shell code, the program, a folder, or NAME=value.
	code, program, dir, env []string
	// With one of the flags in unless, nothing is started.
	unless []string
	// assigns is set where NAME=value words may come before the command.
	assigns bool
	// packaged is set where the program is named as a package: prisma@6, ruff==0.5.
	packaged bool
	// interactive is set where a shell reads stdin if no command is given.
	interactive bool
	place       Place
	logsIn      bool
	sameShell   bool
	// read takes the place of the others but unless and place, for a program with a grammar of its own.
	read func(*Command, Arguments) []Launch
}

// An operandUse is what a launcher does with its operands.
type operandUse int

const (
	notLaunched operandUse = iota
	// asCommand runs them as a program and its arguments.
	asCommand
	// pastDashes runs those after -- in that way.
	pastDashes
	// asCode joins them into code for a shell.
	asCode
	// eachAsCode gives each to a shell of its own.
	eachAsCode
)

func (how *launcher) launches(args Arguments) []Launch {
	l := Launch{Place: how.place, logsIn: how.logsIn, sameShell: how.sameShell}
	l.Dirs = append(Arguments{Flags: args.globalFlags}.Values(how.dir...), args.Values(how.dir...)...)
	for _, assignment := range args.Values(how.env...) {
		l.assign([]Word{assignment})
	}
	words := args.after(how.skip)
	if how.operands == pastDashes {
		words = args.afterDashes
	}
	if how.assigns {
		words = l.assign(words)
	}
	if args.Has(how.code...) {
		return l.forEachCode(args.Values(how.code...))
	}
	program, isNamed := args.Value(how.program...)
	switch {
	case isNamed:
		l.Program, l.Args = program, words
	case len(words) == 0 && how.interactive:
		l.Script.Text = "-"
	case len(words) == 0 || how.operands == notLaunched:
		return nil
	case how.operands == eachAsCode:
		return l.forEachCode(words)
	case how.operands == asCode:
		l.Code = words
	case how.packaged:
		// npm exec prisma -- migrate passes on what follows the dashes.
		l.Program, l.Args = withoutVersion(words[0]), withoutDashes(words[1:])
	default:
		return l.running(withoutDashes(words))
	}
	return []Launch{l}
}

// running returns the launch with the words as its program and arguments, if there are any.
func (l Launch) running(words []Word) []Launch {
	if len(words) == 0 {
		return nil
	}
	l.Program, l.Args = words[0], words[1:]
	return []Launch{l}
}

func (l Launch) forEachCode(codes []Word) []Launch {
	launches := make([]Launch, len(codes))
	for i := range codes {
		launches[i] = l
		launches[i].Code = codes[i : i+1]
	}
	return launches
}

// assign takes the leading NAME=value words into the environment, and returns the others.
func (l *Launch) assign(words []Word) []Word {
	for ; len(words) > 0; words = words[1:] {
		name, _, ok := strings.Cut(words[0].Text, "=")
		// Unlike a shell, env takes any name, as in npm_config_@acme:registry=URL.
		if !ok || name == "" || strings.ContainsAny(name, " /") {
			break
		}
		l.Env = append(l.Env, Assignment{name, words[0].from(len(name) + 1)})
	}
	return words
}

func withoutDashes(words []Word) []Word {
	if len(words) > 0 && words[0].Text == "--" {
		return words[1:]
	}
	return words
}

func withoutVersion(name Word) Word {
	if !name.Known() {
		return name
	}
	if at := strings.LastIndexByte(name.Text, '@'); at > 0 {
		name.Text = name.Text[:at]
	}
	name.Text, _, _ = strings.Cut(name.Text, "==")
	return name
}

// unknownWord is a word of which only running would tell any part.
func unknownWord(label string) Word { return Word{Text: label, Gaps: []Gap{{End: len(label)}}} }

// indexOf returns the position of the first word that is one of the texts, or len(words).
func indexOf(words []Word, texts ...string) int {
	if i := slices.IndexFunc(words, func(w Word) bool { return slices.Contains(texts, w.Text) }); i >= 0 {
		return i
	}
	return len(words)
}
