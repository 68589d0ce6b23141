package shell

import (
	"slices"

	"mvdan.cc/sh/v3/syntax"
)

// A Condition is an exit status on which a command depends: it runs only if an earlier one
// succeeded, as after &&, or failed, as after ||. A test in [[ ]] is put as a run of test.
type Condition struct {
	Command   *Command
	Succeeded bool
	// Earlier is the condition before this one, or nil.
	Earlier *Condition
}

// Needs reports whether the command runs only if an earlier one has succeeded.
func (c *Command) Needs(earlier *Command) bool {
	for condition := c.If; condition != nil; condition = condition.Earlier {
		if condition.Command == earlier {
			return condition.Succeeded
		}
	}
	return false
}

// An outcome is what is known after a statement: if it succeeded, if it failed, and in any case.
type outcome struct {
	succeeded, failed, either *Condition
	// leaves is true for exit, return, break and continue, after which the list does not go on.
	leaves bool
}

// unknownOutcome is that of a statement whose exit status tells nothing of its commands.
func unknownOutcome(known *Condition) outcome { return outcome{known, known, known, false} }

func outcomeOf(c *Command, known *Condition) outcome {
	return outcome{
		succeeded: &Condition{c, true, known},
		failed:    &Condition{c, false, known},
		either:    known,
		leaves:    slices.Contains([]string{"exit", "return", "break", "continue"}, c.Program.Text),
	}
}

func (o outcome) negated() outcome {
	o.succeeded, o.failed = o.failed, o.succeeded
	return o
}

// and is the outcome of o && next.
func (o outcome) and(next outcome) outcome {
	if next.leaves {
		return unknownOutcome(o.failed)
	}
	return outcome{succeeded: next.succeeded, failed: o.either, either: o.either}
}

// or is the outcome of o || next.
func (o outcome) or(next outcome) outcome { return o.negated().and(next.negated()).negated() }

// testClause reads [[ ]], and keeps a single test of a file as a condition.
func (r *reader) testClause(clause *syntax.TestClause, s *scope, f frame) outcome {
	test, _ := clause.X.(*syntax.UnaryTest)
	negated := test != nil && test.Op == syntax.TsNot
	if negated {
		test, _ = test.X.(*syntax.UnaryTest)
	}
	var operand *syntax.Word
	if test != nil {
		operand, _ = test.X.(*syntax.Word)
	}
	if operand == nil {
		r.substitutionsIn(clause, s, f)
		return unknownOutcome(r.known)
	}
	strict := s.strict
	s.strict = true // the variables that a test mentions count as checked
	args := []Word{{Text: test.Op.String()}, r.word(r.expandOne(operand, s, f))}
	s.strict = strict
	result := outcomeOf(&Command{Program: Word{Text: "test"}, Args: args, Dir: r.word(s.dir), Place: f.place}, r.known)
	if negated {
		return result.negated()
	}
	return result
}
