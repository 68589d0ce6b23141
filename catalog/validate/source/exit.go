package source

import (
	"slices"
	"strconv"
	"strings"
)

// status returns an exit status, with the place and flow of each code that it can be.
func (m *machine) status(code *value, at Span) *value {
	var codes []*value
	for _, choice := range code.each() {
		c := choice.clone()
		c.kind, c.snapshot = numberKind, &snapshot{at: at, flow: m.flow}
		if chosen := choice.snapshot; chosen != nil {
			c.snapshot.context = chosen.context
			c.snapshot.maybe, c.snapshot.others = slices.Concat(chosen.maybe, chosen.printed), m.flow.maybe
			if chosen.at != (Span{}) {
				c.snapshot.at = chosen.at
			}
		}
		if choice.kind == nullKind {
			c.text = "0"
		}
		m.noteStatus(c)
		codes = append(codes, c)
	}
	return either(codes...)
}

// noteStatus records an exit in the branch that chose its code.
func (m *machine) noteStatus(code *value) {
	current := m.flow.branch
	m.flow.branch = code.snapshot.branch
	switch code.text {
	case "0":
		m.record(quit)
	case "2":
		m.blocks = append(m.blocks, code.snapshot)
		m.noteRefusal()
	default:
		m.record(failed)
	}
	m.flow.branch = current
}

func (m *machine) exit(code *value, at Span) {
	m.counts.exits++
	if failures(code) != nil {
		m.record(failed) // whichever branch chose the code
	}
	m.leaveBy(m.running, exited, m.status(code, at))
}

// finish draws the facts that need the whole walk.
func (m *machine) finish(status *value) *Code {
	c := m.code
	c.Partial = c.Partial || c.Unseen
	for _, choice := range status.each() {
		if choice.snapshot != nil {
			c.Exits = append(c.Exits, exitOf(choice))
		}
	}
	mayBlock := func(e Exit) bool { return e.Code == 2 || e.Code == UnknownCode }
	isLost := len(m.blocks) > 0 && !c.FailsClosed && !slices.ContainsFunc(c.Exits, mayBlock)
	if isLost && m.lostBy.Text != "" && !m.sortsStatuses {
		c.LostBlocks = append(c.LostBlocks, m.lostBy)
	}
	for i, s := range c.Swallows {
		isAllItDoes := s.work == m.counts.work && m.counts.answers == 0
		if s.work > 0 && (s.Input || isAllItDoes) {
			c.Swallows[i].Work = true
		}
	}
	for i, p := range c.Paths {
		c.Paths[i].Optional = p.Optional || m.allowsFor(p.Text)
	}
	for _, call := range m.waits {
		if !call.abortable || !m.abortsInTime {
			c.Waits = append(c.Waits, call.Mark)
		}
	}
	if m.asksWhichShell {
		c.Bashisms = nil
	}
	c.NotOnMacOS = slices.DeleteFunc(c.NotOnMacOS, func(feature Mark) bool {
		program, _, _ := strings.Cut(feature.Text, " ")
		return slices.Contains(m.usedInMacForm, program)
	})
	c.Skips, c.KeepsState = m.skips(), m.keepsState()
	if c.KeepsState || m.marksItsChildren() {
		c.Sessions = nil
	}
	return c
}

// allowsFor reports whether the code makes a file itself, or tests for it or for a folder of its own above it.
func (m *machine) allowsFor(file string) bool {
	holdsIt := func(tested string) bool {
		return tested == file || (strings.Contains(tested, "/") && strings.HasPrefix(file, tested+"/"))
	}
	isIt := func(written Mark) bool { return written.Text == file }
	return slices.ContainsFunc(m.filesTested, holdsIt) || slices.ContainsFunc(m.code.Writes, isIt)
}

// marksItsChildren reports whether the code looks for a variable that it sets for the programs it starts.
func (m *machine) marksItsChildren() bool {
	return slices.ContainsFunc(m.variables, func(name string) bool { return m.everExported[name] })
}

func exitOf(code *value) Exit {
	at := code.snapshot
	e := Exit{Span: at.at, Code: UnknownCode, Condition: at.Condition, Prints: slices.Clone(at.others)}
	if n, err := strconv.Atoi(code.text); err == nil {
		e.Code = int(uint8(n))
	}
	for _, p := range slices.Concat(at.maybe, at.printed) {
		e.Prints = appendNew(e.Prints, p)
		if p.order >= at.printsBeforeTest {
			e.Said = appendNew(e.Said, p)
		}
	}
	for _, p := range e.Prints {
		p.Accompanied = p.Accompanied || e.Code != 0
	}
	return e
}
