package shell

import (
	"slices"
	"strings"
)

// Arguments are a command's arguments, sorted into flags and operands.
type Arguments struct {
	Flags    []Flag
	Operands []Word
}

// A Flag is one option, named with its dashes. A bundle such as -rf gives a Flag for each letter.
type Flag struct {
	Name  string
	Value Word
}

// Split sorts arguments as GNU programs do: flags may come anywhere before --. The flags that
// take a value are named in valued, as in "-o --output".
func Split(args []Word, valued string) Arguments { return split(args, valued, false) }

// SplitLeading is like [Split], but flags end at the first operand, as they do for a program that
// has subcommands or launches another.
func SplitLeading(args []Word, valued string) Arguments { return split(args, valued, true) }

func split(args []Word, valued string, leadingOnly bool) Arguments {
	var a Arguments
	for len(args) > 0 {
		switch arg := args[0]; {
		case arg.Text == "--":
			a.Operands = append(a.Operands, args[1:]...)
			return a
		case len(arg.Text) > 1 && arg.Text[0] == '-':
			args = a.takeFlag(arg, args[1:], valued)
		case leadingOnly:
			a.Operands = slices.Clip(args)
			return a
		default:
			a.Operands, args = append(a.Operands, arg), args[1:]
		}
	}
	return a
}

// longestBundle keeps a long text that happens to start with a dash from becoming a flag a byte.
const longestBundle = 32

// takeFlag records a flag or a bundle, and returns the arguments that follow it and its value.
func (a *Arguments) takeFlag(arg Word, rest []Word, valued string) []Word {
	name, _, attached := strings.Cut(arg.Text, "=")
	valueAt := len(name) + 1
	if !strings.HasPrefix(name, "--") && (len(name) == 2 || !listed(name, valued)) {
		for i := 1; ; i++ {
			name, valueAt, attached = "-"+arg.Text[i:i+1], i+1, i+1 < len(arg.Text)
			if attached && arg.Text[valueAt] == '=' {
				if valueAt+1 < len(arg.Text) { // in cut -d= the sign is the value
					valueAt++
				}
				break
			}
			if !attached || listed(name, valued) || i == longestBundle {
				break
			}
			a.Flags = append(a.Flags, Flag{Name: name})
		}
	}
	flag := Flag{Name: name}
	if attached {
		flag.Value = arg.from(valueAt)
	} else if len(rest) > 0 && listed(name, valued) {
		flag.Value, rest = rest[0], rest[1:]
	}
	a.Flags = append(a.Flags, flag)
	return rest
}

// Has reports whether any of the named flags was given.
func (a Arguments) Has(names ...string) bool {
	return slices.ContainsFunc(a.Flags, func(f Flag) bool { return slices.Contains(names, f.Name) })
}

// Values returns the value of each use of the named flags.
func (a Arguments) Values(names ...string) []Word {
	var values []Word
	for _, flag := range a.Flags {
		if slices.Contains(names, flag.Name) {
			values = append(values, flag.Value)
		}
	}
	return values
}

// Value returns the last value of the named flags, and whether any was given.
func (a Arguments) Value(names ...string) (Word, bool) {
	values := a.Values(names...)
	if len(values) == 0 {
		return Word{}, false
	}
	return values[len(values)-1], true
}

// Operand returns the text of an operand, counting from 0, or "" when there are too few.
func (a Arguments) Operand(i int) string {
	if i < 0 || i >= len(a.Operands) {
		return ""
	}
	return a.Operands[i].Text
}

// after returns the operands that follow the first n.
func (a Arguments) after(n int) []Word { return a.Operands[min(n, len(a.Operands)):] }

// listed reports whether name is one of the words in list.
func listed(name, list string) bool {
	for word := range strings.FieldsSeq(list) {
		if word == name {
			return true
		}
	}
	return false
}
