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
	toolKnown bool
	// since is the number of prints before the last test.
	since int
	tests int
}

// A moment is a place with the flow that reached it.
type moment struct {
	at Span
	flow
	// others are prints that may come between the choice of an exit code and the exit, or on another way to it.
	others []*Print
}

// A frame collects the flows and values that leave a process, a function or a loop.
type frame struct {
	flows  []flow
	values []*value
}

type variable struct{ value *value }

type change struct {
	variable *variable
	value    *value
}

func (m *machine) assign(v *variable, to *value) {
	m.trail = append(m.trail, change{v, v.value})
	v.value = to
}

// stamp notes in a plain value where it was decided, unless it knows already.
func (m *machine) stamp(v *value, at Span) *value {
	if v == nil || !v.exact() || v.moment != nil {
		return v
	}
	v = v.clone()
	v.moment = &moment{at: at, flow: m.flow}
	if m.flow.OnMatch {
		// A flag that is set on a match stands for the match.
		truth, _ := v.truth()
		v.origin |= ofEvent | matched
		v.test = test{negated: truth != m.flow.Affirmed, anchor: m.flow.Anchor}
	}
	return v
}

// fork walks each of some ways from the same state, and goes on from wherever they may end.
func (m *machine) fork(ways ...func()) {
	before, mark := m.flow, len(m.trail)
	var flows []flow
	var changed []*variable
	outcomes := map[*variable][]*value{}
	survivors := 0
	for _, way := range ways {
		m.flow = before
		m.flow.Conditional = true
		way()
		flows = append(flows, m.flow)
		seen := map[*variable]bool{}
		for _, c := range m.trail[mark:] {
			if !seen[c.variable] && m.flow.ended != exited {
				if seen[c.variable] = true; outcomes[c.variable] == nil {
					changed = append(changed, c.variable)
				}
				outcomes[c.variable] = append(outcomes[c.variable], m.stamp(c.variable.value, Span{}))
			}
		}
		for _, c := range slices.Backward(m.trail[mark:]) {
			c.variable.value = c.value
		}
		if m.trail = m.trail[:mark]; m.flow.ended != exited {
			survivors++
		}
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

// rejoin returns the flow that goes on from several. If only one does, what it established still holds.
func rejoin(before flow, flows []flow) flow {
	const mostPrints = 32
	joined := flow{ended: exited}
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
				printed: certain, maybe: possible[max(0, len(possible)-mostPrints):],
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

// truth returns whether a value counts as true, if that is known.
func (v *value) truth() (truth, known bool) {
	return !v.empty() && v.text != "false" && v.text != "0", v.exact()
}

func not(v *value) *value {
	opposite := unknown(v)
	if truth, known := v.truth(); known {
		opposite = boolean(!truth).with(v.origin)
	}
	opposite.test, opposite.negated = v.test, !v.negated
	return opposite
}

// decide walks the side of a branch that a condition selects, or both. Either side may be nil.
func (m *machine) decide(condition *value, then, otherwise func()) {
	side := func(holds bool, walk func()) func() {
		return func() {
			if m.establish(condition, holds); walk != nil {
				walk()
			}
		}
	}
	// A loop is walked once, so what its variables hold the first time round settles nothing.
	truth, known := condition.truth()
	switch {
	case !known || m.loops > 0 && !condition.has(given):
		m.fork(side(true, then), side(false, otherwise))
	case truth && then != nil:
		then()
	case !truth && otherwise != nil:
		otherwise()
	}
}

func (m *machine) establish(condition *value, holds bool) {
	c, affirmed := &m.flow.context, holds != condition.negated
	c.since, c.OnMatch = len(m.code.Prints), condition.has(matched) && (affirmed || !condition.ofTool)
	c.tests++
	c.OnError = c.OnError || condition.has(failure) && affirmed
	if condition.has(matched) && (affirmed || condition.mixed) {
		c.toolKnown = c.toolKnown || condition.ofTool
		c.Affirmed = c.Affirmed || condition.has(ofEvent)
		if condition.anchor != nil && !condition.mixed {
			c.Anchor = condition.anchor
		}
	}
}
