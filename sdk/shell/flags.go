package shell

import "slices"

// Arguments are a command's arguments, sorted into subcommands, flags and operands.
type Arguments struct {
	// Subcommand holds the usual name of each subcommand that the [Program] lists: volume, prune.
	// One that it does not list is the first operand.
	Subcommand []string
	Flags      []Flag
	Operands   []Word

	// program describes the innermost subcommand.
	program        *Program
	globalFlags    []Flag
	globalOperands []Word
	dashes         bool
	afterDashes    []Word
}

// A Flag is one option, named with its dashes. A bundle such as -rf gives a Flag for each letter.
type Flag struct {
	Name  string
	Value Word
}

// Is reports whether the subcommands start with these: Is("stash") holds for git stash drop.
func (a Arguments) Is(subcommand ...string) bool {
	return len(a.Subcommand) >= len(subcommand) && slices.Equal(a.Subcommand[:len(subcommand)], subcommand)
}

// Global returns what a [Leading] program was given for itself: the -C of git -C web status. Where
// no listed subcommand follows, those are all the flags.
func (a Arguments) Global() Arguments {
	if len(a.Subcommand) == 0 {
		return Arguments{Flags: a.Flags}
	}
	return Arguments{Flags: a.globalFlags, Operands: a.globalOperands}
}

// AfterDashes returns the last operands, which follow --, and whether there is a --.
func (a Arguments) AfterDashes() ([]Word, bool) { return a.afterDashes, a.dashes }

// Has reports whether any of the named flags was given.
func (a Arguments) Has(names ...string) bool {
	return slices.ContainsFunc(a.Flags, func(f Flag) bool { return slices.Contains(names, f.Name) })
}

// IsOn is like Has, but is false for a flag that is turned off: --all=false, --dry-run=none.
func (a Arguments) IsOn(names ...string) bool {
	value, given := a.Value(names...)
	return given && !slices.Contains([]string{"false", "False", "FALSE", "0", "none"}, value.Text)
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
