package source

import "slices"

// A machine walks one handler. It holds what the languages share: the flow of control, the streams and the facts.
type machine struct {
	reader  *Reader
	handler Target
	code    *Code

	flow    flow
	streams streams
	// The innermost process, function and loop, each with the flows that leave it.
	running, calling, looping *frame
	// undoLog holds the earlier values of variables, so that a branch can be undone.
	undoLog []assignment
	// assumesInputs is set on the walk that asks what the code would do if its absent inputs arrived.
	assumesInputs bool
	// addedFields holds the fields that the code itself puts in the event.
	addedFields map[string]bool
	// reshapesEvent is set once it has changed the event in a way that may add any field.
	reshapesEvent bool
	// ignoresCase is set once it has told the shell to compare or keep text in any case.
	ignoresCase bool

	// exported holds the variables that the code puts in the current environment, and everExported in any.
	exported     map[string]*value
	everExported map[string]bool
	// variables are those that it looks for there. hidesVariables is set once unread code may have set some.
	variables      []string
	hidesVariables bool
	// filesTested holds the paths whose existence it asks about, filesAskedAbout also those that it reads, and
	// downloads those that it fetched.
	filesTested, filesAskedAbout, downloads []string
	// probed are the programs that it looks for, and needed those that it goes on to run or import.
	probed       []string
	needed       map[string]bool
	dependencies []dependency
	// usedInMacForm are the programs that it also runs in the form that macOS has.
	usedInMacForm []string
	// asksWhichShell is set once it has tested the shell's version.
	asksWhichShell bool
	// waits are network calls with no limit, and abortsInTime is set if a timer aborts those that allow it.
	waits        []wait
	abortsInTime bool
	// blocks are all exits with code 2, in whichever process, and lostBy what may discard one.
	blocks []*snapshot
	lostBy Loss
	// sortsStatuses is set once the code has asked which failure such a status is, so it has its own use for 2.
	sortsStatuses bool
	// all is the branch that all others lie in, and lastRefusal the one that refused last.
	all, lastRefusal *branch
	// firstRead and lastRead are where stdin was first and last read.
	firstRead, lastRead Span
	// opened are the pieces of code that it has come to, and cutShort is set once a limit kept it from some.
	opened   []*unit
	cutShort bool
	// counts go up with each effect, to tell whether a stretch of code had any.
	counts counts

	// costs holds the steps spent so far on each function that has no say in the answer.
	costs map[any]int

	steps, depth, nesting, loops int
}

type counts struct {
	input, parses, work, checks, throws, exits, answers, refusals int
	// changes are the steps that change what follows: exits, jumps, assignments and answers.
	changes int
	// deeds are all steps that leave a trace, but giving up: actions, assignments, and values picked by a test.
	deeds int
}

func newMachine(r *Reader, h Target) *machine {
	m := &machine{
		reader: r, handler: h, code: &Code{}, costs: map[any]int{}, addedFields: map[string]bool{},
		exported: map[string]*value{}, everExported: map[string]bool{}, needed: map[string]bool{},
		streams: streams{out: &sink{stream: Stdout}, err: &sink{stream: Stderr}},
	}
	m.all = &branch{}
	m.flow.branch, m.flow.tools = m.all, h.Tools
	return m
}

// root is the folder that relative paths are taken to start at.
func (m *machine) root() string { return markPlaceholders(m.handler.Root) }

// fromRoot makes a relative path start at the root.
func (m *machine) fromRoot(file string) string {
	if isRooted(file) {
		return file
	}
	return m.root() + "/" + file
}

// enter counts a step, and reports whether to take it. If so, leave must follow.
func (m *machine) enter() bool {
	if m.flow.ended != notEnded {
		return false
	}
	m.steps++
	if m.exhausted() || m.nesting >= MaxNesting {
		m.cutShort = true
		return false
	}
	m.nesting++
	return true
}

// countSize counts a value's text as steps, so that the limit on them bounds memory too.
func (m *machine) countSize(v *value) *value {
	const bytesPerStep = 256
	for _, choice := range v.each() {
		m.steps += len(choice.text) / bytesPerStep
	}
	return v
}

func (m *machine) exhausted() bool { return m.steps > MaxSteps || m.reader.steps > MaxTotalSteps }

func (m *machine) leave() { m.nesting-- }

// within walks a body in a frame of its own, and returns the values that it may end with.
func (m *machine) within(slot **frame, body func() *value) *value {
	if m.depth >= MaxCallDepth {
		m.code.Partial = true
		return unknown()
	}
	outer, before, f := *slot, m.flow, &frame{branch: m.flow.branch}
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
		m.code.Partial, m.hidesVariables = true, true
		m.code.TestsStopFlag = m.code.TestsStopFlag || origins(args)&ofStopFlag != 0
		return unknown(args...)
	}
	steps, prints, exits := m.steps, len(m.code.Prints), m.counts.exits
	result := m.within(&m.calling, body)
	isOwn := func(p *Print) bool { return !p.Incidental }
	if m.counts.exits == exits && !slices.ContainsFunc(m.code.Prints[prints:], isOwn) {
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
		m.counts.changes++
	}
}

// returnWith ends the current function.
func (m *machine) returnWith(v *value, at Span) {
	if m.calling != nil {
		m.leaveBy(m.calling, left, m.withSnapshot(v, at, m.calling.branch))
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
