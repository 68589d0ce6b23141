// Package stores knows the commands that print what a secret store or a login holds.
package stores

import (
	"slices"
	"strings"

	"github.com/rba/rba/sdk/secret"
	"github.com/rba/rba/sdk/shell"
)

// An Output is what a command prints.
type Output int

const (
	// NoSecret is any other command's.
	NoSecret Output = iota
	// Named secrets stand beside their names, in a form that package secret is known to mask.
	Named
	// Bare secrets have nothing that is sure to give them away.
	Bare
)

// A use is a program with some subcommands and flags, with which it prints a secret.
type use struct {
	// words are the subcommands. Each may have other spellings after a |.
	words []string
	// It needs one of the flags in with, if there are any, and none of those in without.
	with, without []string
	// when is a further test.
	when func(arguments) bool
	// field lists the flags that pick one field, which may be a plain one such as the user's name.
	field []string
	// named is true where the output is [Named], unless a field is picked.
	named bool
}

type store struct {
	programs []string
	uses     []use
}

// OutputOf tells what a command prints.
func OutputOf(c *shell.Command) Output {
	if isEnvironmentOfStore(c) {
		return Bare
	}
	name := c.Name()
	i := slices.IndexFunc(stores, func(s store) bool { return slices.Contains(s.programs, name) })
	if i < 0 {
		return NoSecret
	}
	all := argumentsOf(c)
	if all.has("-h", "--help", "-help") || slices.Contains(all, "help") {
		return NoSecret
	}
	for _, u := range stores[i].uses {
		if rest, ok := all.after(u.words); ok && u.fits(all, rest) {
			return u.output(all)
		}
	}
	return NoSecret
}

func (u use) fits(all, rest arguments) bool {
	hasFlags := (u.with == nil || all.has(u.with...)) && !all.has(u.without...)
	return hasFlags && (u.when == nil || u.when(rest))
}

func (u use) output(all arguments) Output {
	field, isPicked := all.value(u.field...)
	switch {
	case isPicked && isPlainField(field):
		return NoSecret
	case u.named && !isPicked:
		return Named
	}
	return Bare
}

// isPlainField judges the last part of a name such as label=username, /app/db/host or Parameter.Name.
func isPlainField(field string) bool {
	for each := range strings.SplitSeq(field, ",") {
		name := each[strings.LastIndexAny(each, "/.=")+1:]
		if !secret.IsPlainName(name) || name == "secret_id" { // Vault's is a password
			return false
		}
	}
	return true
}

// isEnvironmentOfStore reports whether a command prints variables that a store has started it with.
func isEnvironmentOfStore(c *shell.Command) bool {
	args := c.Args
	if name := c.Name(); name != "env" && name != "printenv" {
		return false
	}
	if len(args) > 0 && !slices.ContainsFunc(args, func(w shell.Word) bool { return !secret.IsPlainName(w.Text) }) {
		return false
	}
	for by := c.Launcher; by != nil; by = by.Launcher {
		if slices.Contains(injectors, by.Name()) {
			return true
		}
	}
	return false
}

// arguments are a command's own. Which flags take a value is not listed, since these programs have
// hundreds: a word after a flag may be its value.
type arguments []string

func argumentsOf(c *shell.Command) (args arguments) {
	for _, arg := range c.Args {
		args = append(args, arg.Text)
	}
	return args
}

// after returns what follows the subcommands, if the arguments start with them.
func (a arguments) after(words []string) (arguments, bool) {
	for i := 0; len(words) > 0; i++ {
		switch {
		case i == len(a):
			return nil, false
		case slices.Contains(strings.Split(words[0], "|"), a[i]):
			if words = words[1:]; len(words) == 0 {
				return a[i+1:], true
			}
		case !isFlag(a[i]) && !a.mayBeValue(i):
			return nil, false
		}
	}
	return a, true
}

func isFlag(arg string) bool { return strings.HasPrefix(arg, "-") }

func (a arguments) mayBeValue(i int) bool {
	return i > 0 && isFlag(a[i-1]) && !strings.Contains(a[i-1], "=")
}

func (a arguments) has(flags ...string) bool {
	_, ok := a.value(flags...)
	return ok
}

// value returns what follows the first of the flags that is given. A flag of one letter may be in a
// bundle, or have its value attached.
func (a arguments) value(flags ...string) (string, bool) {
	for i, arg := range a {
		name, value, isAttached := strings.Cut(arg, "=")
		if !isAttached && i+1 < len(a) {
			value = a[i+1]
		}
		for _, flag := range flags {
			const longestBundle = len("-abc")
			isShort := len(flag) == 2 && isFlag(name) && !strings.HasPrefix(name, "--")
			switch {
			case name == flag:
				return value, value != "false"
			case isShort && flag == "-o" && strings.HasPrefix(arg, flag):
				return arg[len(flag):], true
			case isShort && len(name) <= longestBundle && strings.Contains(name, flag[1:]):
				return value, true
			}
		}
	}
	return "", false
}

func (a arguments) operands() (operands []string) {
	for _, arg := range a {
		if !isFlag(arg) {
			operands = append(operands, arg)
		}
	}
	return operands
}

// namesNoPlainField is false where the operands name only such things as op://dev/db/username.
func namesNoPlainField(rest arguments) bool {
	operands := rest.operands()
	return len(operands) == 0 || slices.ContainsFunc(operands, func(name string) bool { return !isPlainField(name) })
}
