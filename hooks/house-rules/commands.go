package houserules

import (
	"cmp"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rba/rba/internal/wildcard"
	"github.com/rba/rba/sdk/shell"
)

// A commandPattern is one item of "run". A command fits it if it has the program, all of the flags in any
// place, and the other words in order.
type commandPattern struct {
	program      string
	flags, words []string
	// leading counts the first words that can be subcommands: no flag stands before them, and they name no file.
	leading int
}

func parsePattern(text, home string) commandPattern {
	var p commandPattern
	for i, word := range strings.Fields(text) {
		if word == "~" || strings.HasPrefix(word, "~/") { // the shell has done the same in the commands
			word = filepath.ToSlash(home) + word[1:]
		}
		switch {
		case i == 0:
			p.program = word
		case isFlag(word):
			p.flags = append(p.flags, word)
		default:
			if p.leading == i-1 && !strings.ContainsAny(word, "*./") {
				p.leading++
			}
			p.words = append(p.words, word)
		}
	}
	return p
}

func (j judge) commands(r rule) []breach {
	var patterns []commandPattern
	for _, text := range r.Run {
		patterns = append(patterns, parsePattern(text, j.event.Home()))
	}
	var breaches []breach
	for _, c := range j.call.Commands {
		fits := func(p commandPattern) bool { return slices.ContainsFunc(forms(c), p.fits) }
		if slices.ContainsFunc(patterns, fits) && !onlyInforms(c) && !j.launcherIsExcepted(r, c) {
			breaches = append(breaches, breach{deed: "run", object: c.String()})
		}
	}
	return breaches
}

// launcherIsExcepted lets a rule against python have an exception for "uv run *".
func (j judge) launcherIsExcepted(r rule, c *shell.Command) bool {
	for outer := c.Launcher; outer != nil; outer = outer.Launcher {
		if j.event.Excepts(r.Name, outer.String()) {
			return true
		}
	}
	return false
}

// onlyInforms holds for a command that prints its help or its version.
func onlyInforms(c *shell.Command) bool {
	if len(c.Args) == 1 && c.Args[0].Text == "--version" {
		return true
	}
	return len(c.Args) > 0 && c.Args[len(c.Args)-1].Text == "--help"
}

func (p commandPattern) fits(c *shell.Command) bool {
	lacks := func(flag string) bool { return !hasFlag(c, flag) }
	return p.fitsName(c.Name()) && p.fitsFolder(c) && !slices.ContainsFunc(p.flags, lacks) && p.fitsWords(c)
}

// fitsName lets pip stand for pip3.12 too.
func (p commandPattern) fitsName(name string) bool {
	if name == "" {
		return false
	}
	wanted := path.Base(p.program)
	return wildcard.Match(wanted, name) || wanted == strings.TrimRight(name, "0123456789.")
}

// fitsFolder tells scripts/deploy.sh from another deploy.sh, where both the pattern and the command say enough.
func (p commandPattern) fitsFolder(c *shell.Command) bool {
	folder := path.Dir(p.program)
	if folder == "." || !filepath.IsLocal(folder) {
		return true
	}
	program := c.Path(c.Program)
	if !strings.Contains(c.Program.Text, "/") || !program.Known() {
		return true
	}
	return wildcard.Match("*/"+folder, "/"+path.Dir(program.Text))
}

// fitsWords wants the first word to be the subcommand, so that "npm install" does not fit npm run install.
func (p commandPattern) fitsWords(c *shell.Command) bool {
	if p.leading == 0 {
		return hasInOrder(c.Args, p.words)
	}
	if program := withoutSubcommand.Find(c.Name()); program != nil {
		return hasInOrder(program.Split(c.Args).Operands, p.words[:1]) && hasInOrder(c.Args, p.words)
	}
	names := shell.WithAliases(c.Name(), p.words[0])
	for i, arg := range c.Args {
		isNamed := func(name string) bool { return fitsText(name, arg.Text) }
		if !slices.ContainsFunc(names, isNamed) || !mayBeSubcommand(c, i) {
			continue
		}
		rest := c.Args[i+1:]
		if p.leading > 1 && isGroup(c.Name(), p.words[0]) && !hasInOrder(upToOperand(rest), p.words[1:2]) {
			return false
		}
		return hasInOrder(rest, p.words[1:])
	}
	return false
}

func isFlag(word string) bool { return len(word) > 1 && word[0] == '-' }

// hasFlag finds a flag as it is written, with a value, shortened, among bundled letters, or by another name.
func hasFlag(c *shell.Command, flag string) bool {
	args := c.Arguments()
	for i, arg := range c.Args {
		withNext := i+1 < len(c.Args) && wildcard.Match(flag, arg.Text+"="+c.Args[i+1].Text)
		if !withNext && !wildcard.Match(flag, arg.Text) {
			continue
		}
		if !slices.ContainsFunc(args.Flags, func(f shell.Flag) bool { return f.Value.Text == arg.Text }) {
			return true
		}
	}
	// A program that stops at its first operand, as pnpm does, leaves later flags among the operands.
	flags := slices.Concat(args.Flags, shell.Split(args.Operands, "").Flags)
	for _, wanted := range shell.Split([]shell.Word{{Text: flag}}, "").Flags {
		names := spellings(c, wanted.Name)
		fits := func(f shell.Flag) bool {
			return slices.Contains(names, f.Name) && wildcard.Match(cmp.Or(wanted.Value.Text, "*"), f.Value.Text)
		}
		if !slices.ContainsFunc(flags, fits) {
			return false
		}
	}
	return true
}

// fitsText lets a name stand for any of its versions, and a path for the same with ./ before it.
func fitsText(pattern, text string) bool {
	return wildcard.Match(strings.TrimPrefix(pattern, "./"), strings.TrimPrefix(text, "./")) ||
		strings.HasPrefix(text, pattern+"@") || strings.HasPrefix(text, pattern+"==")
}

// mayBeSubcommand reports whether only flags and their values stand before an argument.
func mayBeSubcommand(c *shell.Command, at int) bool {
	program := shell.Lookup(c.Name())
	if program == nil {
		return at < len(upToOperand(c.Args))
	}
	before, with := program.Split(c.Args[:at]), program.Split(c.Args[:at+1])
	return len(before.Subcommand)+len(before.Operands) == 0 && len(with.Subcommand)+len(with.Operands) > 0
}

// upToOperand ends the arguments with the first that is surely an operand. Any word after a flag may be its value.
func upToOperand(args []shell.Word) []shell.Word {
	for i, arg := range args {
		mayBeValue := i > 0 && isFlag(args[i-1].Text) && !strings.Contains(args[i-1].Text, "=")
		isToolchain := strings.HasPrefix(arg.Text, "+") // as in cargo +nightly
		if !isFlag(arg.Text) && !mayBeValue && !isToolchain {
			return args[:i+1]
		}
	}
	return args
}

func hasInOrder(args []shell.Word, words []string) bool {
	for _, arg := range args {
		if len(words) > 0 && fitsText(words[0], arg.Text) {
			words = words[1:]
		}
	}
	return len(words) == 0 || slices.Equal(words, []string{"*"})
}
