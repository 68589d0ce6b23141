package secret

import (
	"cmp"
	"slices"
	"strings"
	"sync"
)

// A usage says how some commands take a password. Flags such as --password, which say so themselves, need none.
type usage struct {
	// commands are programs, each with any subcommands that must follow it.
	commands []string
	// after lists flags and keywords whose value is the password: the next word, or what follows their "=".
	after []string
	// attached lists flags that the password follows with no space.
	attached []string
	// operand counts from 1 the word that is the password, among those that are no flag.
	operand int
	// valued lists the flags whose next word is no operand.
	valued []string
	// pairs holds if each argument NAME=VALUE has a secret for its value.
	pairs bool
	// input holds if the password is read from the standard input.
	input bool
	// needs lists flags of which one must be there. One that ends in a dot is the start of a setting's name.
	needs []string
	// login, if set, parts the user's name from the password in the same word.
	login string
	// ownFlagsOnly holds for a program whose first operand starts another command, with flags of its own.
	ownFlagsOnly bool
}

// maxArguments is how far after a program's name its password is looked for.
const maxArguments = 64

var (
	usagesByProgram map[string][]*usage
	usagesOnce      sync.Once
)

func usagesOf(program string) []*usage {
	usagesOnce.Do(func() {
		usagesByProgram = map[string][]*usage{}
		for i := range usages {
			for _, command := range usages[i].commands {
				name, _, _ := strings.Cut(command, " ")
				if !slices.Contains(usagesByProgram[name], &usages[i]) {
					usagesByProgram[name] = append(usagesByProgram[name], &usages[i])
				}
			}
		}
	})
	return usagesByProgram[program]
}

// passwordsIn returns the words of text that a program takes as a password. Any word may be the program,
// so that sudo, env, docker exec and their like need not be known.
func passwordsIn(text string) (found []argument) {
	eachCommand(argument{text: text}, 0, func(c command) {
		found = append(found, loginsIn(c.args)...)
		for i, arg := range c.args {
			if i > 0 && c.args[i-1].text == "--name" {
				continue // a container that is named for its program
			}
			program := strings.TrimSuffix(arg.text[strings.LastIndexAny(arg.text, `/\`)+1:], ".exe")
			rest := c.args[i+1 : min(i+1+maxArguments, len(c.args))]
			for _, u := range usagesOf(program) {
				if args, ok := u.argumentsOf(program, rest); ok {
					found = append(found, u.passwords(args, c.input)...)
				}
			}
		}
	})
	return found
}

// argumentsOf returns what follows the subcommands, if the usage has them for program.
func (u *usage) argumentsOf(program string, args []argument) ([]argument, bool) {
	isNeeded := func(arg argument) bool { return slices.ContainsFunc(u.needs, arg.hasFlag) }
	if len(u.needs) > 0 && !slices.ContainsFunc(args, isNeeded) {
		return nil, false
	}
	for _, command := range u.commands {
		words := strings.Fields(command)
		if words[0] != program {
			continue
		}
		rest, subcommands := args, words[1:]
		for ; len(subcommands) > 0 && len(rest) > 0; rest = rest[1:] {
			if strings.EqualFold(rest[0].text, subcommands[0]) {
				subcommands = subcommands[1:]
			}
		}
		if len(subcommands) == 0 {
			return rest, true
		}
	}
	return nil, false
}

// hasFlag also finds a flag of one letter in a group, such as -b in -cbB.
func (a argument) hasFlag(flag string) bool {
	if strings.HasSuffix(flag, ".") {
		return strings.HasPrefix(a.text, flag)
	}
	letters, isShort := strings.CutPrefix(a.text, "-")
	isGroup := isShort && len(letters) <= 5 && letter.spells(letters)
	return a.text == flag || (isGroup && len(flag) == 2 && strings.Contains(letters, flag[1:]))
}

// isOperand reports whether the argument is no flag, redirection or setting such as role=dev.
func (a argument) isOperand() bool {
	name, value, _ := strings.Cut(a.text, "=")
	isSetting := lower.spells(name) && strings.Trim(value, "=") != ""
	return !isSetting && !hasAnyPrefix(a.text, "-", ">", "<", "2>")
}

// is also takes the last flag of a group, such as -u in -sSu, since that one gets the next word.
func (a argument) is(flag string) bool {
	if !strings.HasPrefix(flag, "-") {
		return strings.EqualFold(a.text, flag)
	}
	return a.hasFlag(flag) && strings.HasSuffix(a.text, flag[1:])
}

func (u *usage) passwords(args, input []argument) (found []argument) {
	if u.input {
		found = slices.Clone(input)
	}
	operands := 0
	for i, arg := range args {
		previous := argument{}
		if i > 0 {
			previous = args[i-1]
		}
		if value, ok := u.valueIn(arg); ok {
			found = append(found, value)
		} else if slices.ContainsFunc(u.after, previous.is) {
			found = append(found, arg)
		} else if arg.isOperand() && !slices.Contains(u.valued, previous.text) {
			if operands++; operands == u.operand {
				found = append(found, arg)
			}
		}
		if u.ownFlagsOnly && operands > 0 {
			break
		}
	}
	if u.login == "" {
		return found
	}
	for i, login := range found {
		user, password, hasBoth := strings.Cut(login.text, u.login)
		found[i] = login.from(len(login.text) - len(password))
		if hasBoth && password == "" && u.login == ":" {
			found[i] = argument{user, login.start} // a key in the user's place
		}
	}
	return found
}

// valueIn returns a password that shares its word with a flag or a name.
func (u *usage) valueIn(arg argument) (argument, bool) {
	name, _, hasValue := strings.Cut(arg.text, "=")
	isPair := u.pairs && !strings.HasPrefix(name, "-")
	if hasValue && (isPair || slices.Contains(u.after, name)) {
		return arg.from(len(name) + 1), true
	}
	for _, flag := range u.attached {
		if len(arg.text) > len(flag) && strings.HasPrefix(arg.text, flag) {
			return arg.from(len(flag)), true
		}
	}
	return argument{}, false
}

// withPasswordArguments adds to found every password that a command in text is given, however it looks.
func withPasswordArguments(text string, found []Match) []Match {
	for _, arg := range passwordsIn(text) {
		isPorts := strings.Contains(arg.text, ":") && (digit | colon | dot).spells(arg.text) // docker run -p
		if isLiteral(arg.text) && !isPorts && !strings.HasPrefix(arg.text, "@") {
			found = append(found, Match{Kind: kindAssigned, Start: arg.start, End: arg.start + len(arg.text)})
		}
	}
	slices.SortStableFunc(found, func(a, b Match) int { return cmp.Compare(a.Start, b.Start) })
	var apart []Match
	for _, m := range found {
		if last := len(apart) - 1; last >= 0 && m.Start < apart[last].End {
			apart[last].End = max(apart[last].End, m.End)
		} else {
			apart = append(apart, m)
		}
	}
	return apart
}
