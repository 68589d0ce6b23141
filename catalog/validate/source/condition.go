package source

// A Condition says what it takes to reach a point in the code.
type Condition struct {
	// Cause is what the last test on the way found.
	Cause Cause
	// Conditional is set when the point may not be reached at all.
	Conditional bool
	// Matched is set when the event's content matched something on the way.
	Matched bool
	// OnError is set in the handling of an error, or of a missing program.
	OnError bool
	// Anchor is a pattern that the very start of the command had to match.
	Anchor *Pattern

	branch *branch
}

// A Cause is the outcome of a test.
type Cause int

// The causes.
const (
	// Always means that there was no test.
	Always Cause = iota
	// Match and Mismatch follow a test of the event's content, such as a search of the command.
	Match
	Mismatch
	// Check follows a test of what a linter or a test suite says.
	Check
	// State follows a test of the project's files or of its git status.
	State
	// Other follows any other test, as of a setting, or of whether a field is empty.
	Other
)

// IsVerdict reports whether the point is where the hook's judgment ends up. A point that merely
// gives up on the way to the hook's real work, because something is not as expected, is none.
func (c Condition) IsVerdict() bool {
	switch {
	case c.OnError, c.Cause == Other:
		return false
	case c.Cause == Mismatch, c.Cause == State:
		return !c.SkipsWork()
	}
	return true
}

// Found reports whether the last test on the way found what it looks for.
func (c Condition) Found() bool { return c.branch != nil && c.branch.found }

// judgesEvent reports whether the way here depends on the event's content.
func (c Condition) judgesEvent() bool { return c.Matched || c.Cause == Match || c.Cause == Mismatch }

// SkipsWork reports whether the hook would have gone on to do something, had the last test gone the other way.
func (c Condition) SkipsWork() bool { return c.branch.other.did(wrote | ran | checked | answered) }

// Acts reports whether the hook changes something, or answers the client, after the last test.
func (c Condition) Acts() bool { return c.branch.did(wrote | ran | answered) }

// A branch is one side of a test. It lasts until the two sides meet again, so where the other side
// exits, it takes in all that follows.
type branch struct {
	parent, other *branch
	actions       actions
	// condition is what went into the test, and found is set on the side where it found what it looks for.
	condition *value
	found     bool
}

// actions are the kinds of thing that a branch does.
type actions uint8

const (
	wrote    actions = 1 << iota // it changed a file
	ran                          // it ran a program or a library, or called the network
	checked                      // it ran a linter or tests
	answered                     // it refused, or printed an answer
	refused
	failed // it exited with an error
	quit   // it exited 0
)

func (b *branch) did(any actions) bool { return b != nil && b.actions&any != 0 }

func (b *branch) liesIn(outer *branch) bool {
	for b != nil && b != outer {
		b = b.parent
	}
	return b != nil
}

// record adds actions to the current branch, and in those that it lies in.
func (m *machine) record(done actions) {
	if done&^quit != 0 {
		m.counts.deeds++
	}
	for b := m.flow.branch; b != nil && b.actions&done != done; b = b.parent {
		if b == m.running.branch {
			done &^= quit | failed // outside this process, its end is only a status
		}
		b.actions |= done
	}
}

// sides returns the two branches of a test: that where it finds what it looks for, and the other.
func (m *machine) sides(condition *value) (found, notFound *branch) {
	found = &branch{parent: m.flow.branch, condition: condition, found: true}
	notFound = &branch{parent: m.flow.branch, condition: condition, other: found}
	found.other = notFound
	if condition.probe != nil {
		m.dependencies = append(m.dependencies, dependency{*condition.probe, found, m.counts.refusals})
	}
	return found, notFound
}

// decide walks the side of a branch that a condition selects, or both. Either side may be nil.
func (m *machine) decide(condition *value, then, otherwise func()) {
	// A loop is walked once, so what its variables hold the first time round settles nothing.
	mayChange := m.loops > 0 && !condition.has(fromHandler)
	if truth, known := condition.truth(); known && !mayChange {
		if condition.absent != nil {
			m.flow.Cause = Other
		}
		if !truth {
			then = otherwise
		}
		if then != nil {
			then()
		}
		return
	}
	holds, fails := m.sides(condition)
	if condition.negated {
		holds, fails = fails, holds
	}
	side := func(b *branch, walk func()) func() {
		return func() {
			m.take(b)
			if walk != nil {
				walk()
			}
		}
	}
	m.asksWhichShell = m.asksWhichShell || condition.has(ofShellVersion)
	turns := m.counts.changes
	m.fork(side(holds, then), side(fails, otherwise))
	// A test that leads only to a line in a log changes nothing.
	if condition.has(ofStopFlag) && m.counts.changes > turns {
		m.code.TestsStopFlag = true
	}
}

// take goes down one side of a test, and notes what that establishes.
func (m *machine) take(b *branch) {
	c, condition := &m.flow.context, b.condition
	c.branch, c.printsBeforeTest, c.Cause = b, len(m.code.Prints), b.cause(c.Cause)
	c.afterPlatformTest = c.afterPlatformTest || condition.has(ofPlatform)
	c.checksumChecked = c.checksumChecked || condition.has(ofChecksum)
	c.charactersChecked = c.charactersChecked || condition.checksCharacters
	switch {
	case condition.probe != nil && !b.found:
		c.OnError, c.installing = true, true
	case condition.has(ofError) && b.found && c.Cause != Check:
		c.OnError = true
	}
	if !condition.has(matched) || !b.mayHaveFound() {
		return
	}
	c.afterMatch = c.afterMatch || !condition.mixed
	c.Matched = c.Matched || condition.has(ofEvent)
	if condition.listed != nil && !condition.mixed {
		c.listed = condition.listed
	}
	if condition.anchor != nil && !condition.mixed {
		c.Anchor = condition.anchor
	}
	if condition.tools != nil && !condition.mixed {
		c.tools = condition.tools
	}
}

func (b *branch) mayHaveFound() bool { return b.found || b.condition.mixed }

// cause returns what the branch's test found. Finding a program installed changes nothing.
func (b *branch) cause(earlier Cause) Cause {
	switch condition := b.condition; {
	case condition.probe != nil && b.found && !condition.has(matched):
		return earlier
	case condition.has(ofChecker):
		return Check
	case condition.has(matched) && b.found && !condition.mixed:
		return Match
	case condition.has(matched) && (b.found || condition.has(ofEvent)):
		return Mismatch
	case condition.has(ofProject):
		return State
	}
	return Other
}

// A test describes a value that says whether something was found: a match, an error or a program.
type test struct {
	// negated is set if it holds when nothing was found, and mixed if that varies among its parts.
	negated, mixed bool
	// ofTool is set if it asks which tool was called, and tools if it asks for exactly those.
	ofTool bool
	tools  []string
	// checksCharacters is set if it checks which characters some text of the event holds.
	checksCharacters bool
	// listed is the text of the event that it looks for among some constants.
	listed *value
	anchor *Pattern
	// probe is the program or module that it looks for.
	probe *Mark
}

// combine returns the test that is made of several.
func combine(values ...*value) (all test) {
	seen := false
	for _, v := range values {
		switch {
		case v == nil, !v.has(matched) && v.probe == nil:
		case !seen:
			all, seen = v.test, true
		default:
			all.mixed = all.mixed || v.mixed || v.negated != all.negated
			all.ofTool, all.checksCharacters, all.tools = all.ofTool || v.ofTool, all.checksCharacters || v.checksCharacters, nil
			if all.anchor == nil {
				all.anchor = v.anchor
			}
		}
	}
	return all
}

// truth returns whether a value counts as true, if that is known.
func (v *value) truth() (truth, known bool) {
	if v.kind == listKind && v.has(fromHandler) {
		return len(v.items) > 0, true
	}
	isFalse := v.isEmpty() || v.text == "false" || v.text == "0"
	return !isFalse, v.isExact() || v.isAbsent()
}

func not(v *value) *value {
	opposite := unknown(v)
	if truth, known := v.truth(); known {
		opposite = knownResult(!truth, v)
	}
	opposite.test, opposite.negated = v.test, !v.negated
	return opposite
}

// logical returns the condition that both of two hold, or that either does.
func logical(both bool, a, b *value) *value {
	for _, pair := range [][2]*value{{a, b}, {b, a}} {
		if truth, known := pair[0].truth(); known && truth == both {
			return pair[1]
		} else if known {
			return pair[0]
		}
	}
	result := unknown(a, b)
	result.test = combine(a, b)
	if !both {
		result.tools = nil // the other part may hold for any tool
	}
	return result
}
