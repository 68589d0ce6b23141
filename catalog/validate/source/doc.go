// Package source follows a handler to its code and says what that code does, executing nothing.
//
// It walks shell, Python, JavaScript and Go as an interpreter would, but takes both sides of every
// branch that it cannot decide, and keeps of each value only what is known of its text and where
// it came from. All four languages yield the same facts, in a [Code], so a rule is written once.
//
// # How it is laid out
//
// A machine holds what the languages share: the flow of control (flow.go, condition.go), the event (event.go),
// output and exits (print.go, exit.go), and what is done to the world (effect.go). A shell (shell*.go, jq.go) and
// a program (program*.go) each walk one process on it. A program is Python, JavaScript or Go, which internal/tree
// reads into one kind of syntax tree. What is known of other programs, such as linters, is in tables.go.
//
// # How a guard is read
//
//	cmd=$(jq -r .tool_input.command)
//	if [[ $cmd == *sudo* ]]; then exit 1; fi
//
// jq gives a value with unknown text, whose field is .tool_input.command and whose origin is the event. Comparing it
// gives a value that is marked as a match. The machine cannot decide that test, so it walks both sides, and on the
// first the flow's [Condition] has the cause [Match]. The [Exit] there keeps that condition, from which a rule can
// tell that this exit 1 was meant as a refusal.
//
// If the code looks for an input that never arrives, such as .command, that value is empty, and tests of it are
// decided. The handler is then walked a second time as if the input did arrive. A guard that refuses only on the
// second walk can never block.
//
// # When it is not sure
//
// A false error costs more than a missed one. So a step that is not followed either gives a value of which nothing
// is known, or sets one of Partial, Unseen and MixesEvents in the [Code], for which rules hold back. To teach it a
// new form, add a case that must pass and one that must not to ../testdata/code.
package source
