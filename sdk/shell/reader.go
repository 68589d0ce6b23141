package shell

import (
	"fmt"
	"strings"

	"github.com/rba/rba/sdk/internal/paths"
)

// Expansion is paid for in bytes, so that no line makes more work than its length justifies.
const (
	baseBudget    = 32 << 20
	budgetPerByte = 8
	wordCost      = 64
)

// A reader walks one line and everything that it hands to other shells.
type reader struct {
	system paths.System
	// getenv gives the environment of the hook.
	getenv func(string) string

	found  Script
	err    error
	gaps   []markedGap
	traps  []trap
	depth  int
	budget int
	// piped holds what each <(...) prints, under its last command.
	piped map[*Command]string
	// written holds the marked text of each file that redirects have written, piece by piece.
	written map[writtenFile][]string
	// known holds the conditions under which the statement at hand runs, and last the outcome of the one before.
	known *Condition
	last  outcome
	// asides is what conditions and fallbacks print, which is seen but is not taken for a value.
	asides strings.Builder
	stored storedReading
}

// A frame is what a statement inherits from the one around it.
type frame struct {
	stdin    string
	place    Place
	launcher *Command
	call     *call
	// captured is true where what is printed goes to a file or a substitution.
	captured bool
}

type trap struct {
	code  string
	scope *scope
	frame frame
}

func newReader(size int, start Start, getenv func(string) string) *reader {
	return &reader{
		system: paths.Of(start.Dir), getenv: getenv, budget: baseBudget + budgetPerByte*size, piped: map[*Command]string{},
	}
}

func (r *reader) giveUp(format string, args ...any) {
	if r.err == nil {
		r.err = fmt.Errorf("%w: %s", ErrLimit, fmt.Sprintf(format, args...))
	}
}

// spend reports whether reading may go on.
func (r *reader) spend(bytes int) bool {
	if r.budget -= bytes; r.budget < 0 {
		r.giveUp("it expands to too much text")
	}
	return r.err == nil
}

// enter reports whether reading may go one level deeper. Either way, leave must follow.
func (r *reader) enter() bool {
	r.depth++
	if r.depth > MaxDepth {
		r.tooDeep()
	}
	return r.spend(wordCost)
}

func (r *reader) leave() { r.depth-- }

func (r *reader) tooDeep() { r.giveUp("it nests more than %d levels deep", MaxDepth) }

func (r *reader) tooLong() { r.giveUp("it runs more than %d commands", MaxCommands) }

func (r *reader) tooManyPieces() { r.giveUp("it has more than %d words and signs", maxPieces) }

func (r *reader) record(c *Command) {
	c.If = r.known
	r.noteStored(c)
	if len(r.found.Commands) == MaxCommands {
		r.tooLong()
	}
	if r.spend(wordCost * len(c.Args)) {
		r.found.Commands = append(r.found.Commands, c)
	}
}

// runTraps comes last, because a trap sees the variables as they are when the shell exits.
func (r *reader) runTraps() {
	for i := 0; i < len(r.traps) && r.err == nil; i++ {
		r.known = nil
		r.aside(r.script(r.traps[i].code, r.traps[i].scope, r.traps[i].frame), r.traps[i].frame)
	}
}

func (r *reader) aside(output string, f frame) {
	if !f.captured {
		r.collect(&r.asides, output)
	}
}
