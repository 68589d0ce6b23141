package source

import "slices"

type ending uint8

const (
	notEnded ending = iota
	left            // by return, break or continue
	exited
)

// A flow is the state of one path through the code.
type flow struct {
	ended ending
	// printed is the output on every way here, and maybe that on only some.
	printed, maybe []*Print
	drained        bool // stdin has been read to its end
	context
}

// A context is what the tests on the way have established.
type context struct {
	Condition
	// tools are those that the call can be of, or nil for any.
	tools []string
	// afterMatch is set where a test has picked out some calls, so that the others do not get here.
	afterMatch bool
	// afterPlatformTest follows a test of the operating system, and installing the absence of a program.
	afterPlatformTest, installing bool
	// fallback is set in what runs only because the command before it failed.
	fallback bool
	// checksumChecked follows a test of a download's checksum.
	checksumChecked bool
	// charactersChecked follows a test of which characters some text of the event holds.
	charactersChecked bool
	// listed is text from the event that was found equal to one of some constants.
	listed *value
	// printsBeforeTest is the number of prints before the last test.
	printsBeforeTest int
}

// A snapshot is a place with the flow that reached it.
type snapshot struct {
	at Span
	flow
	// others are prints that may come between the choice of an exit code and the exit, or on another way to it.
	others []*Print
}

// A frame collects the flows and values that leave a process, a function or a loop.
type frame struct {
	// branch is where it was entered.
	branch *branch
	flows  []flow
	values []*value
}

type variable struct{ value *value }

// An assignment is what a variable held before it changed.
type assignment struct {
	variable *variable
	value    *value
}

// valueOf returns what a variable holds, which is harmless after a test that it is one of some constants.
func (m *machine) valueOf(v *variable) *value {
	if v.value == m.flow.listed {
		return v.value.without(untrusted)
	}
	return v.value
}

func (m *machine) assign(v *variable, to *value) {
	m.undoLog = append(m.undoLog, assignment{v, v.value})
	v.value = to
	m.counts.changes++
	m.counts.deeds++
}

// withSnapshot notes in a value where it was chosen, unless it knows already. A value that is chosen by
// a test below some outer branch, such as a flag that is set on a match, then stands for that test.
func (m *machine) withSnapshot(v *value, at Span, outer *branch) *value {
	if v == nil || v.snapshot != nil || !v.isPlainData() {
		return v
	}
	b := m.flow.branch
	chosenByTest := b != outer && b.condition != nil
	if !v.isExact() && !chosenByTest {
		return v
	}
	isOwnTest := v.has(matched) && !v.isExact()
	v = v.clone()
	if v.isExact() {
		v.snapshot = &snapshot{at: at, flow: m.flow}
	}
	if !chosenByTest || isOwnTest {
		return v
	}
	truth, _ := v.truth()
	switch {
	case b.condition.probe != nil && v.isExact():
		v.test = test{negated: truth != b.found, probe: b.condition.probe}
	case b.condition.has(matched) && b.condition.has(ofEvent) && (v.isExact() || b.found):
		v.origin |= ofEvent | matched
		v.test = test{
			negated: truth != b.found, mixed: b.condition.mixed,
			anchor: m.flow.Anchor, checksCharacters: b.condition.checksCharacters,
		}
	}
	v.origin |= b.condition.origin & (ofChecker | ofProject | ofPlatform | ofStopFlag | ofChecksum)
	return v
}

// fork walks each of some ways from the same state, and goes on from wherever they may end.
func (m *machine) fork(ways ...func()) {
	before, mark := m.flow, len(m.undoLog)
	var flows []flow
	var changed []*variable
	outcomes := map[*variable][]*value{}
	survivors := 0
	for _, way := range ways {
		m.flow = before
		m.flow.Conditional = true
		way()
		flows = append(flows, m.flow)
		if m.flow.ended != exited {
			survivors++
			for _, v := range m.assignedSince(mark) {
				if outcomes[v] == nil {
					changed = append(changed, v)
				}
				outcomes[v] = append(outcomes[v], m.withSnapshot(v.value, Span{}, before.branch))
			}
		}
		m.undo(mark)
	}
	m.steps += len(changed)
	for _, v := range changed {
		if len(outcomes[v]) < survivors {
			outcomes[v] = append(outcomes[v], v.value)
		}
		m.assign(v, either(outcomes[v]...))
	}
	m.flow = rejoin(before, flows)
}

// assignedSince returns, once each, the variables that have changed since the undo log had some length.
func (m *machine) assignedSince(length int) (assigned []*variable) {
	seen := map[*variable]bool{}
	for _, earlier := range m.undoLog[length:] {
		if !seen[earlier.variable] {
			seen[earlier.variable] = true
			assigned = append(assigned, earlier.variable)
		}
	}
	return assigned
}

// undo takes back the assignments since the undo log had some length.
func (m *machine) undo(length int) {
	for _, earlier := range slices.Backward(m.undoLog[length:]) {
		earlier.variable.value = earlier.value
	}
	m.undoLog = m.undoLog[:length]
}

// rejoin returns the flow that goes on from several. If only one does, what it established still holds.
func rejoin(before flow, flows []flow) flow {
	joined := flow{ended: exited, context: before.context}
	for _, f := range flows {
		switch {
		case f.ended != notEnded:
			joined.ended = min(joined.ended, f.ended)
		case joined.ended != notEnded:
			joined = f
		default:
			var certain, possible []*Print
			for _, p := range slices.Concat(joined.maybe, f.maybe, joined.printed, f.printed) {
				if slices.Contains(joined.printed, p) && slices.Contains(f.printed, p) {
					certain = appendNew(certain, p)
				} else {
					possible = appendNew(possible, p)
				}
			}
			joined = flow{
				printed: certain, maybe: latest(possible),
				drained: joined.drained && f.drained, context: before.context,
			}
		}
	}
	return joined
}

func appendNew[T comparable](list []T, item T) []T {
	if slices.Contains(list, item) {
		return list
	}
	return append(list, item)
}
