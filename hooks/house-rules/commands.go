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

// A synonym is a set of subcommands that do the same in some programs. The first is the usual one.
type synonym struct {
	programs, names []string
}

var synonyms = []synonym{
	{[]string{"npm"}, []string{
		"install", "i", "add", "in", "ins", "inst", "insta", "instal", "isnt", "isnta", "isntal", "isntall",
		"install-test", "it",
	}},
	{[]string{"npm"}, []string{"ci", "clean-install", "ic", "install-clean", "isntall-clean", "install-ci-test", "cit"}},
	{[]string{"npm"}, []string{"uninstall", "remove", "rm", "r", "un", "unlink"}},
	{[]string{"npm", "pnpm"}, []string{"update", "up", "upgrade"}},
	{[]string{"npm", "pnpm"}, []string{"run", "run-script"}},
	{[]string{"npm", "pnpm"}, []string{"test", "t"}},
	{[]string{"pnpm", "bun", "deno", "composer"}, []string{"install", "i"}},
	{[]string{"pnpm", "bun"}, []string{"remove", "rm", "uninstall"}},
	{[]string{"helm"}, []string{"uninstall", "delete", "del", "un"}},
}

// withoutSubcommand take any number of tasks or files, in any order.
var withoutSubcommand = []string{"make", "gmake", "just", "task", "rake", "gradle", "gradlew", "mvn", "mvnw", "rm"}

func (j judge) commands(r rule) []breach {
	var breaches []breach
	for _, c := range j.call.Commands {
		fits := func(pattern string) bool { return fitsCommand(j.wordsOf(pattern), c) }
		if slices.ContainsFunc(r.Run, fits) && !asksForHelp(c) {
			breaches = append(breaches, breach{deed: "run", object: c.String()})
		}
	}
	return breaches
}

// wordsOf spells out ~, as the shell has done in the commands.
func (j judge) wordsOf(pattern string) []string {
	words := strings.Fields(pattern)
	for i, word := range words {
		if word == "~" || strings.HasPrefix(word, "~/") {
			words[i] = filepath.ToSlash(j.event.Home()) + word[1:]
		}
	}
	return words
}

func asksForHelp(c *shell.Command) bool {
	return len(c.Args) > 0 && c.Args[len(c.Args)-1].Text == "--help"
}

// fitsCommand reports whether a command has a pattern's program, all of its flags in any place, and
// its other words in order. The first of those must be the subcommand, so that "npm install" does
// not fit npm run install.
func fitsCommand(pattern []string, c *shell.Command) bool {
	if len(pattern) == 0 || !fitsProgram(path.Base(pattern[0]), c.Name()) {
		return false
	}
	var words []string
	for _, word := range pattern[1:] {
		if !isFlag(word) {
			words = append(words, word)
		} else if !hasFlag(c, word) {
			return false
		}
	}
	return hasWords(c, words, len(pattern) > 1 && !isFlag(pattern[1]))
}

// fitsProgram lets pip stand for pip3.12 too, and yarn for its other name.
func fitsProgram(pattern, name string) bool {
	if pattern == "yarn" && name == "yarnpkg" {
		return true
	}
	return name != "" && (wildcard.Match(pattern, name) || pattern == strings.TrimRight(name, "0123456789."))
}

func isFlag(word string) bool { return len(word) > 1 && word[0] == '-' }

// hasFlag finds a flag as it is written, with a value, shortened, or among bundled letters.
func hasFlag(c *shell.Command, flag string) bool {
	for i, arg := range c.Args {
		withNext := i+1 < len(c.Args) && wildcard.Match(flag, arg.Text+"="+c.Args[i+1].Text)
		if withNext || wildcard.Match(flag, arg.Text) {
			return true
		}
	}
	args := c.Arguments()
	// A program that stops at its first operand, as pnpm does, leaves later flags among the operands.
	flags := slices.Concat(args.Flags, shell.Split(args.Operands, "").Flags)
	for _, wanted := range shell.Split([]shell.Word{{Text: flag}}, "").Flags {
		fits := func(f shell.Flag) bool {
			return f.Name == wanted.Name && wildcard.Match(cmp.Or(wanted.Value.Text, "*"), f.Value.Text)
		}
		if !slices.ContainsFunc(flags, fits) {
			return false
		}
	}
	return true
}

// hasWords is told whether the first word follows the program directly in the pattern, as a subcommand does.
func hasWords(c *shell.Command, words []string, leads bool) bool {
	if hasInOrder(nil, words) {
		return true
	}
	namesFile := strings.ContainsAny(words[0], "*./")
	anywhere := !leads || namesFile || slices.Contains(withoutSubcommand, c.Name())
	for i, arg := range c.Args {
		if fitsWord(c, words[0], arg.Text) && (anywhere || mayBeSubcommand(c, i)) {
			return hasInOrder(c.Args[i+1:], words[1:])
		}
	}
	return false
}

func fitsWord(c *shell.Command, pattern, text string) bool {
	return fitsText(pattern, text) || slices.ContainsFunc(synonyms, func(s synonym) bool {
		return slices.Contains(s.programs, c.Name()) && slices.Contains(s.names, pattern) && slices.Contains(s.names, text)
	})
}

// fitsText lets a name stand for any of its versions, and a path for the same with ./ before it.
func fitsText(pattern, text string) bool {
	return wildcard.Match(strings.TrimPrefix(pattern, "./"), strings.TrimPrefix(text, "./")) ||
		strings.HasPrefix(text, pattern+"@") || strings.HasPrefix(text, pattern+"==")
}

// mayBeSubcommand reports whether only flags and their values stand before an argument. For a
// program that package shell does not know, any word after a flag may be its value.
func mayBeSubcommand(c *shell.Command, at int) bool {
	if program := shell.Lookup(c.Name()); program != nil {
		before, with := program.Split(c.Args[:at]), program.Split(c.Args[:at+1])
		return len(before.Subcommand)+len(before.Operands) == 0 && len(with.Subcommand)+len(with.Operands) > 0
	}
	for i, arg := range c.Args[:at] {
		mayBeValue := i > 0 && isFlag(c.Args[i-1].Text) && !strings.Contains(c.Args[i-1].Text, "=")
		if !isFlag(arg.Text) && !mayBeValue && !strings.HasPrefix(arg.Text, "+") { // as in cargo +nightly
			return false
		}
	}
	return true
}

func hasInOrder(args []shell.Word, words []string) bool {
	for _, arg := range args {
		if len(words) > 0 && fitsText(words[0], arg.Text) {
			words = words[1:]
		}
	}
	return len(words) == 0 || slices.Equal(words, []string{"*"})
}
