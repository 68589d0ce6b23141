package source

import (
	"slices"
	"strconv"
)

// A machine walks one handler. It holds what the languages share: the flow of control, the streams and the facts.
type machine struct {
	reader  *Reader
	handler Handler
	code    *Code

	flow    flow
	streams streams
	// The innermost process, function and loop, each with the flows that leave it.
	running, calling, looping *frame
	// trail holds the earlier values of variables, so that a branch can be undone.
	trail []change

	// exported holds the variables that the code itself puts in the environment.
	exported map[string]*value
	// tested holds the paths whose existence the code asks about.
	tested []string
	// blocks are all exits with code 2, in whichever process, and lostBy what may discard one.
	blocks []*moment
	lostBy Mark
	// lastRead is where stdin was last read, and testsAtCall the flow's tests when the current function was called.
	lastRead    Span
	testsAtCall int
	// vetted is set once the code has checked which characters some text of the event holds.
	vetted bool
	// counts go up with each effect, to tell whether a stretch of code had any.
	counts counts

	// costs holds the steps spent so far on each function that has no say in the answer.
	costs map[any]int

	steps, depth, nesting, loops int
}

type counts struct{ input, prints, work, throws, exits, answers int }

func newMachine(r *Reader, h Handler) *machine {
	if r.units == nil {
		r.units = map[unitKey]*unit{}
	}
	return &machine{
		reader: r, handler: h, code: &Code{}, exported: map[string]*value{}, costs: map[any]int{},
		streams: streams{out: &sink{stream: Stdout}, err: &sink{stream: Stderr}},
	}
}

// enter counts a step, and reports whether to take it. If so, leave must follow.
func (m *machine) enter() bool {
	if m.flow.ended != notEnded {
		return false
	}
	if m.steps++; m.exhausted() || m.nesting >= MaxNesting {
		m.code.Partial = true
		return false
	}
	m.nesting++
	return true
}

func (m *machine) exhausted() bool { return m.steps > MaxSteps || m.reader.steps > MaxTotalSteps }

func (m *machine) leave() { m.nesting-- }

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
	c.since, c.OnMatch = m.counts.prints, condition.has(matched) && (affirmed || !condition.ofTool)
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

// within walks a body in a frame of its own, and returns the values that it may end with.
func (m *machine) within(slot **frame, body func() *value) *value {
	if m.depth >= MaxCallDepth {
		m.code.Partial = true
		return unknown()
	}
	outer, before, f := *slot, m.flow, &frame{}
	*slot = f
	m.depth++
	if last := body(); m.flow.ended == notEnded {
		f.values = append(f.values, last)
	}
	m.depth--
	*slot, m.flow = outer, rejoin(before, append(f.flows, m.flow))
	return either(f.values...)
}

// callFunction walks a function, unless it is a helper on which enough has been spent. Otherwise the
// work would multiply with each level of calls.
func (m *machine) callFunction(identity any, args []*value, body func() *value) *value {
	const enough = 300
	if m.costs[identity] > enough {
		m.code.Partial = true
		return unknown(args...)
	}
	steps, prints, exits := m.steps, m.counts.prints, m.counts.exits
	outer := m.testsAtCall
	m.testsAtCall = m.flow.tests
	result := m.within(&m.calling, body)
	m.testsAtCall = outer
	if m.counts.exits == exits && !slices.ContainsFunc(m.code.Prints[prints:], func(p *Print) bool { return !p.Incidental }) {
		m.costs[identity] += m.steps - steps
	} else {
		m.costs[identity] += (m.steps - steps) / 100
	}
	return result
}

// leaveBy ends the current path, which goes on after a frame.
func (m *machine) leaveBy(f *frame, how ending, with *value) {
	if f != nil && m.flow.ended == notEnded {
		f.flows, f.values = append(f.flows, m.flow), append(f.values, with)
		m.flow.ended = how
	}
}

// loop walks a body once, as something that may happen any number of times.
func (m *machine) loop(body func()) {
	m.loops++
	m.fork(func() { m.within(&m.looping, func() *value { body(); return nil }) }, func() {})
	m.loops--
}

// process walks a program or a subshell, and returns its exit status.
func (m *machine) process(body func() *value) *value {
	calling, looping, before := m.calling, m.looping, m.flow
	m.calling, m.looping = nil, nil
	status := m.within(&m.running, body)
	m.calling, m.looping = calling, looping
	if m.flow.ended != notEnded {
		m.flow = before
	}
	m.flow.context = before.context
	return status
}

// status returns an exit status, with the place and flow of each code that it can be.
func (m *machine) status(code *value, at Span) *value {
	var codes []*value
	for _, choice := range code.each() {
		c := choice.clone()
		c.kind, c.moment = numberKind, &moment{at: at, flow: m.flow}
		if decided := choice.moment; decided != nil {
			c.moment.context = decided.context
			c.moment.maybe, c.moment.others = slices.Concat(decided.maybe, decided.printed), m.flow.maybe
			if decided.at != (Span{}) {
				c.moment.at = decided.at
			}
		}
		if choice.kind == nullKind {
			c.text = "0"
		} else if c.text == "2" {
			m.blocks = append(m.blocks, c.moment)
		}
		codes = append(codes, c)
	}
	return either(codes...)
}

func (m *machine) exit(code *value, at Span) {
	m.counts.exits++
	m.leaveBy(m.running, exited, m.status(code, at))
}

// finish draws the facts that need the whole walk.
func (m *machine) finish(status *value) *Code {
	c := m.code
	for _, choice := range status.each() {
		if choice.moment != nil {
			c.Exits = append(c.Exits, exitOf(choice))
		}
	}
	mayBlock := func(e Exit) bool { return e.Code == 2 || e.Code == UnknownCode }
	if len(m.blocks) > 0 && m.lostBy.Text != "" && !slices.ContainsFunc(c.Exits, mayBlock) {
		c.LostBlocks = append(c.LostBlocks, m.lostBy)
	}
	for i, s := range c.Swallows {
		c.Swallows[i].Work = s.Work || s.work > 0 && (s.Input || s.work == m.counts.work && m.counts.answers == 0)
	}
	for i, p := range c.Paths {
		c.Paths[i].Optional = p.Optional || slices.Contains(m.tested, p.Text)
	}
	return c
}

func exitOf(code *value) Exit {
	at := code.moment
	e := Exit{Span: at.at, Code: UnknownCode, Condition: at.Condition, Prints: slices.Clone(at.others)}
	if n, err := strconv.Atoi(code.text); err == nil {
		e.Code = int(uint8(n))
	}
	for _, p := range slices.Concat(at.maybe, at.printed) {
		if e.Prints = appendNew(e.Prints, p); p.order >= at.since {
			e.Said = appendNew(e.Said, p)
		}
	}
	return e
}
